import { textUpTo } from "../../text.ts";

export const NOTE_TOOL = "update_note";

export const noteText = textUpTo(1500).trim();
