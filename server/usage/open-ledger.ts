import { and, eq, gte, lt, ne } from "drizzle-orm";
import { modelCalls } from "../../db/schema/index.ts";
import { requireOwner, requireRole } from "../accounts/actor.ts";
import type { Caller, Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import type { Cell } from "./cells.ts";
import { LISTED_PURPOSE } from "./listed-purpose.ts";
import type { Slice } from "./slice-period.ts";
import type { UsageFilter } from "./usage-schema.ts";

/** Checks that the caller may read this part of the ledger. Every query of usage takes its condition from here. */
export async function openLedger(caller: Caller, filter: UsageFilter) {
  const { actor } = caller;
  const { spaceId } = filter;
  if (spaceId) requireRole(actor, spaceId, "admin");
  else requireOwner(actor);
  return ledgerOf(caller, filter);
}

export type Ledger = Awaited<ReturnType<typeof ledgerOf>>;

export async function ledgerOf({ db, databaseKind }: Services, filter: Omit<UsageFilter, "period">) {
  const { spaceId, personaId, personId, model, purpose, purse } = filter;
  const { timeZone } = (await loadCascade(db, { spaceId })).values;
  const matching = and(
    // A reservation holds the most that a call may cost, and not what it did.
    ne(modelCalls.state, "reserved"),
    spaceId ? eq(modelCalls.spaceId, spaceId) : undefined,
    personaId ? eq(modelCalls.personaId, personaId) : undefined,
    personId ? eq(modelCalls.personId, personId) : undefined,
    model ? eq(modelCalls.modelName, model) : undefined,
    purpose ? eq(LISTED_PURPOSE, purpose) : undefined,
    purse ? eq(modelCalls.ownKey, purse === "server") : undefined,
  );
  const during = ({ start, end }: Slice) =>
    and(matching, gte(modelCalls.createdAt, start), lt(modelCalls.createdAt, end));
  const takes = (cell: Cell) =>
    (!model || cell.model === model) &&
    (!purpose || cell.purpose === purpose) &&
    (!purse || cell.ownKey === (purse === "server"));
  return {
    db,
    timeZone,
    during,
    /** Which cells of the stored days match. Null if the filter is finer than they are. */
    takes: spaceId || personaId || personId ? null : takes,
    /** A query takes one slice at a time, since the embedded database has one connection, which replies need too. */
    bySlice: databaseKind === "embedded",
  };
}
