import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, gt, isNull, ne, or, sql } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { anchoredStates, messages, type ReplyEffects } from "../../db/schema/index.ts";
import type { BuiltContext, Sources } from "../context/index.ts";
import type { LoreTimer } from "../context/lore/lore-types.ts";
import { type Conversation, isOffPlatform, type Message } from "../conversations/conversation.ts";
import { loadGlobals, saveGlobals } from "./global-variables.ts";
import type { Run } from "./run-state.ts";

// These are stored, so they never change.
export const VARIABLES = "variables";
const LORE_TIMERS = "lore-timers";

export type ReplyState = Awaited<ReturnType<typeof loadReplyState>>;

/** The macro variables and lore timers that earlier replies on this branch left. */
export async function loadReplyState(
  db: Queryable,
  { run, conversation }: { run: Pick<Run, "personaId" | "replacesId">; conversation: Conversation },
) {
  const { id, platform, activeLeafId, resetAt } = conversation;
  const onBranch = sql`${anchoredStates.messageId} in (
    with recursive branch as (
      select id, parent_id from ${messages} where id = ${activeLeafId}
      union all
      select parent.id, parent.parent_id from ${messages} parent join branch on parent.id = branch.parent_id
    ) select id from branch)`;
  const latest = (kind: string) =>
    db
      .select()
      .from(anchoredStates)
      .where(
        and(
          eq(anchoredStates.conversationId, id),
          eq(anchoredStates.kind, kind),
          or(isNull(anchoredStates.personaId), eq(anchoredStates.personaId, run.personaId)),
          isOffPlatform(platform) ? onBranch : undefined,
          run.replacesId ? ne(anchoredStates.messageId, run.replacesId) : undefined,
          resetAt ? gt(anchoredStates.createdAt, resetAt) : undefined,
        ),
      )
      .orderBy(desc(anchoredStates.seq))
      .limit(1);
  const rows = await latest(VARIABLES).unionAll(latest(LORE_TIMERS));
  const variables = rows.find(({ kind }) => kind === VARIABLES);
  // Each kind is written with its own shape, here and where a chat is opened or imported.
  return {
    variables: {
      local: (variables?.value ?? {}) as Record<string, string>,
      global: await loadGlobals(db, conversation),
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
