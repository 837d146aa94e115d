import { z } from "zod";
import type { FakeChannel } from "./channel.ts";
import { writableChannel } from "./channel-access.ts";
import { FakeMessage } from "./message.ts";
import { invalidField, refusal } from "./refusal.ts";
import type { World } from "./world.ts";

const NONCE_LIFETIME_MS = 3 * 60_000;

const snowflake = z.string().regex(/^\d{1,20}$/);

const formSchema = z.object({
  // Discord counts code points, not UTF-16 units.
  content: z
    .string()
    .refine((text) => [...text].length <= 2000, "Must be 2000 or fewer in length.")
    .nullish(),
  nonce: z.union([z.string().max(25), z.int()]).optional(),
  enforce_nonce: z.boolean().optional(),
  allowed_mentions: z
    .object({
      parse: z.array(z.enum(["everyone", "roles", "users"])).optional(),
      roles: z.array(snowflake).max(100).optional(),
      users: z.array(snowflake).max(100).optional(),
      replied_user: z.boolean().optional(),
    })
    .refine(
      ({ parse = [], ...lists }) => !parse.some((kind) => kind !== "everyone" && lists[kind]?.length),
      "A list of ids and the same kind in parse are mutually exclusive.",
    )
    .optional(),
  message_reference: z
    .object({ message_id: snowflake, fail_if_not_exists: z.boolean().default(true) })
    .optional(),
});

type Form = z.infer<typeof formSchema>;

/** https://discord.com/developers/docs/resources/message#create-message */
export function createMessage(world: World, channelId: string, body: unknown): object {
  const channel = writableChannel(world, channelId);
  const form = parseForm(body);
  const text = form.content?.trim();
  if (!text) throw refusal("emptyMessage");

  const isRepeat = ({ nonce, sentAt }: FakeMessage) =>
    nonce !== undefined && nonce === form.nonce && Date.now() - sentAt.getTime() < NONCE_LIFETIME_MS;
  const original = form.enforce_nonce && world.posts.find(isRepeat);
  if (original) return original.payload(true);

  const message = new FakeMessage(world, channel, world.bot.id, text, {
    replyTo: findParent(channel, form.message_reference),
    allowedMentions: form.allowed_mentions,
    nonce: form.nonce,
  });
  world.posts.push(message);
  return message.payload(true);
}

function parseForm(body: unknown): Form {
  const result = formSchema.safeParse(body ?? {});
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw invalidField(String(issue?.path[0]), "BASE_TYPE_INVALID", issue?.message ?? "Invalid value.");
}

function findParent(channel: FakeChannel, reference: Form["message_reference"]): FakeMessage | undefined {
  if (!reference) return undefined;
  if (!channel.botCan("readHistory")) throw refusal("replyNeedsHistory");
  const parent = channel.messages.find((message) => message.id === reference.message_id);
  if (parent || !reference.fail_if_not_exists) return parent;
  throw invalidField("message_reference", "MESSAGE_REFERENCE_UNKNOWN_MESSAGE", "Unknown message");
}
