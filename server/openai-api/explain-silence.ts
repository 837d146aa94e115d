import { desc, eq } from "drizzle-orm";
import { runs } from "../../db/schema/index.ts";
import { isOverload } from "../capacity/check-queue.ts";
import { refusedBy } from "../runs/refused-by.ts";
import type { SilenceReason } from "../runs/silence-reasons.ts";
import type { Caller } from "../services.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { ApiError } from "./api-error.ts";

const MINUTE_MS = 60_000;
const BUSY_MS = 30_000;

/** Why a request started no run. */
export async function explainSilence({ db, actor }: Caller, silence: SilenceReason, { values }: Cascade) {
  const { message } = refusedBy(silence);
  if (silence === "no_model" || silence === "no_allowed_model")
    return new ApiError(503, message, { code: silence, final: true });
  if (isOverload(silence)) {
    const retryAt = new Date(Date.now() + BUSY_MS);
    return new ApiError(silence === "overloaded" ? 503 : 429, message, { code: silence, retryAt });
  }
  if (silence !== "too_fast") return new ApiError(403, message, { code: silence });

  // There is room again once this run is a minute old.
  const [oldest] = await db
    .select({ at: runs.createdAt })
    .from(runs)
    .where(eq(runs.personId, actor.personId))
    .orderBy(desc(runs.createdAt))
    .offset(values.runsPerMinute - 1)
    .limit(1);
  return new ApiError(
    429,
    `You have reached this server's limit of ${values.runsPerMinute} a minute for replies.`,
    {
      code: "rate_limit_exceeded",
      retryAt: new Date((oldest?.at.getTime() ?? Date.now()) + MINUTE_MS),
    },
  );
}
