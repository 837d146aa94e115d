import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, gt, isNull, ne, or, type SQL } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { anchoredStates, type ReplyEffects } from "../../db/schema/index.ts";
import { type Slots, statement } from "../../db/statement.ts";
import type { BuiltContext, Sources } from "../context/index.ts";
import type { LoreTimer } from "../context/lore/lore-types.ts";
import type { Conversation, Message } from "../conversations/conversation.ts";
import { onBranch } from "../conversations/on-branch.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { loadGlobals, saveGlobals } from "./global-variables.ts";
import type { Run } from "./run-state.ts";

// These are stored, so they never change.
export const VARIABLES = "variables";
const LORE_TIMERS = "lore-timers";

export type ReplyState = Awaited<ReturnType<typeof loadReplyState>>;

type Whose = Pick<Conversation, "id" | "resetAt"> & Pick<Run, "personaId" | "replacesId"> & { branch?: SQL };

const selectLatest = statement((db, { id, resetAt, personaId, replacesId, branch }: Slots<Whose>) => {
  const latest = (kind: string) =>
    db
      .select()
      .from(anchoredStates)
      .where(
        and(
          eq(anchoredStates.conversationId, id),
          eq(anchoredStates.kind, kind),
          or(isNull(anchoredStates.personaId), eq(anchoredStates.personaId, personaId)),
          branch,
          replacesId ? ne(anchoredStates.messageId, replacesId) : undefined,
          resetAt ? gt(anchoredStates.createdAt, resetAt) : undefined,
        ),
      )
      .orderBy(desc(anchoredStates.seq))
      .limit(1);
  return latest(VARIABLES).unionAll(latest(LORE_TIMERS));
});

/** The macro variables and lore timers that earlier replies on this branch left. */
export async function loadReplyState(
  db: Queryable,
  {
    run,
    conversation,
    cascade,
  }: { run: Pick<Run, "personaId" | "replacesId">; conversation: Conversation; cascade?: Cascade },
) {
  const { id, resetAt } = conversation;
  const { personaId, replacesId } = run;
  const branch = onBranch(anchoredStates.messageId, conversation);
  const [rows, global] = await Promise.all([
    selectLatest(db, { id, resetAt, personaId, replacesId, branch }),
    loadGlobals(db, conversation, cascade),
  ]);
  const variables = rows.find(({ kind }) => kind === VARIABLES);
  // Each kind is written with its own shape, here and where a chat is opened or imported.
  return {
    variables: {
      local: (variables?.value ?? {}) as Record<string, string>,
      global,
      sources: { messageIds: variables?.sourceMessageIds, personIds: variables?.sourcePersonIds },
    },
    loreTimers: (rows.find(({ kind }) => kind === LORE_TIMERS)?.value ?? []) as LoreTimer[],
  };
}

/** Only what a build changed, so that most replies store nothing. */
export function effectsOf(
  before: ReplyState,
  { variables, variableSources, lore }: Pick<BuiltContext, "variables" | "variableSources" | "lore">,
): ReplyEffects {
  const was = new Map(Object.entries(before.variables.global));
  const is = new Map(Object.entries(variables.global));
  const globals = [...new Set([...was.keys(), ...is.keys()])]
    .filter((name) => was.get(name) !== is.get(name))
    .map((name) => [name, is.get(name) ?? null]);
  const changed = !isDeepStrictEqual({ ...before.variables.local }, { ...variables.local });
  return {
    ...(changed && { variables: variables.local, variableSources }),
    ...(globals.length > 0 && { globals: Object.fromEntries(globals), variableSources }),
    ...(!isDeepStrictEqual(before.loreTimers, lore.timers) && { loreTimers: lore.timers }),
  };
}

/** Variables belong to the conversation, and timers to the persona whose books were scanned. */
export async function applyEffects(
  tx: Tx,
  conversation: Conversation,
  reply: Message,
  effects: ReplyEffects,
) {
  if (reply.hidden) return;
  const anchor = (kind: string, value: unknown, personaId: string | null, sources?: Sources) =>
    tx.insert(anchoredStates).values({
      conversationId: conversation.id,
      messageId: reply.id,
      kind,
      value,
      personaId,
      sourceMessageIds: sources?.messageIds,
      sourcePersonIds: sources?.personIds,
    });
  if (effects.variables) await anchor(VARIABLES, effects.variables, null, effects.variableSources);
  if (effects.loreTimers) await anchor(LORE_TIMERS, effects.loreTimers, reply.personaId);
  if (effects.globals)
    await saveGlobals(tx, conversation, effects.globals, effects.variableSources?.personIds);
}
