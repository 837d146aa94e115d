import type { Logger } from "pino";
import type { Db } from "../db/database.ts";
import type { Actor } from "./accounts/actor.ts";
import type { Config } from "./config.ts";
import type { Events } from "./events.ts";
import type { Vault } from "./installation/vault.ts";
import type { EmbeddingRuntime } from "./memory/embeddings/embedding-runtime.ts";
import type { KeyRests } from "./models/routing/key-rests.ts";
import type { TrialRuntime } from "./models/trial/trial-runtime.ts";
import type { Activity } from "./monitoring/activity.ts";
import type { Metrics } from "./monitoring/metrics.ts";
import type { Platforms } from "./platforms/platforms.ts";
import type { ThisProcess } from "./processes/this-process.ts";
import type { Drafts } from "./runs/drafts.ts";
import type { Queue } from "./runs/queue.ts";
import type { McpConnections } from "./tools/mcp/connections.ts";

/** The world that a service acts on. */
export interface Services {
  db: Db;
  databaseKind: "embedded" | "postgres";
  config: Config;
  vault: Vault;
  events: Events;
  queue: Queue;
  drafts: Drafts;
  platforms: Platforms;
  embeddings: EmbeddingRuntime;
  trialModel: TrialRuntime;
  keyRests: KeyRests;
  mcp: McpConnections;
  process: ThisProcess;
  log: Logger;
  activity: Activity;
  metrics: Metrics;
  home: { spaceId: string; ownerId: string };
}

/** The same, on behalf of someone whose rights the service must check. */
export interface Caller extends Services {
  actor: Actor;
}
