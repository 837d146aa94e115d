import { and, eq, type SQL, sql } from "drizzle-orm";
import { memories } from "../../../db/schema/index.ts";
import type { Memory } from "../memory.ts";

/** What a model calls a fact. It comes from the id, so it is the same in every prompt and needs no table. */
export const handleOf = ({ id }: Pick<Memory, "id">) => `fact_${id.slice(0, 6)}`;

/** A memory's text as a model is shown it: a fact after its handle, and anything else as it is. */
export const withHandle = (memory: Pick<Memory, "id" | "kind" | "text">) =>
  memory.kind === "fact" ? `[${handleOf(memory)}] ${memory.text}` : memory.text;

export const withoutHandles = (text: string) => text.replace(/\[?\bfact_[0-9a-f]{6}\b\]?\s*/gi, "");

/** The way back, as a condition on `memories`. Use it with `withinReach`. */
export function hasHandle(handle: string): SQL {
  const digits = /^\W*(?:fact_)?([0-9a-f]{6})(?![0-9a-z])/i.exec(handle)?.[1]?.toLowerCase();
  if (!digits) return sql`false`;
  return sql`${and(eq(memories.kind, "fact"), sql`left(${memories.id}::text, 6) = ${digits}`)}`;
}
