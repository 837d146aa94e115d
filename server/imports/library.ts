import { and, desc, eq, isNull } from "drizzle-orm";
import { lorebookLinks, lorebooks, personas } from "../../db/schema/index.ts";
import { loadEntries } from "../lore/load-entries.ts";
import { cardOriginSchema } from "./card-origin.ts";
import type { ImportJob } from "./import-job.ts";

export type Library = Awaited<ReturnType<typeof loadLibrary>>;

/** The server's books, newest first, and what the cards of its personas say of books. */
export async function loadLibrary({ tx, space }: ImportJob) {
  const here = and(eq(lorebooks.spaceId, space.id), isNull(lorebooks.deletedAt));
  const rows = await tx
    .select({ id: lorebooks.id, name: lorebooks.name, version: lorebooks.version })
    .from(lorebooks)
    .where(here)
    .orderBy(desc(lorebooks.createdAt));
  const entries = await loadEntries(tx, rows);
  const links = await tx
    .select({ link: lorebookLinks })
    .from(lorebookLinks)
    .innerJoin(lorebooks, eq(lorebooks.id, lorebookLinks.lorebookId))
    .where(here);
  const linksOf = Map.groupBy(
    links.map(({ link }) => link),
    ({ lorebookId }) => lorebookId,
  );
  const cast = await tx
    .select({ id: personas.id, name: personas.name, extra: personas.extra, deletedAt: personas.deletedAt })
    .from(personas)
    .where(eq(personas.spaceId, space.id));
  const cards = cast.map(({ extra, ...persona }) => ({ ...persona, ...cardOriginSchema.parse(extra) }));
  return {
    cards: cards.filter(({ deletedAt }) => !deletedAt),
    books: rows.map((row) => {
      const own = linksOf.get(row.id) ?? [];
      return {
        ...row,
        entries: entries.get(row.id) ?? [],
        cameInCard: cards.some(({ ownBookId }) => ownBookId === row.id),
        links: own,
        serverLink: own.find(({ personaId, channelId }) => !personaId && !channelId),
      };
    }),
  };
}

export async function attach({ tx }: ImportJob, lorebookId: string, personaId?: string) {
  await tx.insert(lorebookLinks).values({ lorebookId, personaId });
}

export async function detach({ tx }: ImportJob, link: { id: string }) {
  await tx.delete(lorebookLinks).where(eq(lorebookLinks.id, link.id));
}
