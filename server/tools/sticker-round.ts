import { STICKER_TOOL, type ToolRound } from "../context/index.ts";

/**
 * How a sticker stands in the history: as the call that sent it. A note in the persona's own words would teach the
 * model to write such notes instead of calling the tool.
 */
export function stickerRound(messageId: string, name: string): ToolRound {
  // Nine letters and digits, the only form of id that every chat template takes.
  const id = messageId.replaceAll("-", "").slice(0, 9);
  return { calls: [{ id, name: STICKER_TOOL, input: { sticker_name: name }, output: "Sent." }] };
}
