import { textUpTo } from "../../text.ts";

export const MAX_SUMMARY_CHARS = 6000;

export const summaryText = textUpTo(MAX_SUMMARY_CHARS).trim();
