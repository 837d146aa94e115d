import { z } from "zod";
import type { Listing } from "../listing.ts";
import type { Tool } from "../tool.ts";
import { handleSchema, messageBehind, ON_A_PLATFORM } from "./message-handle.ts";

const replyTool: Tool<{ message: string }> = {
  name: "reply_to_message",
  description: "Posts your reply as an answer to an earlier message, in place of the newest.",
  input: z.object({ message: handleSchema }),
  async run({ message }, { services, context, setting, enclosures }) {
    const id = messageBehind(message, context);
    if (
      setting.asSpeaker &&
      services.platforms.get(setting.conversation.platform).platform.can.showSpeakers
    ) {
      return "Your messages cannot be shown as replies here. Make it clear in words what you are answering.";
    }
    enclosures.answers = id;
    return "Your reply will be shown as an answer to that message. Write it now.";
  },
};

export const REPLY: Listing = {
  tool: replyTool,
  label: "Reply to a message",
  help: "Posts the reply as an answer to an earlier message than the one that called the persona.",
  risk: "low",
  policy: "allow",
  ...ON_A_PLATFORM,
};
