import { z } from "zod";
import type { BuiltContext } from "../../context/index.ts";
import { quoted } from "../../context/text/as-data.ts";
import { isOffPlatform } from "../../conversations/conversation.ts";
import { TroupeError } from "../../errors.ts";
import type { Listing } from "../listing.ts";

export const handleSchema = z.string().describe("Its handle, such as ref_3.");

/** The platform's id of the message behind a handle. Models often copy the brackets, or give the number alone. */
export function messageBehind(handle: string, { messageIdMap }: BuiltContext) {
  const id = messageIdMap[`ref_${/^\W*(?:ref_?)?(\d+)\W*$/i.exec(handle)?.[1]}`];
  if (id) return id;
  throw new TroupeError(
    "not_found",
    `No message has the handle ${quoted(handle, 40)}. Use one that stands in brackets before a message.`,
  );
}

export const ON_A_PLATFORM: Pick<Listing, "offered" | "needs"> = {
  offered: ({ conversation }) => !isOffPlatform(conversation.platform),
  needs: "It works on Discord and Telegram, and not in the web chat.",
};
