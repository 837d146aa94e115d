import { type SQL, sql } from "drizzle-orm";
import type { Db } from "../../../db/database.ts";
import { rawStatement } from "../../../db/statement.ts";
import { found } from "../../errors.ts";
import { type Limit, limitsOn, subjectOf } from "./limit.ts";
import type { Payer } from "./payer.ts";
import { type Window, windowOf } from "./period.ts";
import { LIMIT_TIME_ZONE } from "./time-zones.ts";

type Subject = ReturnType<typeof subjectOf>;

interface Tally extends Subject {
  id: number;
  startsAt: string;
  endsAt: string;
  used: number;
  warnedAt: string | null;
  refusedAt: string | null;
}

interface Read {
  at: string;
  roleIds: string[];
  replied: boolean;
  limits: (Limit & { timeZone: string; changedAt: string })[];
  tallies: Tally[];
}

/** A limit that applies to a payer, with what has been settled against it. */
export interface Account extends Limit {
  timeZone: string;
  changedAt: string;
  tallyId: number;
  used: number;
  /** Its person has been told of passing it, as it now stands. */
  warned: boolean;
  /** What is left of it was too little for the last call. */
  refused: boolean;
  resetsAt: Date;
}

export interface Books {
  /** By the database's clock, which all processes share. */
  at: Date;
  roleIds: string[];
  /** The payer's run has already been counted as a reply. */
  replied: boolean;
  accounts: Account[];
}

export const openTally = (subject: Record<keyof Subject, unknown>, { startsAt, endsAt }: Window) =>
  sql`open_tally(${subject.personId}, ${subject.spaceId}, ${subject.roleId}, ${subject.ownersOnly},
    ${subject.measure}, ${startsAt.toISOString()}, ${endsAt.toISOString()})`;

type Asked = Record<"spaceId" | "personId" | "runId", string | null> & { alongside?: SQL };

const selectBooks = rawStatement<Asked, { books: Read }>(
  ({ spaceId, personId, runId, alongside }) => sql`
    with facts as (
      select date_trunc('milliseconds', now()) as at, roles_in(${spaceId}, ${personId}) as "roleIds",
        exists (select from model_calls where run_id = ${runId} and reply and state <> 'reserved') as replied
    ), limits as (
      select id, space_id as "spaceId", by_owner as "byOwner", scope, role_id as "roleId", role_name as "roleName",
        person_id as "personId", measure, period, soft, hard, use_cheap as "useCheap",
        changed_at as "changedAt", ${LIMIT_TIME_ZONE} as "timeZone"
      from budgets
      where (space_id is null or space_id = ${spaceId}) and (person_id is null or person_id = ${personId})
    ), tallies as (
      select id, person_id as "personId", space_id as "spaceId", role_id as "roleId", owners_only as "ownersOnly",
        measure, starts_at as "startsAt", ends_at as "endsAt", used, warned_at as "warnedAt",
        refused_at as "refusedAt"
      from budget_tallies
      where (person_id is null or person_id = ${personId}) and (space_id is null or space_id = ${spaceId})
        and ends_at > now()
    ) ${alongside && sql`, alongside as (${alongside})`}
    select to_json(books) as books from (
      select *, array(select to_json(limits) from limits) as limits,
        array(select to_json(tallies) from tallies) as tallies
      from facts
    ) books`,
);

export const isFor = (
  tally: Subject & Record<keyof Window, Date | string>,
  subject: Subject,
  { startsAt, endsAt }: Window,
) =>
  Object.entries(subject).every(([key, value]) => tally[key as keyof Subject] === value) &&
  new Date(tally.startsAt).getTime() === startsAt.getTime() &&
  new Date(tally.endsAt).getTime() === endsAt.getTime();

/**
 * One query, except at a limit's first use in a period. `unlimited` is an insert that joins it, and may read `facts`
 * and `limits`: the result is null if there were no limits, so that it took effect.
 */
export async function loadBooks(db: Db, payer: Payer, unlimited?: SQL): Promise<Books | null> {
  const { spaceId, personId = null, runId = null } = payer;
  const { books } = found(
    await selectBooks(db, { spaceId, personId, runId, alongside: unlimited }),
    "budget",
  );
  if (books.limits.length === 0) return null;
  const { roleIds, replied } = books;
  const at = new Date(books.at);
  const spender = { spaceId, personId, roleIds };

  const accounts: Account[] = [];
  const missing: SQL[] = [];
  for (const limit of limitsOn(spender, books.limits)) {
    if (limit.soft === null && limit.hard === null) continue;
    const subject = subjectOf(limit, spender);
    const window = windowOf(limit.period, limit.timeZone, at);
    const tally = books.tallies.find((tally) => isFor(tally, subject, window));
    if (!tally) {
      missing.push(openTally(subject, window));
      continue;
    }
    const stands = (since: string | null) => Date.parse(since ?? "") >= Date.parse(limit.changedAt);
    accounts.push({
      ...limit,
      tallyId: tally.id,
      used: tally.used,
      warned: stands(tally.warnedAt),
      refused: stands(tally.refusedAt),
      resetsAt: window.endsAt,
    });
  }
  if (missing.length === 0) return { at, roleIds, replied, accounts };
  await db.execute(sql`select ${sql.join(missing, sql`, `)}`);
  return loadBooks(db, payer, unlimited);
}
