import { and, eq, inArray, isNull, or } from "drizzle-orm";
import { conversations, runs } from "../../db/schema/index.ts";
import { type Actor, hasRole, spacesWithRole } from "../accounts/actor.ts";
import { withinScope } from "../api-keys/within-scope.ts";
import { found } from "../errors.ts";
import { among, reachOfActor } from "../memory/audience/reach.ts";
import type { Caller } from "../services.ts";
import type { Run } from "./run-state.ts";
import { stopRuns } from "./stop-runs.ts";

/**
 * The conversations whose runs someone may inspect. A private one is open to its person and the owner. A channel
 * is open to the staff who have it within their reach.
 */
export async function inspectableBy(caller: Caller) {
  const { actor } = caller;
  const administered = spacesWithRole(actor, "admin");
  const moderated = spacesWithRole(actor, "moderator").filter((id) => !administered.includes(id));
  const reaches = await Promise.all(moderated.map((spaceId) => reachOfActor(caller, spaceId)));
  const asStaff = or(
    inArray(conversations.spaceId, administered),
    among(
      conversations.channelId,
      reaches.flatMap(({ channelIds }) => channelIds),
    ),
  );
  return and(
    isNull(conversations.deletedAt),
    withinScope(actor),
    actor.isOwner
      ? undefined
      : or(eq(conversations.personId, actor.personId), and(isNull(conversations.personId), asStaff)),
  );
}

/** True where the owner is looking into what is somebody else's alone. */
export const isOthersPrivate = (actor: Actor, conversation: { personId: string | null }) =>
  conversation.personId !== null && conversation.personId !== actor.personId;

export async function findInspectableRun(caller: Caller, id: string) {
  const rows = await caller.db
    .select({ run: runs, conversation: conversations })
    .from(runs)
    .innerJoin(conversations, eq(conversations.id, runs.conversationId))
    .where(and(eq(runs.id, id), await inspectableBy(caller)));
  return found(rows, "reply");
}

export async function stopRun(caller: Caller, { id }: { id: string }) {
  await findInspectableRun(caller, id);
  await stopRuns(caller, { runId: id });
}

/** A provider's failure names addresses and accounts, which are for admins. */
export function reasonFor(actor: Actor, run: Pick<Run, "spaceId" | "state" | "reason" | "notice">) {
  if (run.state === "failed" && !hasRole(actor, run.spaceId, "admin")) {
    return run.notice?.text ?? "The reply failed. An admin can see why on the Runs page.";
  }
  return run.reason ?? "";
}
