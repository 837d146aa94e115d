import { and, count, eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { memories, people } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { ownSpaces } from "../spaces/own-spaces.ts";
import { hasGrant } from "../staff/grants.ts";
import { loadStandings } from "../staff/load-standings.ts";
import { accountsOf } from "./describe-person.ts";

const list = new Intl.ListFormat("en");

/**
 * Memory is kept for each space, so linked accounts share it only while they use the same one. This picks it, so that
 * speaking in another server does not move them apart, and returns what to tell the person.
 */
export async function settleDirectSpace(services: Services, tx: Tx, personId: string) {
  const { home } = services;
  const signsIn = (await accountsOf(services, tx, personId)).some((account) => account.signsIn);
  const standings = await loadStandings(tx, { personId });
  const counts = await tx
    .select({ spaceId: memories.spaceId, count: count() })
    .from(memories)
    .where(and(eq(memories.privateTo, personId), eq(memories.status, "active")))
    .groupBy(memories.spaceId);

  const candidates = [];
  for (const { space, picked } of await ownSpaces(services, tx, personId)) {
    const hasRole =
      personId === home.ownerId ||
      standings.some((standing) => standing.space.id === space.id && standing.role) ||
      (await hasGrant(tx, space.id, personId));
    const remembered = counts.find(({ spaceId }) => spaceId === space.id)?.count ?? 0;
    candidates.push({ space, picked, remembered, onWeb: signsIn && hasRole });
  }
  const [best, ...others] = candidates.toSorted(
    (a, b) =>
      Number(b.onWeb) - Number(a.onWeb) ||
      Number(b.picked) - Number(a.picked) ||
      b.remembered - a.remembered ||
      // The dashboard opens in the home space.
      Number(b.space.id === home.spaceId) - Number(a.space.id === home.spaceId),
  );
  if (!best) return "You share no server with the bot yet, so your direct messages wait for the owner.";
  await tx.update(people).set({ directSpaceId: best.space.id }).where(eq(people.id, personId));

  const { name } = best.space;
  const elsewhere = others.filter(({ remembered }) => remembered > 0).map(({ space }) => space.name);
  return [
    `Your direct messages now use ${name} on every platform, and share what is remembered of you there.`,
    signsIn && (best.onWeb ? `So do your web chats in ${name}.` : "Its web chat is closed to members."),
    elsewhere.length > 0 && `What you said in private under ${list.format(elsewhere)} stays there.`,
    others.length > 0 && "/server chooses another server.",
  ]
    .filter(Boolean)
    .join(" ");
}
