import type { budgets } from "../../../db/schema/index.ts";

type Row = typeof budgets.$inferSelect;

export type Limit = Omit<Row, "version" | "changedAt">;
export type Measure = Limit["measure"];
export type LimitScope = Limit["scope"];

/** Whom a limit is asked about. */
export interface Spender {
  spaceId: string | null;
  personId: string | null;
  roleIds: string[];
}

/** It gives each person an amount of their own. */
export const isPersonal = ({ scope }: Pick<Limit, "scope">) =>
  scope === "each_person" || scope === "each_holder" || scope === "person";

function reaches(limit: Limit, { spaceId, personId, roleIds }: Spender) {
  if (limit.spaceId && limit.spaceId !== spaceId) return false;
  if (limit.scope === "each_server") return spaceId !== null;
  if (limit.roleId) return roleIds.includes(limit.roleId);
  if (limit.personId) return limit.personId === personId;
  return limit.scope === "everyone" || personId !== null;
}

/** Limits compete only with their own kind, and an admin's never with the owner's. */
function kindOf(limit: Limit) {
  const { byOwner, measure, period, spaceId, roleId, scope } = limit;
  const whole = spaceId || scope === "each_server" ? "server" : "installation";
  const whose = isPersonal(limit) ? `person in ${spaceId}` : roleId ? `role ${roleId}` : whole;
  return [byOwner, measure, period, whose].join();
}

const NARROWNESS: Record<LimitScope, number> = {
  each_server: 0,
  each_person: 0,
  everyone: 1,
  role_pool: 1,
  each_holder: 1,
  person: 2,
};

const room = (amount: number | null) => amount ?? Number.MAX_SAFE_INTEGER;

const byPrecedence = (a: Limit, b: Limit) =>
  NARROWNESS[b.scope] - NARROWNESS[a.scope] ||
  room(b.hard) - room(a.hard) ||
  room(b.soft) - room(a.soft) ||
  a.id.localeCompare(b.id);

/**
 * The limits that a call must fit, all at once. Of one kind only the narrowest counts: a named person's, else the most
 * generous of their roles', else everybody's.
 */
export function limitsOn<Known extends Limit>(spender: Spender, limits: Known[]): Known[] {
  const reaching = limits.filter((limit) => reaches(limit, spender)).toSorted(byPrecedence);
  return [...Map.groupBy(reaching, kindOf).values()].flatMap((rivals) => rivals.slice(0, 1));
}

/** What is added up for a limit, where that spender is concerned. */
export const subjectOf = (limit: Limit, spender: Omit<Spender, "roleIds">) => ({
  personId: isPersonal(limit) ? spender.personId : null,
  spaceId: limit.scope === "each_server" ? spender.spaceId : limit.spaceId,
  roleId: limit.scope === "role_pool" ? limit.roleId : null,
  ownersOnly: limit.byOwner,
  measure: limit.measure,
});
