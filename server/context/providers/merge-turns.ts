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
  role: "system" | "user" | "assistant";
  blocks: Block[];
  toolCalls?: ToolCall[];
}

export function noteTurn(text: string): Turn {
  return { role: "user", blocks: [{ text: systemNote(text) }] };
}

/**
 * Merges neighbours of one role, so that roles alternate. System items become notes in a user's turn, unless
 * they are a preset's and `presetSystem` lets them be messages.
 */
export function mergeTurns(
  items: readonly ResolvedItem[],
  presetSystem: "notes" | "apart" | "merged" = "notes",
): Turn[] {
  const turns: Turn[] = [];
  for (const { role, text, images, toolCalls, cacheBoundary, presetRole } of items) {
    const isNote = role === "system" && (!presetRole || presetSystem === "notes");
    const side = isNote ? "user" : role;
    let turn = turns.at(-1);
    if (turn?.role !== side || turn.toolCalls || (side === "system" && presetSystem === "apart")) {
      turn = { role: side, blocks: [] };
      turns.push(turn);
    }
    turn.blocks.push({
      text: isNote ? systemNote(text) : text,
      images,
      breakpoint: cacheBoundary,
    });
    if (toolCalls?.length) turn.toolCalls = toolCalls;
  }
  return turns;
}

/** Moves closing notes that follow tool results into the user's turn above the calls. Null if there are none. */
export function notesAboveTools(turns: readonly Turn[]): Turn[] | null {
  const notes = turns.at(-1);
  if (notes?.role !== "user" || !turns.at(-2)?.toolCalls) return null;
  const rest = turns.slice(0, -1);
  const index = rest.findLastIndex((turn) => !turn.toolCalls);
  const asking = rest[index];
  if (asking?.role !== "user") return rest.toSpliced(index + 1, 0, notes);
  return rest.with(index, { ...asking, blocks: [...asking.blocks, ...notes.blocks] });
}
