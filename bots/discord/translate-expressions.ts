import type { APIEmoji, APISticker } from "discord.js";
import type { IncomingExpression } from "../../server/runs/inbox.ts";
import { imageOrigins } from "./download-attachment.ts";

const FORMAT = { png: 1, lottie: 3, gif: 4 };
const NO_BOOSTS = "Discord has turned it off because the server lost a boost level.";
const NOT_FOR_THE_BOT = "It is reserved for roles that the bot does not have.";

export function translateSticker(sticker: APISticker, apiUrl: string | undefined): IncomingExpression {
  const { id, name, description, tags, available } = sticker;
  const format: number = sticker.format_type ?? FORMAT.png;
  const { cdn, media } = imageOrigins(apiUrl);
  // Only the media host serves GIF stickers.
  const imageUrl = format === FORMAT.gif ? `${media}/stickers/${id}.gif` : `${cdn}/stickers/${id}.png`;
  return {
    id,
    name,
    description: description || null,
    // For a sticker related to a custom emoji, the tag is that emoji's id, which tells a reader nothing.
    tag: tags && !/^\d{15,}$/.test(tags) ? tags : null,
    animated: format !== FORMAT.png,
    imageUrl: format === FORMAT.lottie ? null : imageUrl,
    unavailable: available === false ? NO_BOOSTS : null,
  };
}

export function translateEmoji(
  { id, name, animated = false, available, roles = [] }: APIEmoji,
  botRoleIds: string[],
  apiUrl: string | undefined,
): IncomingExpression | undefined {
  if (!id || !name) return undefined;
  const reserved = roles.length > 0 && !roles.some((role) => botRoleIds.includes(role));
  return {
    id,
    name,
    description: null,
    tag: null,
    animated,
    imageUrl: `${imageOrigins(apiUrl).cdn}/emojis/${id}.${animated ? "gif" : "png"}`,
    unavailable: available === false ? NO_BOOSTS : reserved ? NOT_FOR_THE_BOT : null,
  };
}
