import { and, eq, gt, inArray, ne, or, sql } from "drizzle-orm";
import { conversations, memories, memoryUses, messages, notes, tapeEntries } from "../../db/schema/index.ts";
import type { ContextItem } from "../context/index.ts";
import { among, reachOfActor, withinReach } from "../memory/audience/reach.ts";
import { usableNote } from "../memory/notes/usable-note.ts";
import type { Run } from "../runs/run-state.ts";
import type { TapeEntry } from "../runs/tape.ts";
import type { Caller } from "../services.ts";
import { withholdStory } from "../stories/withhold-story.ts";
import type { loadPrompt } from "./load-prompt.ts";

const WITHHELD = "(withheld: it comes from a place that you cannot read)";

/** What a model made of its whole prompt, and so may quote any of it. */
const MAY_QUOTE: TapeEntry["type"][] = ["reasoning", "tool", "draft", "warning"];

/** The blocks that hold memories or references. A document has no message by which to tell which one it is in. */
const HOLDS_MEMORIES = /MEMOR|RECALL|REFERENCE|PARTICIPANTS|NEWCOMERS/;

type Prompt = Awaited<ReturnType<typeof loadPrompt>>;

/** A run's tape and prompt, without what it recalled from places that this viewer cannot read now. */
export async function withholdUnreadable(caller: Caller, run: Run, whole: TapeEntry[], sent: Prompt) {
  const { tape, prompt } = withholdStory(caller, run, { tape: whole, prompt: sent });
  // The owner may open every conversation.
  const closed = caller.actor.isOwner ? undefined : await findClosed(caller, run);
  if (!closed) return { tape, prompt };
  const isClosed = ({ sources, tag, toolCalls }: ContextItem) =>
    Boolean(toolCalls?.length) ||
    sources.messageIds.some((id) => closed.ids.has(id)) ||
    (closed.untraced && HOLDS_MEMORIES.test(tag));

  return {
    tape: tape.map((entry): TapeEntry => {
      if (entry.type === "tool") return { ...entry, data: { ...entry.data, input: "{}", output: WITHHELD } };
      if (entry.type === "reasoning") return { ...entry, data: { text: "" } };
      if (entry.type !== "recall")
        return MAY_QUOTE.includes(entry.type) ? { ...entry, type: "redacted", data: null } : entry;
      // A memory that has since expired no longer tells where it came from.
      const items = entry.data.items.map((item) =>
        closed.ids.has(item.id ?? "") || (closed.entries.has(entry.seq) && !closed.open.has(item.id ?? ""))
          ? { kind: item.kind, text: WITHHELD }
          : item,
      );
      return { ...entry, data: { ...entry.data, items } };
    }),
    prompt: prompt && {
      ...prompt,
      items: prompt.items.map((item) =>
        isClosed(item)
          ? {
              ...item,
              text: WITHHELD,
              toolCalls: undefined,
              media: undefined,
              sources: { messageIds: [], personIds: [] },
            }
          : item,
      ),
      body: { withheld: "The request holds text from a place that you cannot read." },
    },
  };
}

/** The ids of the messages, notes and memories behind a run that are out of the viewer's reach, if there are any. */
async function findClosed(caller: Caller, run: Run) {
  const { db, actor } = caller;
  const reach = await reachOfActor(caller, run.spaceId);
  const entries = await db
    .select({ seq: tapeEntries.seq, ids: tapeEntries.sourceMessageIds })
    .from(tapeEntries)
    .where(eq(tapeEntries.runId, run.id));
  const named = [...new Set(entries.flatMap(({ ids }) => ids))];

  const used = await db
    .select({
      id: memories.id,
      from: memories.sourceMessageIds,
      isOpen: sql<boolean>`${withinReach(reach, memories)} is true`,
    })
    .from(memories)
    .where(
      inArray(
        memories.id,
        db.select({ id: memoryUses.memoryId }).from(memoryUses).where(eq(memoryUses.runId, run.id)),
      ),
    );
  const readable = or(
    eq(conversations.personId, actor.personId),
    among(conversations.channelId, reach.channelIds),
  );
  const elsewhere = await db
    .select({ id: messages.id })
    .from(messages)
    .innerJoin(conversations, eq(conversations.id, messages.conversationId))
    .where(
      and(among(messages.id, named), ne(conversations.id, run.conversationId), sql`${readable} is not true`),
    );
  const closedNotes = await db
    .select({ id: notes.id })
    .from(notes)
    .where(
      and(
        among(notes.id, named),
        or(ne(notes.conversationId, run.conversationId), gt(notes.originCount, 0)),
        sql`${usableNote(reach)} is not true`,
      ),
    );

  // A fact that its person has shared is open, although the message behind it is not.
  const vouchedFor = new Set(used.flatMap(({ from, isOpen }) => (isOpen ? from : [])));
  const shut = used.filter(({ isOpen }) => !isOpen);
  const ids = new Set([
    ...[...elsewhere, ...closedNotes].map(({ id }) => id).filter((id) => !vouchedFor.has(id)),
    ...shut.flatMap(({ id, from }) => [id, ...from]),
  ]);
  if (ids.size === 0) return undefined;
  return {
    ids,
    open: new Set([...used.map(({ id }) => id), ...named]),
    untraced: shut.some(({ from }) => from.length === 0),
    entries: new Set(entries.filter((entry) => entry.ids.some((id) => ids.has(id))).map(({ seq }) => seq)),
  };
}
