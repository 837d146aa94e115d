import { and, eq, inArray } from "drizzle-orm";
import { notes, personas } from "../../../db/schema/index.ts";
import { hasRole } from "../../accounts/actor.ts";
import { messagesToLoad } from "../../context/index.ts";
import { found } from "../../errors.ts";
import { avatarUrl } from "../../files/avatars.ts";
import type { Caller } from "../../services.ts";
import { newestNote } from "../notes/load-notes.ts";
import { usableNote } from "../notes/usable-note.ts";
import { loadMaterial } from "./load-material.ts";
import { type Summary, wantsSummaries } from "./load-standing.ts";
import { type OpenConversation, openConversation } from "./open-conversation.ts";
import { whereItStands } from "./where-it-stands.ts";

/** A persona's note as its next reply will get it, if the viewer may see all that it drew on. */
export const visibleNote = async ({ db }: Caller, open: OpenConversation, personaId: string) =>
  (
    await newestNote(
      db,
      open.conversation,
      open.reach,
      and(eq(notes.personaId, personaId), usableNote(open.viewer)),
    )
  )[0]?.note;

/** What the personas keep of one conversation: their notes, its summary, and the summaries to come. */
export async function readConversation(caller: Caller, { id }: { id: string }) {
  const { db, actor } = caller;
  const open = await openConversation(caller, id);
  const { values } = open.cascade;
  const writerIds = db.select({ id: notes.personaId }).from(notes).where(eq(notes.conversationId, id));
  const kept = [];
  for (const persona of await db
    .select()
    .from(personas)
    .where(inArray(personas.id, writerIds))
    .orderBy(personas.name)) {
    const note = await visibleNote(caller, open, persona.id);
    if (!note) continue;
    const { version, edited, createdAt } = note;
    const face = { name: persona.name, avatarUrl: avatarUrl(persona.avatarId) };
    kept.push({ id: note.id, text: note.text ?? "", version, edited, createdAt, persona: face });
  }

  const { current, later, nextAnchor, start } = await whereItStands(caller, open);
  // A provider's own words can name its address and its account.
  const isAdmin = hasRole(actor, open.conversation.spaceId, "admin");
  const view = ({ id, state, text, messageCount, edited, version, createdAt, problem, until }: Summary) =>
    ({
      ...{ id, state, messageCount, edited, version, createdAt },
      text: text ?? "",
      problem: problem && (isAdmin ? problem : "The model could not write it. An admin can see why."),
      place:
        id === current?.id
          ? "in use"
          : until === current?.until
            ? "replacement"
            : until <= start
              ? "overdue"
              : "ahead",
    }) as const;
  return {
    memoryIsOn: values.memory,
    summariesAreOn: wantsSummaries(open.cascade),
    /** How many messages a prompt holds at most. */
    historyHolds: messagesToLoad(values.historySize),
    notes: kept,
    summaries: [...(current ? [current] : []), ...later].map(view),
    /** The next summary can be previewed and written now. */
    canSummarise: nextAnchor !== undefined,
  };
}

export async function findSummary(caller: Caller, open: OpenConversation, summaryId: string) {
  const { current, later } = await whereItStands(caller, open);
  return found(
    [...(current ? [current] : []), ...later].filter(({ id }) => id === summaryId),
    "summary",
  );
}

/** The messages that a summary is made from. Without `summaryId`, those that the plan would pick next. */
export async function previewSummary(caller: Caller, { id, summaryId }: { id: string; summaryId?: string }) {
  const { db } = caller;
  const open = await openConversation(caller, id);
  const anchorId = summaryId
    ? (await findSummary(caller, open, summaryId)).messageId
    : (await whereItStands(caller, open)).nextAnchor?.id;
  const { base, lines = [] } = anchorId ? await loadMaterial(db, open, anchorId) : {};
  return {
    /** How many messages the summary before it stands for. */
    earlier: base?.messageCount ?? 0,
    messages: lines.map(({ id, speaker, text, pinned }) => ({ id, speaker, text, pinned })),
  };
}
