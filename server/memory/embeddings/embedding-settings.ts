import { eq, sql } from "drizzle-orm";
import { embeddingQueue, memoryTerms, searchIndex } from "../../../db/schema/index.ts";
import { requireOwner, requireRole } from "../../accounts/actor.ts";
import { TroupeError, unconflicted } from "../../errors.ts";
import { loadStanding } from "../../models/budgets/load-standing.ts";
import { findProvider } from "../../models/catalogue/load-catalogue.ts";
import { allLocalModels } from "../../processes/local-models.ts";
import type { Caller, Services } from "../../services.ts";
import type { EmbeddingChoice } from "./embedding-schema.ts";
import { type Embedder, loadEmbedder, loadSearchIndex, type SearchIndex } from "./load-embedder.ts";
import { measureModel } from "./measure-model.ts";

export type State = "off" | "failed" | "paused" | "starting" | "slow" | "indexing" | "ready";

const SLOW_FOR_MS = 10 * 60_000;
/** Fewer are the ordinary flow of talk. */
const BACKLOG = 20;

async function budgetInTheWay(services: Services, embedder: Embedder | null, spaceId: string | null) {
  return embedder?.paid ? (await loadStanding(services, { spaceId }, [embedder.paid])).blocked : null;
}

/** Replies are written by the workers, so it is their models that count, and of those one that is not ready. */
async function localState(services: Services) {
  const states = (await allLocalModels(services)).flatMap(({ roles, embedding }) =>
    embedding && roles.includes("worker") ? [embedding] : [],
  );
  return states.find(({ ready }) => !ready) ?? states[0];
}

async function stateOf(
  services: Services,
  index: SearchIndex,
  waiting: number,
  spaceId: string | null = null,
): Promise<State> {
  const embedder = await loadEmbedder(services, index);
  if (!embedder) return "off";
  const local = await localState(services);
  if (local?.downloaded && !local.ready && !local.failed) return "starting";
  if (await budgetInTheWay(services, embedder, spaceId)) return "paused";
  if (index.problem) return "failed";
  if (index.model !== embedder.key || local?.ready === false) return "starting";
  if (index.slowAt && Date.now() - index.slowAt.getTime() < SLOW_FOR_MS) return "slow";
  return waiting > BACKLOG ? "indexing" : "ready";
}

/** Whether search goes by meaning just now. The cause of a failure names addresses, so it is for the owner. */
export async function getSearchState(caller: Caller, { spaceId }: { spaceId: string }) {
  const { actor, db } = caller;
  requireRole(actor, spaceId, "moderator");
  // With embeddings off, every memory is in the queue.
  const some = await db
    .select({ id: embeddingQueue.memoryId })
    .from(embeddingQueue)
    .limit(BACKLOG + 1);
  const state = await stateOf(caller, await loadSearchIndex(caller), some.length, spaceId);
  return { state, canChange: actor.isOwner };
}

export async function getEmbeddings(caller: Caller) {
  requireOwner(caller.actor);
  const { db, config } = caller;
  const index = await loadSearchIndex(caller);
  const waiting = await db.$count(embeddingQueue);
  const [counted] = await db.execute<{ total: number }>(sql`
    select coalesce(sum((select sum(memories) from ${memoryTerms} where space_id = spaces.id and term = '')), 0)::int as total
    from spaces`);
  const { choice, providerId, providerModel, providerPrice, version, problem } = index;
  const embedder = await loadEmbedder(caller, index);
  return {
    choice,
    providerId,
    providerModel,
    providerPrice,
    /** What it is counted at, whoever gave the price. */
    price: embedder?.paid?.price?.input ?? null,
    version,
    lockedBy: config.embeddings ? "TROUPE_EMBEDDINGS" : null,
    state: await stateOf(caller, index, waiting),
    problem: (await budgetInTheWay(caller, embedder, null))?.message ?? problem,
    downloaded: (await localState(caller))?.downloaded ?? null,
    total: counted?.total ?? 0,
    waiting,
  };
}

/** A provider's model is tried first, so that a mistyped one costs nothing. */
export async function chooseEmbeddings(
  caller: Caller,
  input: EmbeddingChoice & { version: number },
  signal: AbortSignal,
) {
  requireOwner(caller.actor);
  const { db, config, events } = caller;
  if (config.embeddings)
    throw new TroupeError("conflict", "TROUPE_EMBEDDINGS sets this. Change it where Troupe is started.");
  const { version, ...chosen } = { providerId: null, providerModel: null, providerPrice: null, ...input };
  if (input.choice === "provider") {
    await findProvider(caller, input.providerId);
    const embedder = await loadEmbedder(caller, chosen);
    if (embedder) await measureModel(embedder, signal, true);
  }
  await db.transaction(async (tx) => {
    const changed = await tx
      .update(searchIndex)
      .set({ ...chosen, version: version + 1, problem: null, slowAt: null })
      .where(eq(searchIndex.version, version))
      .returning();
    unconflicted(changed, "the embeddings");
    await events.publish(tx, "embeddings");
  });
}

/** Does not wait for the next attempt after a failure. */
export async function retryEmbeddings({ actor, db, events }: Caller) {
  requireOwner(actor);
  await db.update(searchIndex).set({ slowAt: null });
  await events.publish(db, "embeddings");
}
