import { and, eq, inArray } from "drizzle-orm";
import { bots, channels, identities, people } from "../../db/schema/index.ts";
import type { Mention } from "../context/index.ts";
import type { Services } from "../services.ts";
import type { Space } from "../spaces/find-space.ts";

/** Explains the platform's tokens in what admins wrote, such as a channel pasted into a sticker's description. */
export async function authoredMentions(
  { db, platforms }: Services,
  space: Space | null,
  texts: (string | null | undefined)[],
): Promise<Mention[]> {
  if (!space?.platform) return [];
  const tokens = platforms.get(space.platform).platform.mentionsIn(texts.join("\n"));
  if (tokens.length === 0) return [];
  const ids = tokens.map(({ id }) => id);
  const persons = await db
    .select({ platformId: identities.platformId, id: people.id, name: people.name })
    .from(identities)
    .innerJoin(people, eq(people.id, identities.personId))
    .where(and(eq(identities.platform, space.platform), inArray(identities.platformId, ids)));
  const places = await db
    .select()
    .from(channels)
    .where(and(eq(channels.spaceId, space.id), inArray(channels.platformId, ids)));
  const [bot] = await db.select({ id: bots.userId }).from(bots).where(eq(bots.platform, space.platform));

  return tokens.map(({ token, kind, id }) => {
    if (id === bot?.id) return { token, kind: "self", id, name: "" };
    const known = (kind === "person" ? persons : places).find(({ platformId }) => platformId === id);
    return { token, kind, id: known?.id ?? id, name: known?.name ?? "unknown" };
  });
}
