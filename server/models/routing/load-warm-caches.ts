import { and, asc, eq, gt, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { modelCalls, runs } from "../../../db/schema/index.ts";
import type { WarmCaches } from "./expected-cost.ts";

/** The shortest life that a provider gives a cached prompt. */
const CACHE_LIFE = sql`interval '5 minutes'`;

/** A cache counts as warm only where the provider has lately reported using one for this persona here. */
export async function loadWarmCaches(
  db: Queryable,
  { spaceId, conversationId, personaId }: Record<"spaceId" | "conversationId" | "personaId", string>,
): Promise<WarmCaches> {
  const { modelId, inputTokens, cacheReadTokens, cacheWriteTokens } = modelCalls;
  const calls = await db
    .select({ modelId, inputTokens })
    .from(modelCalls)
    .innerJoin(runs, eq(runs.id, modelCalls.runId))
    .where(
      and(
        eq(modelCalls.spaceId, spaceId),
        gt(modelCalls.createdAt, sql`now() - ${CACHE_LIFE}`),
        eq(modelCalls.state, "complete"),
        gt(sql`${cacheReadTokens} + ${cacheWriteTokens}`, 0),
        eq(runs.conversationId, conversationId),
        eq(runs.personaId, personaId),
      ),
    )
    .orderBy(asc(modelCalls.createdAt));
  return new Map(calls.flatMap((call) => (call.modelId ? [[call.modelId, call.inputTokens]] : [])));
}
