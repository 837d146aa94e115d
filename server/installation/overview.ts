import { and, desc, eq, gt, inArray, isNotNull, isNull, sql } from "drizzle-orm";
import { budgets, runs, silences, spaces } from "../../db/schema/index.ts";
import { requireOwner } from "../accounts/actor.ts";
import { found } from "../errors.ts";
import { IS_DAILY_CAP } from "../models/budgets/propose-cap.ts";
import { loadCatalogue } from "../models/catalogue/load-catalogue.ts";
import { getBot } from "../platforms/manage-bot.ts";
import type { Caller } from "../services.ts";

/** A limit that is used up is no fault of the model's, and has an alert of its own. */
const NOT_USED_UP = sql`${runs.notice} ->> 'resetsAt' is null`;

const DAY_AGO = sql`now() - interval '24 hours'`;

/** The state of the whole installation. Nothing here calls out, so opening it costs no money. */
export async function getOverview(caller: Caller) {
  const { db, actor, platforms } = caller;
  requireOwner(actor);
  const present = (status: "pending" | "accepted") =>
    db.$count(spaces, and(eq(spaces.status, status), isNotNull(spaces.platform), isNull(spaces.leftAt)));
  const [anyReply] = await db.select({ id: runs.id }).from(runs).where(eq(runs.state, "done")).limit(1);
  return {
    database: await databaseState(caller),
    model: await modelState(caller),
    bots: await Promise.all(platforms.all.map(({ platform }) => getBot(caller, { platform: platform.id }))),
    servers: { accepted: await present("accepted"), pending: await present("pending") },
    hasDailyCap: (await db.$count(budgets, IS_DAILY_CAP)) > 0,
    hasReplied: anyReply !== undefined,
    lastDay: await lastDay(caller),
  };
}

async function databaseState({ db, databaseKind }: Caller) {
  const { version, bytes } = found(
    await db.execute<{ version: string; bytes: number }>(
      sql`select split_part(current_setting('server_version'), ' ', 1) as version,
        pg_database_size(current_database())::float8 as bytes`,
    ),
    "database",
  );
  return { kind: databaseKind, version, bytes };
}

/** The default model, and how the last reply that it was asked for went. */
async function modelState(caller: Caller) {
  const provider = (await loadCatalogue(caller)).find(({ holdsDefault }) => holdsDefault);
  const model = provider?.models.find(({ isDefault }) => isDefault);
  if (!provider || !model) return null;
  const [last] = await caller.db
    .select({ runId: runs.id, state: runs.state, reason: runs.reason, at: runs.endedAt })
    .from(runs)
    .where(and(eq(runs.modelName, model.name), inArray(runs.state, ["done", "failed"]), NOT_USED_UP))
    .orderBy(desc(runs.seq))
    .limit(1);
  return { id: model.id, name: model.name, providerName: provider.name, last: last ?? null };
}

async function lastDay({ db }: Caller) {
  const sum = (field: string) => sql`coalesce(sum((${runs.usage} ->> ${field})::bigint), 0)`.mapWith(Number);
  const count = (state: string) => sql`count(*) filter (where ${runs.state} = ${state})`.mapWith(Number);
  const totals = await db
    .select({
      replies: count("done"),
      failed: count("failed"),
      inputTokens: sum("inputTokens"),
      outputTokens: sum("outputTokens"),
      cacheReadTokens: sum("cacheReadTokens"),
    })
    .from(runs)
    .where(gt(runs.createdAt, DAY_AGO));
  return { ...found(totals, "total"), silences: await db.$count(silences, gt(silences.createdAt, DAY_AGO)) };
}
