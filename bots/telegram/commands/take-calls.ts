import type { CallbackQuery, Message, UserFromGetMe } from "grammy/types";
import type { Inbox, Stored } from "../../../server/runs/inbox.ts";
import type { CommandCall, CommandResponder } from "../../../server/runs/platform-commands.ts";
import { excerpt } from "../../../server/text.ts";
import { channelIdOf, placeOf } from "../ids.ts";
import type { Link } from "../link.ts";
import { nameOf } from "../markdown/from-entities.ts";
import { toEntities } from "../markdown/to-entities.ts";
import { readMember } from "../members.ts";
import { sendMessage } from "../send-message.ts";
import { authorOf, sentAt } from "../translate-message.ts";
import { holdAnswers } from "./held-answers.ts";
import { readCommand } from "./read-command.ts";
import { createResponder, patiently } from "./responder.ts";

const LOOK_UP_MS = 5000;
const MAX_NOTICE = 190;

type Call = Omit<CommandCall, "author" | "spaceId" | "channelId"> & { author: { id: string; name: string } };

/** Hands commands and presses of buttons to the inbox, each once however often Telegram delivers it. */
export function takeCalls(link: Link, self: UserFromGetMe, inbox: Inbox, signal: AbortSignal) {
  const held = holdAnswers();

  async function managesGroup(spaceId: string, userId: string) {
    // Only its admins can write in a group's own name.
    if (userId === `chat${spaceId}`) return true;
    const patience = AbortSignal.any([signal, AbortSignal.timeout(LOOK_UP_MS)]);
    // Without an answer they count as a member.
    return (await readMember(link, spaceId, userId, patience).catch(() => null))?.managesSpace ?? false;
  }

  async function run(call: Call, where: Parameters<typeof placeOf>[0], responder: CommandResponder) {
    const spaceId = where.chat.type === "private" ? null : String(where.chat.id);
    const managesSpace = spaceId !== null && (await managesGroup(spaceId, call.author.id));
    const author = { ...call.author, roleIds: [], managesSpace };
    await inbox.command({ ...call, author, spaceId, channelId: channelIdOf(placeOf(where)) }, responder);
  }

  /** False if nothing was waiting for them. */
  async function handOver({ chat }: Message) {
    const answers = held.take(chat.id);
    for (const answer of answers)
      await patiently(signal, () => sendMessage(link, { ...answer, channelId: String(chat.id) }, signal));
    return answers.length > 0;
  }

  return {
    /** Undefined for a message that is no command of ours. */
    command(id: string, message: Message): Stored | undefined {
      const given = readCommand(message, self, inbox.commands);
      const author = authorOf(message, self);
      if (!given || author?.kind !== "person") return undefined;
      const { command, options, isStart } = given;
      const inGroup = message.chat.type !== "private";
      // An app sends this by itself when the bot is added to a group.
      if (isStart && inGroup) return Promise.resolve(true);

      const isOverheard = inGroup && !message.ephemeral_message_id;
      const call = { id, name: command.name, options, isOverheard, author, sentAt: sentAt(message) };
      const responder = createResponder({
        link,
        message,
        botName: self.username,
        isPrivate: command.private,
        held,
        signal,
      });
      async function answer() {
        if (isStart && (await handOver(message)) && command.name === "help") return;
        await run({ ...call, ...(isStart && { isFromUrl: true }) }, message, responder);
      }
      return inbox.once(id, () => void answer().catch((error) => inbox.skipped("command", error)));
    },

    press(id: string, { id: callback_query_id, from, message, data = "" }: CallbackQuery): Stored {
      if (!message) return Promise.resolve(true);
      async function tell(markdown: string, show_alert: boolean) {
        const text = excerpt(toEntities(markdown, []).text, MAX_NOTICE);
        await link.api.call("answerCallbackQuery", { callback_query_id, text, show_alert }, signal);
      }
      const responder: CommandResponder = {
        answer: (text) => tell(text, false).then(() => id),
        refuse: (text) => tell(text, true),
        attach: async (file) =>
          void (await sendMessage(link, { channelId: String(from.id), text: "", file }, signal)),
      };
      const author = { id: String(from.id), name: nameOf(from) };
      const call = { id, name: data, isButton: true, options: {}, author, sentAt: new Date() };
      return inbox.once(id, () => void run(call, message, responder));
    },
  };
}
