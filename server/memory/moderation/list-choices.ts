import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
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
  const { authorId, aboutId, authorName, documentId } = memories;
  const here = eq(memories.spaceId, spaceId);
  const isFact = eq(memories.kind, "fact");
  const ids =
    among === "members"
      ? sql`select person_id from ${memberships} where space_id = ${spaceId}`
      : sql`select distinct ${authorId} from ${memories} where ${here}
          union select ${aboutId} from ${memories} where ${here} and ${isFact}`;
  const best = (choices: SQL) => sql`
    select * from (${choices}) choices where id = ${search} or strpos(lower(name), lower(${search})) > 0
    order by id = ${search} desc, lower(name), id`;
  const known = best(sql`select id::text, name from ${people} where id in (${ids})`);
  // Only as many are looked into as it takes to fill the list.
  const anyVisible = (which: SQL | undefined) =>
    sql`exists (select from ${memories} where ${and(visible, which)} offset 0)`;
  const them = sql`known.id::uuid`;
  const remembered = sql`
    (select * from (${known} offset 0) known
      where ${anyVisible(eq(authorId, them))} or ${anyVisible(and(isFact, eq(aboutId, them)))} limit ${MOST_NAMES})
    union
    select ${authorName}, ${authorName} from ${memories} where ${and(visible, isNull(authorId), isNull(documentId))}`;
  const rows = await db.execute<{ id: string; name: string }>(
    sql`${among === "members" ? known : best(remembered)} limit ${MOST_NAMES}`,
  );
  return [...rows];
}
