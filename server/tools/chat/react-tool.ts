import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { StoredReaction } from "../../../db/schema/index.ts";
import { quoted } from "../../context/text/as-data.ts";
import { TroupeError } from "../../errors.ts";
import { loadCollection } from "../../expressions/collection.ts";
import { maySend } from "../../expressions/eligibility.ts";
import type { Listing } from "../listing.ts";
import type { Tool, ToolContext } from "../tool.ts";
import { handleSchema, messageBehind, ON_A_PLATFORM } from "./message-handle.ts";

const MAX_REACTIONS = 3;
const ONE_EMOJI = /^\p{RGI_Emoji}$/v;
const AS_PICTURE = "\uFE0F";

const reactTool: Tool<{ message: string; emoji: string }> = {
  name: "react_to_message",
  description: "Reacts to a message with an emoji. If that says it all, write no reply.",
  input: z.object({
    message: handleSchema,
    emoji: z.string().describe("The emoji itself, or :name: for one of the server's."),
  }),
  async run(input, context) {
    const { enclosures } = context;
    const messageId = messageBehind(input.message, context.context);
    const reaction = { messageId, emoji: await findEmoji(input.emoji.trim(), context) };
    const others = (enclosures.reactions ?? []).filter((one) => !isDeepStrictEqual(one, reaction));
    if (others.length >= MAX_REACTIONS) {
      throw new TroupeError(
        "conflict",
        `A reply can have ${MAX_REACTIONS} reactions, and this one has them.`,
      );
    }
    enclosures.reactions = [...others, reaction];
    return "The reaction will be added. Do not describe it.";
  },
};

async function findEmoji(wanted: string, context: ToolContext): Promise<StoredReaction["emoji"]> {
  const bare = wanted.replaceAll(AS_PICTURE, "");
  // Models add and drop the selector at will, and a platform takes only the proper form.
  const character = [wanted, bare, bare + AS_PICTURE].find((form) => ONE_EMOJI.test(form));
  if (character) return { name: character };

  const { run, conversation } = context.setting;
  const name = wanted.replace(/^<a?(?=:)|(?<=:)\d+>$/g, "").replaceAll(":", "");
  const sender = { platform: conversation.platform, personaId: run.personaId };
  const emojis = conversation.channelId
    ? (await loadCollection(context.services.db, run.spaceId)).emojis
    : [];
  const own = emojis.find((row) => row.callName.toLowerCase() === name.toLowerCase() && maySend(row, sender));
  if (own?.platformId) return { name: own.name, id: own.platformId };
  throw new TroupeError(
    "not_found",
    `${quoted(wanted, 40)} is no emoji here. Give one emoji character, such as 👍, or a name from the server's list.`,
  );
}

export const REACT: Listing = {
  tool: reactTool,
  label: "React to a message",
  help: "Adds an emoji to a message, beside a reply or in place of one.",
  risk: "low",
  policy: "allow",
  ...ON_A_PLATFORM,
};
