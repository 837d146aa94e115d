import { z } from "zod";
import { fenced } from "../fence.ts";
import type { ToolResult } from "../tool.ts";
import type { Hider } from "./hide-secrets.ts";

const MAX_TEXT = 10_000;
const MAX_IMAGES = 4;

const text = z.string().optional().catch(undefined);
const contentSchema = z.object({ text, uri: text, mimeType: text, data: text, blob: text });
const partSchema = contentSchema.extend({ type: z.string(), resource: contentSchema.optional() });
const resultSchema = z.object({
  content: z.array(partSchema).catch([]),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().catch(false),
});

export function readResult(raw: unknown, hide: Hider): ToolResult {
  const { content, structuredContent, isError } = resultSchema.parse(raw);
  const images: Uint8Array[] = [];
  const lines: string[] = [];
  for (const part of content) {
    const { text, uri, mimeType, data, blob } = part.resource ?? part;
    const bytes = data ?? blob;
    if (text !== undefined) lines.push(text);
    else if (bytes && mimeType?.startsWith("image/") && images.length < MAX_IMAGES) {
      images.push(Buffer.from(bytes, "base64"));
    } else lines.push(part.type === "resource_link" ? `Link: ${uri}` : `[${mimeType ?? part.type} left out]`);
  }
  if (lines.length === 0 && structuredContent !== undefined) lines.push(JSON.stringify(structuredContent));

  const whole = hide(lines.join("\n")).trim();
  const shown = whole.length > MAX_TEXT ? `${whole.slice(0, MAX_TEXT)}\n[cut: the rest is left out]` : whole;
  const outcome = isError ? "The tool reported an error." : "The tool has answered.";
  return {
    text: shown ? fenced(outcome, shown) : `${outcome} It gave no text.`,
    images,
    ...(isError && { failed: true }),
  };
}
