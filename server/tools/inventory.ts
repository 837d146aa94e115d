import type { Queryable } from "../../db/database.ts";
import { API } from "../conversations/conversation.ts";
import { stickerTool } from "../expressions/sticker-tool.ts";
import { READ_ATTACHMENT } from "../memory/attachments/read-attachment-tool.ts";
import { FACT_TOOLS } from "../memory/facts/fact-listings.ts";
import { NOTE } from "../memory/notes/note-tool.ts";
import { SEARCH_MEMORY } from "../memory/recall/search-tool.ts";
import { REMINDER } from "../schedules/reminder-tool.ts";
import { COMPLETE_LEVEL } from "../stories/level-tool.ts";
import { DICE } from "./chat/dice-tool.ts";
import { REACT } from "./chat/react-tool.ts";
import { REPLY } from "./chat/reply-tool.ts";
import type { Listing } from "./listing.ts";
import { mcpListings } from "./mcp/mcp-tools.ts";
import { commandListing } from "./sandboxes/command-tool.ts";
import { JAVASCRIPT } from "./sandboxes/javascript-tool.ts";
import { READ_URL } from "./web/read-url-tool.ts";
import { webSearchListing } from "./web/web-search-tool.ts";

const STICKER: Listing = {
  tool: stickerTool,
  label: "Send a sticker",
  help: "Adds one of the server's stickers to a reply.",
  risk: "low",
  policy: "allow",
  offered: ({ stickers }) => stickers.length > 0,
  needs: "It needs stickers to be on, and at least one on the Stickers page.",
  block: "KNOWLEDGE_SERVER_STICKERS",
};

/** An API client hears nothing between its requests. */
const REMINDER_WHERE_IT_ARRIVES: Listing = {
  ...REMINDER,
  offered: (occasion) => occasion.conversation.platform !== API && REMINDER.offered?.(occasion) !== false,
};

/** Every tool that a space has. Where a model's window is too small for all of them, the later ones are left out. */
export async function loadInventory(db: Queryable, spaceId: string | null): Promise<Listing[]> {
  const [webSearch, command, mcp] = await Promise.all([
    webSearchListing(db),
    commandListing(db),
    mcpListings(db, spaceId),
  ]);
  return [
    COMPLETE_LEVEL,
    STICKER,
    ...FACT_TOOLS,
    SEARCH_MEMORY,
    NOTE,
    READ_ATTACHMENT,
    READ_URL,
    webSearch,
    REMINDER_WHERE_IT_ARRIVES,
    DICE,
    REACT,
    REPLY,
    JAVASCRIPT,
    command,
    ...mcp,
  ];
}
