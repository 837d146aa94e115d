import { createHash } from "node:crypto";
import { z } from "zod";
import { extraSchema } from "../context/imported-fields.ts";

/** What a persona's `extra` holds. */
export const cardOriginSchema = z.object({
  /** The card's fields that Troupe does not use. */
  fields: extraSchema,
  /** A lorebook that the card asks for by name, which may be imported later. */
  linkedBook: z.string().nullable().default(null),
  /** The lorebook that was made from the copy inside the card. */
  ownBookId: z.string().nullable().default(null),
  /** Of the avatar as it was imported. While the persona still wears it, an export gets the uncropped picture. */
  avatarDigest: z.string().nullable().default(null),
});

export type CardOrigin = z.infer<typeof cardOriginSchema>;

/** Among the persona's assets. No file of a card can have this path. */
export const ORIGINAL_PICTURE = "/original-picture";

export const digestOf = (avatar: Uint8Array) => createHash("sha256").update(avatar).digest("hex");
