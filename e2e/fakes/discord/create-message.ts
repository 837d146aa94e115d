import { z } from "zod";
import type { FakeFile } from "./attachment.ts";
import type { FakeChannel } from "./channel.ts";
import { writableChannel } from "./channel-access.ts";
import { checkContent, messageForm, parseForm, snowflake } from "./form.ts";
import { FakeMessage } from "./message.ts";
import { invalidField, refusal } from "./refusal.ts";
import type { World } from "./world.ts";

const NONCE_LIFETIME_MS = 3 * 60_000;

const formSchema = messageForm.extend({
  nonce: z.union([z.string().max(25), z.int()]).optional(),
  enforce_nonce: z.boolean().optional(),
  sticker_ids: z.array(snowflake).max(3).default([]),
  message_reference: z
    .object({ message_id: snowflake, fail_if_not_exists: z.boolean().default(true) })
    .optional(),
});

type Form = z.infer<typeof formSchema>;

/** https://discord.com/developers/docs/resources/message#create-message */
export function createMessage(world: World, channelId: string, body: unknown, files: FakeFile[]): object {
  const channel = writableChannel(world, channelId);
  const form = parseForm(formSchema, body);
  const text = checkContent(form.content, files, form.sticker_ids.length > 0);
  if (files.length > 0 && !channel.botCan("attachFiles")) throw refusal("missingPermissions");
  const [sticker] = form.sticker_ids.map((id) => {
    const found = channel.server?.expressions.find((one) => one.kind === "sticker" && one.id === id);
    if (!found?.sendable) throw refusal("invalidSticker");
    return found.name;
  });

  const isRepeat = ({ nonce, sentAt }: FakeMessage) =>
    nonce !== undefined && nonce === form.nonce && Date.now() - sentAt.getTime() < NONCE_LIFETIME_MS;
  const original = form.enforce_nonce && world.posts.find(isRepeat);
  if (original) return original.payload(true);

  const message = new FakeMessage(world, channel, world.bot.id, text, {
    replyTo: findParent(channel, form.message_reference),
    allowedMentions: form.allowed_mentions,
    nonce: form.nonce,
    sticker,
    files,
  });
  message.buttons = form.components?.flatMap((row) => row.components) ?? [];
  world.posts.push(message);
  return message.payload(true);
}

/** An edit keeps nothing of the first `allowed_mentions`. */
export function editMessage(message: FakeMessage, body: unknown): object {
  const form = parseForm(messageForm, body);
  if (message.channel.archived) throw refusal("archivedThread");
  const text = checkContent(form.content, message.files, Boolean(message.sticker));
  if (form.components) message.buttons = form.components.flatMap((row) => row.components);
  if (form.attachments?.length === 0) message.files.length = 0;
  message.edit(text, form.allowed_mentions);
  return message.payload(true);
}

function findParent(channel: FakeChannel, reference: Form["message_reference"]): FakeMessage | undefined {
  if (!reference) return undefined;
  if (!channel.botCan("readHistory")) throw refusal("replyNeedsHistory");
  const parent = channel.messages.find((message) => message.id === reference.message_id);
  if (parent || !reference.fail_if_not_exists) return parent;
  throw invalidField("message_reference", "MESSAGE_REFERENCE_UNKNOWN_MESSAGE", "Unknown message");
}
