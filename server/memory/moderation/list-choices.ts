import { and, eq, isNotNull, or, sql } from "drizzle-orm";
import { memberships, memories, people } from "../../../db/schema/index.ts";
import { placeLabel } from "../../inspector/place-label.ts";
import type { Caller } from "../../services.ts";
import { describeAudience } from "../audience/compare-audiences.ts";
import { openView } from "./view.ts";

const MOST_NAMES = 30;

/** The channels and threads that a moderator may filter by, write for and try a message in. */
export async function listPlaces(caller: Caller, { spaceId }: { spaceId: string }) {
  const { reach, places } = await openView(caller, spaceId);
  return reach.channelIds
    .flatMap((id) => places.get(id) ?? [])
    .map((place) => ({
      id: place.id,
      name: placeLabel("", place),
      isThread: place.kind === "thread",
      gone: place.gone,
      audience: describeAudience(places, {
        channelId: place.id,
        privateTo: null,
        ageRestricted: false,
        shared: false,
      }),
    }))
    .toSorted((a, b) => Number(a.isThread) - Number(b.isThread) || a.name.localeCompare(b.name));
}

interface PeopleSearch {
  spaceId: string;
  /** Part of a name, or a whole id. */
  search: string;
  among: "remembered" | "members";
}

/** Those whom the visible memories are by or about, or the members that a new fact can be about. */
export async function listPeople(caller: Caller, { spaceId, search, among }: PeopleSearch) {
  const { db } = caller;
  const { visible } = await openView(caller, spaceId);
  const members = db
    .select({ id: sql<string>`${people.id}::text`.as("id"), name: sql<string>`${people.name}`.as("name") })
    .from(memberships)
    .innerJoin(people, eq(people.id, memberships.personId))
    .where(eq(memberships.spaceId, spaceId));
  const { authorId, aboutId, authorName, documentId } = memories;
  const remembered = sql`
    select distinct coalesce(known.id::text, seen.name) as id, coalesce(known.name, seen.name) as name
    from (
      select ${authorId} as author, ${aboutId} as about, ${authorName} as name from ${memories}
      where ${and(visible, or(isNotNull(authorId), sql`${documentId} is null`))} group by 1, 2, 3
    ) seen
    cross join lateral (values (seen.author), (coalesce(seen.about, seen.author))) person(id)
    left join ${people} known on known.id = person.id`;
  const rows = await db.execute<{ id: string; name: string }>(sql`
    select id, name from (${among === "members" ? members.getSQL() : remembered}) choices
    where id = ${search} or strpos(lower(name), lower(${search})) > 0
    order by id = ${search} desc, lower(name), id limit ${MOST_NAMES}`);
  return [...rows];
}
