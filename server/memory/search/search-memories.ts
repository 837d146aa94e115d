import type { SQL } from "drizzle-orm";
import type { Services } from "../../services.ts";
import type { Reach } from "../audience/reach.ts";
import type { Memory } from "../memory.ts";

export interface Search {
  reach: Reach;
  query: string;
  limit: number;
  /** A further condition on `memories`, applied in the query. */
  where?: SQL;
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

export async function searchMemories(_services: Services, _search: Search): Promise<Found> {
  return { hits: [] };
}
