import { and, eq, inArray, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { memories, memoryChanges } from "../../../db/schema/index.ts";
import type { Services } from "../../services.ts";
import type { Reach } from "../audience/reach.ts";
import { type Hit, searchMemories } from "../search/search-memories.ts";
import { type Recaller, recallScope } from "./recall-scope.ts";

/** Beyond those that are wanted, since some matches turn out to add nothing. */
const SPARE = 10;

export interface Recall extends Recaller {
  reach: Reach;
  /** Each is searched for by itself, and a memory keeps its best score. */
  queries: string[];
  /** Whom "I" and "my" stand for. */
  askerId?: string | null;
  /** A further condition on `memories`. */
  where?: SQL;
  /** In place of the settings. The score is from 0 to 1. */
  limits?: { count: number; minScore: number };
  signal?: AbortSignal;
}

/** `repeat` says nothing new. `overruled` is a message from which a fact was taken that has since been changed. */
export type Verdict = "recalled" | "low_score" | "over_count" | "repeat" | "overruled";

export interface Candidate extends Hit {
  verdict: Verdict;
}

/** The best matches, best first, each with what becomes of it. Replies and try-outs both come through here. */
export async function chooseRecall(services: Services, recall: Recall) {
  const { reach, queries, askerId, cascade, signal } = recall;
  const { recallCount, recallMinScore } = cascade.values;
  const { count, minScore } = recall.limits ?? { count: recallCount, minScore: recallMinScore / 100 };
  const where = and(recallScope(recall), recall.where);
  const found = await Promise.all(
    queries.map((query) =>
      searchMemories(services, { reach, query, askerId, limit: count + SPARE, where, signal }),
    ),
  );
  const ranked = found.flatMap(({ hits }) => hits).toSorted((a, b) => b.score - a.score);
  const hits = ranked.filter(
    ({ memory }, index) => ranked.findIndex((hit) => hit.memory.id === memory.id) === index,
  );

  const overruled = await overruledMessages(services.db, hits);
  const said = new Set<string>();
  const asked = new Set(queries.map(gist));
  let room = count;
  function judge({ memory, score }: Hit): Verdict {
    const isMessage = memory.kind === "journal";
    const saying = `${memory.aboutId ?? memory.authorId}:${gist(memory.text)}`;
    if (isMessage && memory.messageId && overruled.has(memory.messageId)) return "overruled";
    if (score < minScore) return "low_score";
    // The same question, asked before, matches best of all and answers nothing.
    if (said.has(saying) || (isMessage && isQuestion(memory.text) && asked.has(gist(memory.text))))
      return "repeat";
    said.add(saying);
    return room-- > 0 ? "recalled" : "over_count";
  }

  const candidates = hits.map((hit): Candidate => ({ ...hit, verdict: judge(hit) }));
  return {
    candidates,
    chosen: candidates.filter(({ verdict }) => verdict === "recalled"),
    textOnly: found.find(({ textOnly }) => textOnly)?.textOnly,
  };
}

const gist = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
const isQuestion = (text: string) => /[?？]/.test(text);

/** A correction would not hold if the message behind the old fact were recalled beside it. */
export async function overruledMessages(db: Queryable, hits: Pick<Hit, "memory">[]) {
  const ids = hits.flatMap(({ memory }) => (memory.kind === "journal" && memory.messageId) || []);
  if (ids.length === 0) return new Set<string | null>();
  const firstText = db
    .select({ text: sql`${memoryChanges.after}->>'text'` })
    .from(memoryChanges)
    .where(and(eq(memoryChanges.memoryId, memories.id), isNull(memoryChanges.before)))
    .limit(1);
  const changed = or(inArray(memories.status, ["superseded", "deleted"]), ne(memories.text, firstText));
  const facts = await db
    .select({ messageId: memories.messageId })
    .from(memories)
    .where(and(eq(memories.kind, "fact"), inArray(memories.messageId, ids), changed));
  return new Set(facts.map(({ messageId }) => messageId));
}
