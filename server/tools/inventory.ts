import type { Queryable } from "../../db/database.ts";
import { stickerTool } from "../expressions/sticker-tool.ts";
import { SEARCH_MEMORY } from "../memory/recall/search-tool.ts";
import type { Listing } from "./listing.ts";
import { commandListing } from "./sandboxes/command-tool.ts";
import { JAVASCRIPT } from "./sandboxes/javascript-tool.ts";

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

/** Every tool that a space has. Where a model's window is too small for all of them, the later ones are left out. */
export async function loadInventory(db: Queryable, _spaceId: string | null): Promise<Listing[]> {
  return [STICKER, SEARCH_MEMORY, JAVASCRIPT, await commandListing(db)];
}
