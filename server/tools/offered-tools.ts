import type { ContextItem, ContextTag, Expression } from "../context/index.ts";
import { stickerTool } from "../expressions/sticker-tool.ts";
import type { Tool } from "./tool.ts";

/** What decides whether a tool is of use. It must not vary with the speaker, or the cached prefix would. */
interface Occasion {
  stickers: readonly Expression[];
}

interface Listing {
  tool: Tool;
  offered(occasion: Occasion): boolean;
  /** The block of the prompt without which the model could not use it. */
  block?: ContextTag;
}

const INVENTORY: Listing[] = [
  { tool: stickerTool, offered: ({ stickers }) => stickers.length > 0, block: "KNOWLEDGE_SERVER_STICKERS" },
];

export const offeredTools = (occasion: Occasion) =>
  INVENTORY.filter(({ offered }) => offered(occasion)).map(({ tool }) => tool);

/** Leaves out the tools whose block did not fit the prompt. */
export const usableTools = (tools: readonly Tool[], items: readonly ContextItem[]) =>
  INVENTORY.filter(
    ({ tool, block }) => tools.includes(tool) && (!block || items.some(({ tag }) => tag === block)),
  ).map(({ tool }) => tool);
