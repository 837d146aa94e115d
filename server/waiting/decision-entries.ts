import { and, eq, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { auditEntries } from "../../db/schema/index.ts";
import { record } from "../audit/record.ts";
import type { Caller, Services } from "../services.ts";

const VERBS = { accepted: "accepted", declined: "declined", pending: "took back the decision on" };

const about = (personId: string) => and(eq(auditEntries.action, "bot"), eq(auditEntries.subjectId, personId));
const whatOn = ({ platforms }: Services, platform: string) =>
  `direct messages on ${platforms.get(platform).platform.label}`;
const beforeName = sql`split_part(${auditEntries.summary}, ' from ', 1)`;

export function recordDecision(
  caller: Caller,
  tx: Tx,
  {
    personId,
    name,
    platform,
    status,
  }: { personId: string; name: string; platform: string; status: keyof typeof VERBS },
) {
  const summary = `${VERBS[status]} ${whatOn(caller, platform)} from ${name}`;
  return record(tx, caller.actor, { action: "bot", subjectId: personId, summary });
}

/** They go with an identity that is unlinked, so that its erasure still finds its name in them. */
export async function moveDecisions(
  services: Services,
  tx: Tx,
  formerId: string,
  personId: string,
  platform: string,
) {
  const onIt = sql`strpos(${beforeName}, ${whatOn(services, platform)}) > 0`;
  await tx
    .update(auditEntries)
    .set({ subjectId: personId })
    .where(and(about(formerId), onIt));
}

export async function forgetNameInDecisions(tx: Tx, personId: string) {
  await tx
    .update(auditEntries)
    .set({ summary: sql`${beforeName} || ' from an erased member'` })
    .where(about(personId));
}
