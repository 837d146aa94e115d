import type { InlineKeyboardMarkup, Message } from "grammy/types";
import type { Button, OutgoingPart } from "../../server/runs/platform.ts";
import type { Arguments } from "./api.ts";
import { refusalIn, says } from "./errors.ts";
import { messageNumber, parseChannelId } from "./ids.ts";
import type { Link } from "./link.ts";
import { asPlainText, type Formatted, toEntities } from "./markdown/to-entities.ts";

const MAX_PHOTO_BYTES = 10 * 1024 * 1024;
const BAD_FORMATTING = /entit|wrong http url|url_invalid|unsupported url|user not found/i;

type Sendable = Pick<OutgoingPart, "channelId" | "text" | "replyToId" | "file" | "buttons" | "interim"> &
  Partial<Pick<OutgoingPart, "mentionUserIds">>;

/** What makes a message one that only its receiver sees. */
export type Ephemeral = Pick<Arguments<"sendMessage">, "ephemeral_message_parameters" | "reply_parameters">;

/** A button to a row, as a phone has room for no more. */
export const keyboardOf = (buttons: Button[] = []): InlineKeyboardMarkup => ({
  inline_keyboard: buttons.map(({ id, label, tone }) => [
    { text: label, callback_data: id, ...(tone !== "plain" && { style: tone }) },
  ]),
});

/** Makes a request with a text's formatting, and once more without it if Telegram refuses that. */
export function withFormatting<Result>(
  { text, mentionUserIds = [] }: Pick<Sendable, "text" | "mentionUserIds">,
  request: (formatted: Formatted) => Promise<Result>,
) {
  const formatted = toEntities(text, mentionUserIds);
  return request(formatted).catch((error) => {
    if (formatted.entities.length === 0 || !says(error, BAD_FORMATTING)) throw error;
    return request(asPlainText(text));
  });
}

/** Resolves with Troupe's id for the message. */
export async function sendMessage(link: Link, part: Sendable, signal: AbortSignal, ephemeral?: Ephemeral) {
  const { api } = link;
  const { chatId, topicId } = parseChannelId(part.channelId);
  const { file, buttons } = part;

  function frame(chat_id: number) {
    // In a private chat a reply would only quote the message just above it.
    const message_id = chat_id < 0 ? messageNumber(api.botId, chat_id, part.replyToId) : undefined;
    return {
      chat_id,
      message_thread_id: topicId,
      reply_parameters: message_id ? { message_id, allow_sending_without_reply: true } : undefined,
      reply_markup: buttons?.length ? keyboardOf(buttons) : undefined,
      ...ephemeral,
    };
  }
  const write = (request: (framed: ReturnType<typeof frame>) => Promise<Message>) =>
    link.write({ chatId, interim: part.interim }, signal, (current) => request(frame(current)));

  const sent = await withFormatting(part, async ({ text, entities }) => {
    if (!file) return write((framed) => api.call("sendMessage", { ...framed, text, entities }, signal));
    const caption = text ? { caption: text, caption_entities: entities } : {};
    const upload = await api.upload(file);
    const asDocument = () =>
      write((framed) => api.call("sendDocument", { ...framed, ...caption, document: upload }, signal));
    if (file.mediaType === "image/gif")
      return write((framed) =>
        api.call("sendAnimation", { ...framed, ...caption, animation: upload }, signal),
      );
    if (!file.mediaType.startsWith("image/") || file.bytes.length > MAX_PHOTO_BYTES) return asDocument();
    // A photo may not be very long, wide or large, and a file may.
    return write((framed) => api.call("sendPhoto", { ...framed, ...caption, photo: upload }, signal)).catch(
      (error) => {
        if (refusalIn(error)?.status !== 400 || !says(error, /photo|image/i)) throw error;
        return asDocument();
      },
    );
  });
  return link.saw(sent);
}
