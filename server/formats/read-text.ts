import { TroupeError } from "../errors.ts";
import { decodeText } from "./bytes/decode-text.ts";
import { inContainer } from "./card/read-containers.ts";
import { isChatRow, readChatLog } from "./chat/read-chat-log.ts";
import { parseJson } from "./fields/json.ts";
import { fileTooLarge, MAX_FILE_BYTES } from "./limits.ts";
import { type Content, readJson } from "./read-json.ts";
import { startsLikeChat } from "./read-limited.ts";
import { WHAT_FITS } from "./refuse-json.ts";
import { Report } from "./report.ts";

const OTHER_FILES: [start: RegExp, what: string][] = [
  [/^\s*$/, "That file is empty."],
  [/^%PDF/, "That is a PDF document."],
  [/^\s*<(!doctype html|html)/i, "That is a web page, which was perhaps saved in place of the download."],
  [/^version https:\/\/git-lfs/, "That is a Git LFS pointer, and not the file itself."],
  [/^\s*\/[/*]/, "That file starts with a comment, which JSON does not allow."],
  [/^\s*[^\s{[]/, "That file is neither JSON, a PNG nor a ZIP archive."],
];

/** Reads one JSON document, or a chat log, which has one on each line. */
export function readText(bytes: Uint8Array, name: string, report: Report): Content {
  const text = unfenced(decodeText(bytes, report));
  const [, other] = OTHER_FILES.find(([start]) => start.test(text)) ?? [];
  if (other) throw new TroupeError("invalid", `${other} ${WHAT_FITS}`);

  const firstRow = firstOfSeveralRows(text);
  if (firstRow !== undefined) {
    if (isChatRow(firstRow))
      return { ...readChatLog(rowsOf(text, report), name, report), format: "Chat log" };
    throw new TroupeError(
      "invalid",
      "That file has JSON on each line, but is no SillyTavern chat log, whose lines have a “mes” field. Export the chat as JSONL.",
    );
  }
  if (bytes.length > MAX_FILE_BYTES) throw fileTooLarge();
  const content = readJson(parseJson(text, report), name, report);
  return content.kind === "chat" || content.kind === "memories"
    ? content
    : inContainer(content, "JSON", new Map(), null, report);
}

/** The lines that hold something, each with its number. */
function* linesOf(text: string): Generator<{ line: string; number: number }> {
  let number = 1;
  let counted = 0;
  for (const { 0: line, index } of text.matchAll(/[^\s\0\cZ][^\r\n]*/g)) {
    for (; counted < index; counted++) if (text[counted] === "\n") number++;
    counted += line.length;
    yield { line, number };
  }
}

/** A card that a model wrote often comes in a Markdown fence. */
function unfenced(text: string) {
  const opening = /^\s*```\w*/.exec(text)?.[0];
  const end = opening ? text.lastIndexOf("```") : 0;
  return opening && end > opening.length ? text.slice(opening.length, end) : text;
}

function firstOfSeveralRows(text: string): unknown {
  const [first, second] = linesOf(text);
  if (!first?.line.startsWith("{") || !second || !(second.line.startsWith("{") || startsLikeChat(first.line)))
    return undefined;
  try {
    return parseJson(first.line, new Report(), "Line 1 of that chat log");
  } catch (error) {
    // The first line of an indented document is no JSON by itself.
    if (error instanceof TroupeError && error.code === "invalid" && !startsLikeChat(second.line))
      return undefined;
    throw error;
  }
}

function* rowsOf(text: string, report: Report) {
  for (const { line, number } of linesOf(text))
    yield parseJson(line, report, `Line ${number} of that chat log`);
}
