import type { APIEmbed, APIMessage, APIPartialEmoji, APIPoll } from "discord.js";
import type { IncomingMessage } from "../../server/runs/inbox.ts";

type Content = Partial<Pick<APIMessage, "content" | "embeds" | "sticker_items" | "poll">>;

export const emojiName = ({ id, name }: Partial<APIPartialEmoji>) =>
  id ? `:${name ?? "emoji"}:` : (name ?? "");

/** What a message carries beside its text, in plain words. A kind that it lacks is left out. */
export function describeEnclosures(
  message: Content & Pick<APIMessage, "message_snapshots" | "reactions">,
  /** Replaces mention tokens with names. */
  readable: (text: string) => string,
): Pick<IncomingMessage, "embeds" | "forwards" | "reactions"> {
  const embeds = describeEmbeds(message).map(readable);
  const forwards = (message.message_snapshots ?? []).map(({ message: original }) => {
    const files = (original.attachments ?? []).map(({ filename }) => `[file: ${filename}]`);
    return readable([textOf(original), ...describeEmbeds(original), ...files].filter(Boolean).join("\n"));
  });
  const reactions = (message.reactions ?? []).map(({ emoji, count }) => [emojiName(emoji), count]);
  return {
    ...(embeds.length > 0 && { embeds }),
    ...(forwards.length > 0 && { forwards }),
    ...(reactions.length > 0 && { reactions: Object.fromEntries(reactions) }),
  };
}

/** A sticker stands in for words, so it counts as text. */
export function textOf({ content, sticker_items = [] }: Content): string {
  return [content, ...sticker_items.map(({ name }) => `[sticker: ${name}]`)].filter(Boolean).join("\n");
}

function describeEmbeds({ embeds = [], poll }: Content): string[] {
  return [...embeds.map(describeEmbed), poll ? describePoll(poll) : ""].filter(Boolean);
}

function describeEmbed({
  provider,
  author,
  title,
  description,
  fields = [],
  footer,
  url,
  ...media
}: APIEmbed): string {
  const heading = [provider?.name, author?.name, title].filter(Boolean).join(" · ");
  const lines = [heading, description, ...fields.map(({ name, value }) => `${name}: ${value}`), footer?.text];
  const picture = media.video ? "A video" : (media.image || media.thumbnail) && "An image";
  const words = lines.filter(Boolean).join("\n") || picture;
  return [words, url && `(${url})`].filter(Boolean).join(" ");
}

function describePoll({ question, answers = [], results }: APIPoll): string {
  const choices = answers.map(({ answer_id, poll_media }) => {
    const votes = results?.answer_counts?.find(({ id }) => id === answer_id)?.count;
    return `- ${poll_media.text ?? emojiName(poll_media.emoji ?? {})}${votes ? ` (votes: ${votes})` : ""}`;
  });
  return [`Poll: ${question.text ?? ""}`, ...choices].join("\n");
}
