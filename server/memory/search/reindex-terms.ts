import { desc, eq, lte, sql } from "drizzle-orm";
import { memories, searchIndex } from "../../../db/schema/index.ts";
import { pause } from "../../alarm.ts";
import { logFailure } from "../../log-failure.ts";
import type { Services } from "../../services.ts";
import { MEMORY_COLUMNS } from "../store-memories.ts";
import { indexTerms, RECIPE } from "./index-terms.ts";

const BATCH = 50;
const RETRY_MS = 60_000;

/** Stemmers differ between versions of Postgres, and word breaks between versions of ICU. */
const STEMMER = sql`concat_ws(' ', ${`${RECIPE} ICU ${process.versions.icu?.split(".")[0]}`}::text,
  current_setting('server_version_num')::int / 10000, to_tsvector('russian', 'organization университетами'))`;

async function reindexBatch({ db }: Services) {
  return db.transaction(async (tx) => {
    const [{ upTo = null } = {}] = await tx
      .select({ upTo: searchIndex.staleUpTo })
      .from(searchIndex)
      .for("no key update");
    if (upTo === null) return false;
    const stale = await tx
      .select(MEMORY_COLUMNS)
      .from(memories)
      .where(lte(memories.seq, upTo))
      .orderBy(desc(memories.seq))
      .limit(BATCH)
      .for("no key update");
    for (const memory of stale)
      await tx.update(memories).set(indexTerms(memory)).where(eq(memories.id, memory.id));
    const last = stale.at(-1);
    await tx.update(searchIndex).set({ staleUpTo: last ? last.seq - 1 : null });
    return true;
  });
}

/** After an upgrade or a move to another database, makes the terms again, newest first, while search carries on. */
export async function reindexTerms(services: Services, shutdown: AbortSignal) {
  while (!shutdown.aborted) {
    try {
      await services.db.execute(sql`
        update search_index set stemmer = ${STEMMER}, stale_up_to = (select max(seq) from memories)
        where stemmer is distinct from ${STEMMER}`);
      while (!shutdown.aborted && (await reindexBatch(services)));
      return;
    } catch (error) {
      logFailure(services.log, "Indexing memories", error);
      await pause(RETRY_MS, shutdown);
    }
  }
}
