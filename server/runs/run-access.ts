import { and, eq, inArray, isNull, or, sql } from "drizzle-orm";
import { channels, conversations, runs } from "../../db/schema/index.ts";
import { type Actor, hasRole, spacesWithRole } from "../accounts/actor.ts";
import { found } from "../errors.ts";
import type { Caller } from "../services.ts";
import type { Run } from "./run-state.ts";
import { stopRuns } from "./stop-runs.ts";

// Read from the channel as it is now, so that it follows one that later turns private.
const inOpenChannel = sql`not exists (
  select from ${channels} place left join ${channels} parent on parent.id = place.parent_id
  where place.id = ${conversations.channelId} and (place.restricted or (place.kind = 'thread' and parent.restricted)))`;

/**
 * The conversations whose runs someone may inspect. A private one is open to its person and the owner. A channel
 * is open to its space's admins, and to its moderators when every member can read it.
 */
export function inspectableBy(actor: Actor) {
  const asStaff = or(
    inArray(conversations.spaceId, spacesWithRole(actor, "admin")),
    and(inArray(conversations.spaceId, spacesWithRole(actor, "moderator")), inOpenChannel),
  );
  return and(
    isNull(conversations.deletedAt),
    actor.isOwner
      ? undefined
      : or(eq(conversations.personId, actor.personId), and(isNull(conversations.personId), asStaff)),
  );
}

/** True where the owner is looking into what is somebody else's alone. */
export const isOthersPrivate = (actor: Actor, conversation: { personId: string | null }) =>
  conversation.personId !== null && conversation.personId !== actor.personId;

export async function findInspectableRun({ db, actor }: Caller, id: string) {
  const rows = await db
    .select({ run: runs, conversation: conversations })
    .from(runs)
    .innerJoin(conversations, eq(conversations.id, runs.conversationId))
    .where(and(eq(runs.id, id), inspectableBy(actor)));
  return found(rows, "reply");
}

export async function stopRun(caller: Caller, { id }: { id: string }) {
  await findInspectableRun(caller, id);
  await stopRuns(caller, { runId: id });
}

/** A provider's failure names addresses and accounts, which are for admins. */
export function reasonFor(actor: Actor, run: Pick<Run, "spaceId" | "state" | "reason">) {
  if (run.state === "failed" && !hasRole(actor, run.spaceId, "admin")) {
    return "The reply failed. An admin can see why on the Runs page.";
  }
  return run.reason ?? "";
}
