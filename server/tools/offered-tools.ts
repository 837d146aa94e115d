import type { Expression } from "../context/index.ts";
import { stickerTool } from "../expressions/sticker-tool.ts";
import type { Tool } from "./tool.ts";

/** What decides whether a tool is of use. It must not vary with the speaker, or the cached prefix would. */
interface Occasion {
  stickers: readonly Expression[];
}

const INVENTORY: { tool: Tool; offered(occasion: Occasion): boolean }[] = [
  { tool: stickerTool, offered: ({ stickers }) => stickers.length > 0 },
];

export const offeredTools = (occasion: Occasion) =>
  INVENTORY.filter(({ offered }) => offered(occasion)).map(({ tool }) => tool);
