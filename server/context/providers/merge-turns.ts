import type { ToolCall } from "../item.ts";
import { systemNote } from "../text/system-note.ts";
import type { ImageData, ResolvedItem } from "./resolve-media.ts";

/** What one item adds to a message. */
export interface Block {
  text: string;
  images?: ImageData[];
  breakpoint?: boolean;
}

/** A message in the making. One with tool calls ends with their results. */
export interface Turn {
  role: "user" | "assistant";
  blocks: Block[];
  toolCalls?: ToolCall[];
}

/** Merges neighbours of one role, so that roles alternate. System items become notes in a user's turn. */
export function mergeTurns(items: readonly ResolvedItem[]): Turn[] {
  const turns: Turn[] = [];
  for (const { role, text, images, toolCalls, cacheBoundary } of items) {
    const side = role === "assistant" ? "assistant" : "user";
    let turn = turns.at(-1);
    if (turn?.role !== side || turn.toolCalls) {
      turn = { role: side, blocks: [] };
      turns.push(turn);
    }
    turn.blocks.push({
      text: role === "system" ? systemNote(text) : text,
      images,
      breakpoint: cacheBoundary,
    });
    if (toolCalls?.length) turn.toolCalls = toolCalls;
  }
  return turns;
}
