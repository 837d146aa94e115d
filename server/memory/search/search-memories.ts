import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { memories } from "../../../db/schema/index.ts";
import type { Services } from "../../services.ts";
import { type Reach, withinReach } from "../audience/reach.ts";
import type { Memory } from "../memory.ts";
import { MEMORY_COLUMNS } from "../store-memories.ts";
import { loadCandidates } from "./load-candidates.ts";
import { matchWords } from "./match-words.ts";
import { rankCandidates } from "./rank-candidates.ts";
import { readQuestion } from "./read-question.ts";

export interface Search {
  reach: Reach;
  query: string;
  limit: number;
  /** A further condition on `memories`, applied in the query. */
  where?: SQL;
  /** The person who asks, whom "I" and "my" stand for. */
  askerId?: string | null;
  /** Defaults to `hybrid`. */
  by?: "text" | "vector" | "hybrid";
  signal?: AbortSignal;
}

export interface Hit {
  memory: Memory;
  /** From 0 to 1, with the same meaning in any store, with or without embeddings. */
  score: number;
}

export interface Found {
  /** Best first. Only active memories are found. */
  hits: Hit[];
  /** Why only the words were searched, if so. */
  textOnly?: string;
}

export async function searchMemories({ db }: Services, search: Search): Promise<Found> {
  const { reach, query, limit, where } = search;
  const scope = sql`(${and(eq(memories.status, "active"), withinReach(reach, memories), where && sql`(${where})`)})`;
  const question = await readQuestion(db, reach.spaceId, query);
  const seeds = await matchWords(db, question, scope, Math.max(60, limit));
  const ranked = rankCandidates(question, await loadCandidates(db, question, scope, seeds)).slice(0, limit);
  const rows = await db
    .select(MEMORY_COLUMNS)
    .from(memories)
    .where(
      inArray(
        memories.id,
        ranked.map(({ id }) => id),
      ),
    );
  return {
    hits: ranked.flatMap(({ id, score }) =>
      rows.filter((row) => row.id === id).map((memory) => ({ memory, score })),
    ),
  };
}
