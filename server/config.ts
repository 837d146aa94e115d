import type { ProviderKind } from "./models/provider-kinds.ts";
import type { ProcessRole } from "./processes/roles.ts";

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

export const LOG_FORMATS = ["text", "json"] as const;

export type LogFormat = (typeof LOG_FORMATS)[number];

/** What the environment says. A value that is present here wins over the dashboard. */
export interface Config {
  port: number;
  /** PORT, if it was given to this process and not read from a `.env` that others share. */
  ownPort?: number;
  roles?: ProcessRole[];
  host: string;
  /** The public origin behind a proxy, without a trailing slash. */
  publicUrl?: string;
  /** Absolute. */
  dataDir: string;
  databaseUrl?: string;
  /** The most connections that this process keeps for queries. */
  databasePool?: number;
  secret?: string;
  /** How many daily backups of the embedded database. 0 makes none. */
  backupsKept?: number;
  backupBeforeMigration?: boolean;
  ownerPassword?: string;
  apiKey?: string;
  /** It reads `/api/metrics`, and nothing else. */
  metricsKey?: string;
  model: { provider?: ProviderKind; url?: string; id?: string; key?: string; contextWindow?: number };
  discord: { token?: string; apiUrl?: string; shards?: number; clientId?: string; clientSecret?: string };
  telegram?: { token?: string; apiUrl?: string };
  embeddings?: "local" | "off";
  /** A mirror of huggingface.co, where local embedding models come from. */
  modelHubUrl?: string;
  logLevel?: LogLevel;
  logFormat?: LogFormat;
}
