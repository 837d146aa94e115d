import type { InlineKeyboardMarkup, Message } from "grammy/types";
import { type LostSend, PlatformError } from "../../server/runs/platform.ts";
import { NOT_MODIFIED, refusalIn, unlessItSays } from "./errors.ts";
import { isSupergroup, messageIdOf, messageNumber, parseChannelId, placeOf } from "./ids.ts";
import type { Link } from "./link.ts";
import { asPlainText, toEntities } from "./markdown/to-entities.ts";
import { keyboardOf } from "./send-message.ts";

const MAX_LOOKS = 100;
/** A supergroup's numbers have gaps only where a message was deleted. Elsewhere other chats' messages lie between. */
const MAX_GAP = { supergroup: 8, other: 25 };
const MARKER: InlineKeyboardMarkup = { inline_keyboard: [[{ text: "…", callback_data: "look" }]] };

const bare = (text: string) => text.replace(/[\s@＠]+/g, "");

/**
 * A bot can read no history, and a send takes no idempotency key. But messages are numbered in order, only its own
 * can be edited, and an edit answers with the whole message. So each number after the last known one is given a
 * button for a moment, which notifies nobody and leaves its text alone.
 */
export function findLostSend(link: Link, send: LostSend, signal: AbortSignal) {
  const { api } = link;
  const { chatId, topicId } = parseChannelId(send.channelId);
  const texts = [toEntities(send.text, []), asPlainText(send.text)].map(({ text }) => bare(text));
  const isIt = (message: Message) =>
    placeOf(message).topicId === topicId && texts.includes(bare(message.text ?? message.caption ?? ""));

  async function look(chat_id: number, message_id: number) {
    const put = (reply_markup: InlineKeyboardMarkup) =>
      api.call("editMessageReplyMarkup", { chat_id, message_id, reply_markup }, signal);
    try {
      // It is there already if a crash cut the last look short.
      await put(MARKER).catch(unlessItSays(NOT_MODIFIED));
      const message = await put(keyboardOf());
      if (message === true || !isIt(message)) return "other";
      if (send.buttons?.length) await put(keyboardOf(send.buttons));
      return "found";
    } catch (error) {
      if (!(error instanceof PlatformError) || error.retryable || refusalIn(error)?.movedTo) throw error;
      return error.refused === "edit" ? "other" : "none";
    }
  }

  return link.about(chatId, async (current) => {
    const known = send.afterIds.flatMap((id) => messageNumber(api.botId, current, id) ?? []);
    if (known.length === 0) return undefined;
    const first = Math.max(...known) + 1;
    const maxGap = isSupergroup(current) ? MAX_GAP.supergroup : MAX_GAP.other;
    for (let number = first, gap = 0; gap < maxGap && number < first + MAX_LOOKS; number++) {
      const id = messageIdOf(api.botId, current, number);
      const outcome = (await send.isAccountedFor(id)) ? "other" : await look(current, number);
      if (outcome === "found") return link.saw({ chat: { id: current }, message_id: number });
      gap = outcome === "none" ? gap + 1 : 0;
    }
    return undefined;
  });
}
