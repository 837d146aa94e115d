import { and, asc, eq, type SQL } from "drizzle-orm";
import { memories } from "../../../db/schema/index.ts";
import type { Preparing } from "../../runs/preparing.ts";
import { withinReach } from "../audience/reach.ts";
import { searchMemories } from "../search/search-memories.ts";
import { MEMORY_COLUMNS } from "../store-memories.ts";
import { asRecalled, type Retrieved } from "./as-recalled.ts";
import { chooseRecall } from "./choose-recall.ts";
import { recallerOf, recallScope } from "./recall-scope.ts";
import { recordRecall } from "./record-recall.ts";

/** What somebody asks for by name needs only to bear on the query at all. */
export const ASKED_FOR = { count: 4, minScore: 0.2 };
const CHUNKS = 6;

/** What the trigger asked for by query or id. An id that is out of reach is treated as one that does not exist. */
export async function explicitRecall(preparing: Preparing) {
  const { services, setting, signal } = preparing;
  const { db } = services;
  const { reach, trigger, cascade } = setting;
  if (!trigger.extras.recall) return [];
  if (!cascade.values.memory) {
    await recordRecall(preparing, "explicit", [], "Memory is off here.");
    return [];
  }
  const { queries = [], memoryIds = [], attachmentIds = [] } = trigger.extras.recall;
  const recaller = recallerOf(setting);
  const scope = recallScope(recaller);
  const load = async (which: SQL, limit: number): Promise<Retrieved[]> => {
    const allowed = and(withinReach(reach, memories), scope, eq(memories.status, "active"), which);
    const rows = await db
      .select(MEMORY_COLUMNS)
      .from(memories)
      .where(allowed)
      .orderBy(asc(memories.seq))
      .limit(limit);
    return rows.map((memory) => ({ memory }));
  };

  /** A short file whole. Of a long one, the parts that bear on the message, and then its beginning. */
  async function attachment(id: string) {
    const ofIt = eq(memories.documentId, id);
    const first = await load(ofIt, CHUNKS + 1);
    if (first.length <= CHUNKS) return first;
    const search = { reach, query: trigger.content, limit: CHUNKS - 1, where: and(scope, ofIt), signal };
    return eachOnce([...(await searchMemories(services, search)).hits, ...first])
      .slice(0, CHUNKS)
      .toSorted((a, b) => a.memory.seq - b.memory.seq);
  }
  const matches = async (query: string) =>
    (
      await chooseRecall(services, { ...recaller, reach, queries: [query], limits: ASKED_FOR, signal })
    ).chosen.filter(({ memory }) => memory.messageId !== trigger.id);

  const answers = await Promise.all([
    ...memoryIds.map((id) => load(eq(memories.id, id), 1)),
    ...attachmentIds.map(attachment),
    ...queries.map(matches),
  ]);
  const added = await asRecalled(db, eachOnce(answers.flat()), [trigger.content, ...queries].join("\n"));
  const missed = answers.filter(({ length }) => length === 0).length;
  const note =
    missed > 0 ? `Nothing was found for ${missed} of the ${answers.length} things asked for.` : undefined;
  await recordRecall(preparing, "explicit", added, note);
  return added;
}

const eachOnce = (found: Retrieved[]) =>
  found.filter(({ memory }, index) => found.findIndex((one) => one.memory.id === memory.id) === index);
