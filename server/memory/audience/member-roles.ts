import { requireRole } from "../../accounts/actor.ts";
import type { Caller } from "../../services.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { listRoles } from "../../staff/directory.ts";
import { loadPlaces } from "./places.ts";

async function loadChannels({ db, actor }: Caller, spaceId: string) {
  requireRole(actor, spaceId, "admin");
  const { values } = await loadCascade(db, { spaceId });
  const places = await loadPlaces(db, spaceId, values);
  return { values, channels: [...places.values()].filter(({ kind, gone }) => kind !== "thread" && !gone) };
}

/** The roles that could stand for a space's members, with how many channels each can read. */
export async function listMemberRoles(caller: Caller, input: { spaceId: string }, signal: AbortSignal) {
  const { values, channels } = await loadChannels(caller, input.spaceId);
  const readBy = (ids: string[]) => channels.filter((channel) => channel.canBeReadBy(ids)).length;
  const roles = (await listRoles(caller, input, signal))
    .filter(({ managed }) => !managed)
    .map(({ id, name, staff }) => ({ id, name, staff, reads: readBy([id]) }));
  const everyoneReads = readBy([]);
  // Roles come highest first, and the one that all members hold is usually the lowest that opens anything.
  const candidates = roles.filter(
    ({ id, staff, reads }) =>
      reads > everyoneReads && !staff && !values.moderatorRoles.some((role) => role.id === id),
  );
  const most = Math.max(...candidates.map(({ reads }) => reads));
  return {
    channels: channels.length,
    everyoneReads,
    roles,
    suggested: candidates.findLast(({ reads }) => reads * 2 > most),
  };
}

/** Set when no channel is public, so that nothing is recalled outside the one where it was said. */
export async function findNothingPublic(caller: Caller, input: { spaceId: string }, signal: AbortSignal) {
  const { channels } = await loadChannels(caller, input.spaceId);
  if (channels.length === 0 || channels.some(({ openness }) => openness !== "closed")) return null;
  return { suggested: (await listMemberRoles(caller, input, signal)).suggested };
}
