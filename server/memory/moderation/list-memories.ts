import { and, count, desc, eq, max, sql } from "drizzle-orm";
import type { z } from "zod";
import { memories } from "../../../db/schema/index.ts";
import type { Caller } from "../../services.ts";
import { searchMemories } from "../search/search-memories.ts";
import { MEMORY_COLUMNS } from "../store-memories.ts";
import { describeMemories } from "./describe-memories.ts";
import { matchFilter } from "./match-filter.ts";
import type { listSchema } from "./moderation-schema.ts";
import { openView, type View } from "./view.ts";

type Listing = z.infer<typeof listSchema>;

interface Page {
  items: (Awaited<ReturnType<typeof describeMemories>>[number] & { score?: number })[];
  nextCursor: NonNullable<Listing["cursor"]> | null;
  /** On the first page of a list that is not ranked: how many match, and the last of them to arrive. */
  matching?: { count: number; upTo: number };
  /** Why a search by meaning had only the words to go by. */
  textOnly?: string;
}

export async function listMemories(caller: Caller, input: Listing, signal?: AbortSignal): Promise<Page> {
  const view = await openView(caller, input.spaceId);
  const { words, status } = input.filter;
  // The search that replies use knows only what is in use.
  const ranked = input.by === "meaning" && words && status === "active";
  return ranked ? closest(caller, view, input, words, signal) : newest(caller, view, input);
}

async function newest({ db }: Caller, view: View, { filter, cursor, limit }: Listing): Promise<Page> {
  const matches = matchFilter(view, filter);
  const older =
    cursor &&
    sql`(${memories.saidAt}, ${memories.seq}) < (${cursor.saidAt.toISOString()}::timestamptz, ${cursor.seq}::bigint)`;
  const rows = await db
    .select(MEMORY_COLUMNS)
    .from(memories)
    .where(and(matches, older ?? undefined))
    .orderBy(desc(memories.saidAt), desc(memories.seq))
    .limit(limit + 1);
  const page = rows.slice(0, limit);
  const last = rows.length > limit ? page.at(-1) : undefined;

  async function tally() {
    if (!last) return { count: page.length, upTo: Math.max(0, ...page.map(({ seq }) => seq)) };
    const [all] = await db
      .select({ count: count(), upTo: max(memories.seq) })
      .from(memories)
      .where(matches);
    return { count: all?.count ?? 0, upTo: all?.upTo ?? 0 };
  }
  return {
    items: await describeMemories(db, view, page),
    nextCursor: last ? { saidAt: last.saidAt, seq: last.seq } : null,
    matching: cursor ? undefined : await tally(),
  };
}

async function closest(
  caller: Caller,
  view: View,
  { filter, limit }: Listing,
  query: string,
  signal?: AbortSignal,
) {
  const where = matchFilter(view, { ...filter, words: undefined });
  const { hits, textOnly } = await searchMemories(caller, { reach: view.reach, query, limit, where, signal });
  const items = await describeMemories(
    caller.db,
    view,
    hits.map(({ memory }) => memory),
  );
  return {
    items: items.map((item, at) => ({ ...item, score: hits[at]?.score })),
    nextCursor: null,
    textOnly,
  };
}

/** How many facts wait for this moderator, and the settings that explain an empty page. */
export async function memoryStatus(caller: Caller, { spaceId }: { spaceId: string }) {
  const { visible, cascade } = await openView(caller, spaceId);
  const waiting = await caller.db.$count(memories, and(visible, eq(memories.status, "pending")));
  return { waiting, memory: cascade.values.memory, reviewFacts: cascade.values.reviewFacts };
}
