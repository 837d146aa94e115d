import { derivedUuid } from "../derived-uuid.ts";

interface Named {
  id: string;
  name: string;
}

export interface Pair<Item, Row> {
  item: Item;
  /** What the server has for it. It may be a deleted row, which an import brings back. */
  row: Row | undefined;
  /** Nothing but their name says that the two are one. */
  byName: boolean;
  /** For a new row. */
  newId: string;
}

/** The same on every import into one server, which is how a second import finds a row that has been renamed since. */
const derivedId = (spaceId: string, id: string) => derivedUuid(`${spaceId} ${id}`);

/** Finds each of a file's items among a server's own rows: by id, else by name. No row is given to two. */
export function pairRows<Item extends Named, Row extends Named & { deletedAt: Date | null }>(
  spaceId: string,
  items: Item[],
  rows: Row[],
  keyOf = (name: string) => name.toLowerCase(),
): Pair<Item, Row>[] {
  const free = new Map(rows.map((row) => [row.id, row]));
  const take = (row: Row | undefined) => (row && free.delete(row.id) ? row : undefined);
  const standing = (id: string) => (free.get(id)?.deletedAt ? undefined : free.get(id));
  const pairs = items.map((item): Pair<Item, Row> => {
    const newId = derivedId(spaceId, item.id);
    return { item, newId, byName: false, row: undefined };
  });
  for (const pair of pairs) pair.row = take(standing(pair.newId));
  for (const pair of pairs) pair.row ??= take(standing(pair.item.id));
  for (const pair of pairs.filter(({ row }) => !row)) {
    const key = keyOf(pair.item.name);
    const namesake = take(free.values().find((row) => !row.deletedAt && keyOf(row.name) === key));
    pair.byName = namesake !== undefined;
    pair.row = namesake ?? take(free.get(pair.newId) ?? free.get(pair.item.id));
  }
  return pairs;
}

/** Rows that are written in one transaction share its time, and some are read in the order of theirs. */
export const inOrder = (index: number, of: { length: number }, now: number) =>
  new Date(now - of.length + index);
