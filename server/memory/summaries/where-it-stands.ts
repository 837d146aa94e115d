import { eq } from "drizzle-orm";
import { messages, personas } from "../../../db/schema/index.ts";
import { messagesToLoad } from "../../context/index.ts";
import { readBranch } from "../../conversations/message-tree.ts";
import { findRequested } from "../../models/routing/load-route.ts";
import type { Services } from "../../services.ts";
import { loadStanding, oldestOpen, type Place } from "./load-standing.ts";
import { anchorBefore } from "./order-summary.ts";
import { chooseSummary, RECENT_MESSAGES } from "./plan-summaries.ts";
import { isCacheWarm } from "./prepare-summary.ts";

/** The summary that the next reply will get, those that follow it, and where the next that is not yet ordered would end. */
export async function whereItStands(services: Services, place: Place) {
  const { db } = services;
  const { activeLeafId, id, resetAt } = place.conversation;
  const { historySize } = place.cascade.values;
  const [leaf] = activeLeafId ? await db.select().from(messages).where(eq(messages.id, activeLeafId)) : [];
  const branch = leaf ? await readBranch(db, leaf.id, leaf.position - messagesToLoad(historySize)) : [];
  const history = branch.filter(
    (one) => one.id === leaf?.id || !(one.hidden || one.deletedAt || (resetAt && one.sentAt <= resetAt)),
  );
  const personaId = place.conversation.personaId ?? place.cascade.values.personaId;
  const [persona] = personaId ? await db.select().from(personas).where(eq(personas.id, personaId)) : [];
  const model = await findRequested(services, place.cascade, persona);
  const standing = await loadStanding(db, place, history, model?.vision ?? false, (leaf?.position ?? -1) + 1);
  const { current, from } = chooseSummary(standing, isCacheWarm(history));
  const later = standing.summaries.filter((one) => one !== current && one.until >= (current?.until ?? 0));

  const end = standing.start + standing.stride;
  const isOpen = end > Math.max(from, ...later.map(({ until }) => until));
  const isOldEnough = end <= Math.min(standing.newest - RECENT_MESSAGES, await oldestOpen(db, id));
  const nextAnchor = leaf && isOpen && isOldEnough ? await anchorBefore(db, place, leaf.id, end) : undefined;
  return { current, later, nextAnchor, start: standing.start };
}
