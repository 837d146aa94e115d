import { EventEmitter } from "node:events";
import type { modelCalls, runs } from "../../db/schema/index.ts";

type Run = typeof runs.$inferSelect;
type Call = typeof modelCalls.$inferSelect;

export type EndedRun = Pick<Run, "id" | "spaceId" | "conversationId" | "personaId" | "state" | "attempt"> &
  Pick<Run, "resumes" | "createdAt" | "startedAt" | "endedAt">;

export interface EndedCall extends Pick<Call, "id" | "purpose" | "state" | "ownKey" | "runId" | "cost"> {
  modelId: string | null;
  errorKind?: string | null;
  firstTokenMs?: number | null;
  durationMs?: number | null;
  usage: Pick<Call, "inputTokens" | "outputTokens" | "cacheReadTokens" | "cacheWriteTokens">;
}

export interface EndedDelivery {
  id: string;
  runId: string | null;
  conversationId: string;
  platform: string;
  outcome: "delivered" | "retrying" | "failed";
  attempt: number;
}

export type Activity = ReturnType<typeof createActivity>;

/** What this process has just done, for its metrics and its log. Telling it costs no query. */
export const createActivity = () =>
  new EventEmitter<{
    run: [EndedRun];
    call: [EndedCall];
    delivery: [EndedDelivery];
    bot: [{ platform: string; change: "connected" | "interrupted" | "resumed" }];
  }>();
