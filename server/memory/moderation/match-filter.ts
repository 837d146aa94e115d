import { and, eq, gte, inArray, isNull, lt, or, sql } from "drizzle-orm";
import { z } from "zod";
import { memories } from "../../../db/schema/index.ts";
import { holdsAllWords } from "../search/index-terms.ts";
import type { Filter } from "./moderation-schema.ts";
import type { View } from "./view.ts";

/** What a list shows, and so what "all that match" acts on. */
export function matchFilter(view: View, filter: Filter) {
  const { words, status, kind, personaId, person, channelId, documentId, pinned, from, before } = filter;
  return sql`${and(
    view.visible,
    eq(memories.status, status),
    words ? matchWords(words) : undefined,
    kind && eq(memories.kind, kind),
    personaId ? or(isNull(memories.personaId), eq(memories.personaId, personaId)) : undefined,
    person ? byOrAbout(person) : undefined,
    channelId ? inArray(memories.channelId, withThreads(view, channelId)) : undefined,
    documentId ? eq(memories.documentId, documentId) : undefined,
    pinned === undefined ? undefined : eq(memories.pinned, pinned),
    from && gte(memories.saidAt, from),
    before && lt(memories.saidAt, before),
  )}`;
}

/** Every word in any of its forms, and what stands in quotes letter for letter. */
function matchWords(words: string) {
  const phrases = Array.from(words.matchAll(/["“”]([^"“”]+)["“”]/g), ([, phrase]) => phrase);
  return and(
    holdsAllWords(words.replace(/["“”]/g, "")),
    ...phrases.map((phrase) => sql`strpos(lower(${memories.text}), lower(${phrase}::text)) > 0`),
  );
}

const byOrAbout = (person: string) =>
  z.uuid().safeParse(person).success
    ? or(eq(memories.authorId, person), and(eq(memories.kind, "fact"), eq(memories.aboutId, person)))
    : and(isNull(memories.authorId), eq(memories.authorName, person));

/** Only those within reach, or the filter would tell which closed channel a shared fact came from. */
const withThreads = ({ reach, places }: View, channelId: string) =>
  reach.channelIds.filter((id) => id === channelId || places.get(id)?.parentId === channelId);
