import { createHash } from "node:crypto";
import { and, eq, inArray, sql } from "drizzle-orm";
import type { Db, Tx } from "../../db/database.ts";
import { promptPieces, prompts } from "../../db/schema/index.ts";
import type { Budget, BuiltContext, ContextItem, Decision, Sources } from "../context/index.ts";
import { mergeSources } from "../context/item.ts";
import type { LoreVerdict } from "../context/lore/lore-types.ts";
import type { Run } from "../runs/run-state.ts";
import { type RequestField, splitRequest } from "./request-pieces.ts";

const MAX_VERDICTS = 150;

/** What is stored of a prompt beside its pieces. It holds no one's words. */
export interface PromptAccount {
  budget: Budget;
  decisions: Decision[];
  /** `omitted` counts the verdicts that there was no room for. */
  lore?: { verdicts: LoreVerdict[]; omitted?: number };
  url: string;
  adaptations: string[];
  /** Whether the model takes images, and the ids of those that went with the request. */
  images?: { vision: boolean; ids: string[] };
  fields: RequestField[];
  /** By the item's index. These move from run to run, so they are kept out of the pieces. */
  marks: Record<number, Pick<ContextItem, "cacheBoundary" | "trigger">>;
}

interface SentPrompt {
  items: ContextItem[];
  context: Pick<BuiltContext, "budget" | "decisions"> & Pick<PromptAccount, "lore">;
  /** By id. A model that sees no images has no map. */
  images?: ReadonlyMap<string, unknown>;
  request: { url: string; body: string; adaptations: string[] };
}

/** Keeps what the model saw. A piece that an earlier run of the conversation stored is only referred to. */
export async function storePrompt(db: Db, run: Run, { items, context, images, request }: SentPrompt) {
  const { fields, pieces } = splitRequest(request.body);
  const { budget, decisions } = context;
  const marks = Object.fromEntries(
    items.flatMap(({ cacheBoundary, trigger }, index) =>
      cacheBoundary || trigger ? [[index, { cacheBoundary, trigger }]] : [],
    ),
  );
  const { url, adaptations } = request;
  const account: PromptAccount = {
    budget,
    decisions,
    lore: keptVerdicts(context.lore?.verdicts ?? []),
    url,
    adaptations,
    images: { vision: images !== undefined, ids: [...(images?.keys() ?? [])] },
    fields,
    marks,
  };
  const sourcesOfWire = attributor(items, JSON.stringify(pieces));

  await db.transaction(async (tx) => {
    await lockPieces(tx, run.conversationId);
    const ids = await storePieces(tx, run.conversationId, [
      ...items.map((item) => ({
        value: { ...item, cacheBoundary: false, trigger: undefined },
        sources: () => item.sources,
      })),
      ...pieces.map((value) => ({ value, sources: () => sourcesOfWire(value) })),
    ]);
    const row = { itemIds: ids.slice(0, items.length), requestIds: ids.slice(items.length), account };
    await tx
      .insert(prompts)
      .values({ ...row, runId: run.id, conversationId: run.conversationId })
      .onConflictDoUpdate({ target: prompts.runId, set: row });
  });
}

/** Entries that were held back get half of the room if they need it, since the prompt shows nothing of them. */
function keptVerdicts(all: LoreVerdict[]): PromptAccount["lore"] {
  if (all.length === 0) return undefined;
  const fired = all.filter(({ key }) => key !== null);
  const held = all
    .filter(({ key }) => key === null)
    .slice(0, Math.max(MAX_VERDICTS / 2, MAX_VERDICTS - fired.length));
  const verdicts = [...fired.slice(0, MAX_VERDICTS - held.length), ...held];
  return { verdicts, omitted: all.length - verdicts.length };
}

/** Keeps expiry from removing a piece that a new prompt is about to refer to. */
export async function lockPieces(tx: Tx, conversationId: string) {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${conversationId}, 1))`);
}

async function storePieces(
  tx: Tx,
  conversationId: string,
  pieces: { value: unknown; sources: () => Sources }[],
) {
  const hashed = pieces.map((piece) => ({
    ...piece,
    hash: createHash("sha256").update(JSON.stringify(piece.value)).digest().subarray(0, 16),
  }));
  const columns = { id: promptPieces.id, hash: promptPieces.hash };
  const stored = await tx
    .select(columns)
    .from(promptPieces)
    .where(
      and(
        eq(promptPieces.conversationId, conversationId),
        inArray(
          promptPieces.hash,
          hashed.map(({ hash }) => hash),
        ),
      ),
    );

  const missing = new Map(hashed.map((piece) => [piece.hash.toString("hex"), piece]));
  for (const { hash } of stored) missing.delete(hash.toString("hex"));
  const rows = [...missing.values()].map(({ value, hash, sources }) => {
    const { messageIds, personIds } = sources();
    return {
      conversationId,
      hash,
      body: { value },
      sourceMessageIds: messageIds,
      sourcePersonIds: personIds,
    };
  });
  if (rows.length > 0) stored.push(...(await tx.insert(promptPieces).values(rows).returning(columns)));

  const ids = new Map(stored.map(({ id, hash }) => [hash.toString("hex"), id]));
  return hashed.flatMap(({ hash }) => ids.get(hash.toString("hex")) ?? []);
}

/**
 * A provider's message may merge several items, so its sources are those of the items whose text it holds. An
 * item whose text cannot be found anywhere was rewritten on the way, and counts as a source of every piece.
 */
function attributor(items: ContextItem[], wholeRequest: string) {
  const sourced = items
    .filter(({ sources }) => sources.messageIds.length + sources.personIds.length > 0)
    .map(({ text, sources }) => {
      const quoted = JSON.stringify(text.trim()).slice(1, -1);
      return { sources, quoted: wholeRequest.includes(quoted) ? quoted : "" };
    });
  return (piece: unknown) => {
    const json = JSON.stringify(piece);
    return mergeSources(sourced.filter(({ quoted }) => json.includes(quoted)).map(({ sources }) => sources));
  };
}
