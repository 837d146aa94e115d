import { and, eq, inArray } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import { identities } from "../../db/schema/index.ts";
import { linkMentions } from "../context/index.ts";
import { linkEmojis } from "../expressions/link-emojis.ts";
import type { OutboxEntry } from "./outbox.ts";
import { cutAt } from "./pacing/plan-pace.ts";
import type { OutgoingPart, Platform } from "./platform.ts";
import { splitMessage } from "./split-message.ts";

interface Composition {
  platform: Platform;
  /** Whose emojis may be used. A private conversation has none. */
  spaceId: string | null;
  /** The name of a persona that has to speak as the bot. */
  label: string | null;
}

/** An entry's text in the platform's own notation, in pieces that fit. Of a paced one, the parts that it counts as sent. */
export async function composeParts(
  db: Db,
  entry: Pick<OutboxEntry, "content" | "shown" | "mentionable" | "paced">,
  composition: Composition,
) {
  const whole = entry.shown ?? entry.content;
  const ends = entry.paced?.parts.slice(0, entry.paced.sent).map(({ end }) => end);
  const parts = [];
  for (const [index, content] of (ends ? cutAt(whole, ends) : [whole]).entries()) {
    const label = index === 0 ? composition.label : null;
    parts.push(...(await composeText(db, { ...entry, content }, { ...composition, label })));
  }
  return parts;
}

async function composeText(
  db: Db,
  { content, mentionable }: Pick<OutboxEntry, "content" | "mentionable">,
  { platform, spaceId, label }: Composition,
): Promise<Pick<OutgoingPart, "text" | "mentionUserIds">[]> {
  if (!content.trim()) return [];
  const names = new Map(mentionable.map(({ personId, name }) => [personId, name]));
  const known = content.includes("@")
    ? await db
        .select()
        .from(identities)
        .where(and(eq(identities.platform, platform.id), inArray(identities.personId, [...names.keys()])))
    : [];
  const people = known.map(({ personId, platformId: id }) => {
    const name = names.get(personId) ?? "";
    return { id, name, token: platform.mention(id, name) };
  });
  const { text, mentionedIds } = linkMentions(content, people);
  const body = spaceId ? await linkEmojis(db, { spaceId, platform }, text) : text;
  // On a line of its own, so that a reply which opens with a fence or a heading still does.
  const heading = label === null ? "" : `**${label.replace(/[\\*_~`|<[]/g, "\\$&")}**\n`;
  return splitMessage(heading + body, platform.limits.maxChars).map((piece) => ({
    text: piece,
    mentionUserIds: mentionedIds.filter((id) =>
      people.some((one) => one.id === id && piece.includes(one.token)),
    ),
  }));
}
