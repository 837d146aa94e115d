import { z } from "zod";
import { requireRole } from "../../accounts/actor.ts";
import type { Caller } from "../../services.ts";
import { findSpace } from "../../spaces/find-space.ts";
import { textUpTo } from "../../text.ts";
import { reachOfActor } from "../audience/reach.ts";
import { embedSpace } from "../embeddings/embed-space.ts";
import { searchMemories } from "../search/search-memories.ts";

const MAX_LIMIT = 1000;

export const serverSearchSchema = z.object({
  spaceId: z.uuid(),
  query: textUpTo(32_000),
  limit: z.int().min(1).max(MAX_LIMIT),
});

type Waiting = Caller & { signal: AbortSignal };

/** The search that replies use, with no minimum score, over all that is not private. */
export async function searchServer(
  caller: Waiting,
  { spaceId, query, limit }: z.infer<typeof serverSearchSchema>,
) {
  requireRole(caller.actor, spaceId, "admin");
  const reach = { ...(await reachOfActor(caller, spaceId)), personId: null };
  const { hits, textOnly } = await searchMemories(caller, {
    reach,
    query,
    limit,
    patient: true,
    signal: caller.signal,
  });
  return {
    hits: hits.map(({ memory: { id, kind, importedId, text }, score }) => ({
      id: (kind === "journal" && importedId) || id,
      text,
      score,
    })),
    textOnly,
  };
}

const TURN_MS = 2000;

/** Embeds for a short while and reports how far it came, so that no request outlasts a proxy's patience. */
export async function indexServer(caller: Waiting, { spaceId }: { spaceId: string }) {
  requireRole(caller.actor, spaceId, "admin");
  await findSpace(caller.db, spaceId);
  const turn = new AbortController();
  const until = Date.now() + TURN_MS;
  let left: number | undefined;
  function onProgress(done: number, total: number) {
    const advanced = left !== undefined;
    left = total - done;
    if (advanced && left > 0 && Date.now() > until) turn.abort();
  }
  try {
    const { textOnly } = await embedSpace(caller, spaceId, {
      signal: AbortSignal.any([caller.signal, turn.signal]),
      onProgress,
    });
    if (!turn.signal.aborted) return { left: 0, textOnly };
  } catch (error) {
    if (!turn.signal.aborted) throw error;
  }
  return { left: left ?? 0, textOnly: undefined };
}
