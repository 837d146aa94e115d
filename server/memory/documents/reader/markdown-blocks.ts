import { Lexer, type Token } from "marked";
import type { Block } from "./block.ts";

// Left in, its closing dashes would make a heading of it.
const FRONT_MATTER = /^---\n(\w[\w-]*:.{0,5000}?)\n---\n/s;

export function markdownBlocks(markdown: string): Block[] {
  return new Lexer({ gfm: true }).blockTokens(markdown.replace(FRONT_MATTER, "$1\n\n")).flatMap(toBlocks);
}

function toBlocks(token: Token): Block[] {
  const text = token.raw.trim();
  if (text === "" || token.type === "hr") return [];
  if (token.type === "heading") return [{ kind: "heading", level: token.depth, text: token.text }];
  if (token.type === "code") {
    const close = /^(`{3,}|~{3,})/.exec(text)?.[0] ?? "```";
    return [{ kind: "lines", text: token.text, open: close + (token.lang ?? ""), close }];
  }
  if (token.type !== "table") return [{ kind: "paragraph", text }];
  const rows = text.split("\n").map((row) => row.replace(/ {2,}/g, " ").replace(/-{4,}/g, "---"));
  return [{ kind: "lines", open: rows.slice(0, 2).join("\n"), text: rows.slice(2).join("\n") }];
}
