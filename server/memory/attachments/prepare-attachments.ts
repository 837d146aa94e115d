import type { Recalled } from "../../context/input.ts";
import type { Message } from "../../conversations/conversation.ts";
import { sourcesOf } from "../../conversations/source-columns.ts";
import type { Preparing } from "../../runs/preparing.ts";
import type { Document } from "../documents/document.ts";
import { spokenText } from "../journal/spoken-text.ts";
import { MAX_ATTACHMENTS } from "./attachment-schema.ts";
import { awaitAttachments, whyUnread } from "./await-attachments.ts";
import { excerptParts, recordParts } from "./excerpt-parts.ts";
import { loadParts, matchingParts } from "./load-parts.ts";
import { NOT_PLAYED, readableFiles } from "./note-attachments.ts";

const MOST_TOKENS = 4000;
/** How many messages later a file is still what the talk is about. */
const FOLLOW_UP = 6;

/** The message being answered, the one that it replies to, and what its author sent right before it. */
export function messagesInHand(history: readonly Message[]) {
  const trigger = history.at(-1);
  const start = history.findLastIndex(({ personId }) => !personId || personId !== trigger?.personId);
  const own = history.slice(Math.min(start + 1, history.length - 1)).slice(-3);
  return [...new Set([...own.toReversed(), ...history.filter(({ id }) => id === trigger?.replyToId)])];
}

/** The text of the files in hand: whole if it fits, and otherwise the beginning and what bears on the message. */
export async function prepareAttachments(preparing: Preparing) {
  const { history, model, setting } = preparing;
  const inHand = messagesInHand(history).filter((message) => readableFiles(message).length > 0);
  const earlier = history
    .slice(-1 - FOLLOW_UP)
    .filter((message) => message.personId === setting.trigger.personId && readableFiles(message).length > 0);
  const isNew = inHand.length > 0;
  const read = await awaitAttachments(preparing, isNew ? inHand : earlier.slice(-1));
  const files = read.filter((file) => isNew || whyUnread(file) === undefined).slice(0, MAX_ATTACHMENTS);

  let room = Math.min(MOST_TOKENS, model.contextWindow / 4) / (isNew ? 1 : 2);
  let left = files.length;
  const shown = new Map<Document, string>();
  // The short ones go first, and leave what they do not need to the long ones.
  for (const file of files.toSorted((a, b) => a.parts - b.parts)) {
    const { text, tokens } = await present(preparing, file, room / left--);
    shown.set(file, text);
    room -= tokens;
  }
  const attached = files.map(
    (file): Recalled => ({
      kind: "document",
      from: file.title,
      text: shown.get(file) ?? "",
      sources: sourcesOf(file),
    }),
  );
  // A clip is mostly sent for the people in the channel, and needs no notice.
  const unread = files
    .map((file) => ({ name: file.title, problem: whyUnread(file) }))
    .filter(({ problem }) => problem && problem !== NOT_PLAYED);
  return { attached, unread };
}

async function present(preparing: Preparing, file: Document, room: number) {
  const why = whyUnread(file);
  if (why !== undefined) {
    const problem = `The file “${file.title}” could not be read. ${why}`;
    preparing.tape.record({ type: "warning", data: { problem } }, sourcesOf(file));
    return {
      text: `(This attached file could not be read. ${why})`,
      tokens: 0,
    };
  }
  const all = await loadParts(preparing, file);
  let chosen = excerptParts(all, room);
  if (chosen.parts.length < all.length) {
    const matches = await matchingParts(preparing, file, all, spokenText(preparing.setting.trigger));
    chosen = excerptParts([...matches.slice(0, 1), ...all.slice(0, 1), ...matches, ...all], room);
  }
  await recordParts(preparing, "attachment", file, chosen.parts);
  const extent =
    chosen.parts.length < all.length ? `Only ${chosen.parts.length} of its ${all.length} parts follow.` : "";
  const heading = ["This file was attached above.", extent, file.problem].filter(Boolean).join(" ");
  return { text: `(${heading})\n${chosen.text}`, tokens: chosen.tokens };
}
