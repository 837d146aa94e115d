import { z } from "zod";
import { STICKER_TOOL } from "../context/index.ts";
import { quoted } from "../context/text/as-data.ts";
import { TroupeError } from "../errors.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import type { Tool, ToolContext } from "../tools/tool.ts";
import { loadCollection } from "./collection.ts";
import { goesAsPicture, maySend } from "./eligibility.ts";
import { nameKey, nearestNames } from "./expression-names.ts";
import { loadPicture } from "./load-picture.ts";

const NEAREST = 5;

export const stickerTool: Tool<{ sticker_name: string }> = {
  name: STICKER_TOOL,
  description: "Sends one of this server's stickers along with your reply. A reply can have one at most.",
  input: z.object({
    sticker_name: z.string().describe("A name from the list of stickers, in any letter case."),
  }),
  async run({ sticker_name: wanted }, context) {
    const { services, setting, enclosures, signal } = context;
    const { platform } = setting.conversation;
    const sender = { platform, personaId: setting.persona.id, asSpeaker: setting.asSpeaker };
    refuseSecond(context);
    const candidates = (await stickersAtHand(context)).filter((row) => maySend(row, sender));
    if (candidates.length === 0) {
      throw new TroupeError("forbidden", "No sticker can be sent here. Reply without one.");
    }

    const named = (name: string) => candidates.find((row) => nameKey(row.callName) === nameKey(name));
    // Models often copy the quotes from the list, or write the name as if it were an emoji.
    const sticker = named(wanted) ?? named(wanted.replace(/^[\s"':]+|["':]\s*$/g, ""));
    if (!sticker) {
      const names = candidates.map((row) => row.callName);
      const nearest = nearestNames(wanted, names, NEAREST).map((name) => quoted(name));
      throw new TroupeError(
        "not_found",
        `You have no sticker called ${quoted(wanted, 80)}. The nearest names are ${nearest.join(", ")}. Call again with one of them, or reply without a sticker.`,
      );
    }
    // The model can still choose another if the picture cannot be had.
    if (goesAsPicture(sticker, sender) && !sticker.fileId) await loadPicture(services, sticker, signal);
    refuseSecond(context);
    enclosures.expression = { id: sticker.id, name: sticker.callName };
    return `The sticker ${quoted(sticker.callName)} will be sent with your reply. Do not describe it or name it there.`;
  },
};

function refuseSecond({ enclosures: { expression } }: ToolContext) {
  if (!expression) return;
  const chosen = quoted(expression.name);
  throw new TroupeError("conflict", `This reply already has the sticker ${chosen}, and can have only one.`);
}

/** Read afresh, since an admin may have changed anything while the model was writing. */
async function stickersAtHand({ services: { db }, setting: { run, conversation } }: ToolContext) {
  const isDirectMessage = conversation.platform !== "web" && !conversation.channelId;
  if (isDirectMessage) return [];
  const { values } = await loadCascade(db, { spaceId: run.spaceId, channelId: conversation.channelId });
  return values.stickers ? (await loadCollection(db, run.spaceId)).stickers : [];
}
