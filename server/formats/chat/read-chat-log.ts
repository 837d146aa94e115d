import * as codec from "../fields/codecs.ts";
import { takeField } from "../fields/field-map.ts";
import { isObject, type JsonObject, objectOr } from "../fields/json.ts";
import { requireAtMost } from "../limits.ts";
import type { ParsedChat, ParsedMessage } from "../parsed-file.ts";
import type { Report } from "../report.ts";
import { readDate } from "./read-date.ts";

const MAX_ROWS = 500_000;
const MAX_MESSAGE_LENGTH = 32_000;

export const isChatRow = (row: unknown) =>
  isObject(row) && ["mes", "chat_metadata", "user_name", "character_name"].some((key) => key in row);

/** Reads the rows of a chat log: usually a header, then the messages. */
export function readChatLog(rows: Iterable<unknown>, name: string, report: Report): ParsedChat {
  let header: JsonObject | undefined;
  const messages: ParsedMessage[] = [];
  let count = 0;
  for (const row of rows) {
    count++;
    if (isObject(row) && "mes" in row) {
      for (const message of readMessage(row, report)) {
        messages.push(message);
        count += message.alternatives.length;
      }
    } else if (!header && isChatRow(row)) header = objectOr(row);
    else report.changed("Lines that are not messages were left out.");
    requireAtMost(MAX_ROWS, count, "messages and swipes");
  }

  // Newer logs write "unused" for both names.
  const nameOf = (field: string, author: ParsedMessage["author"]) => {
    const written = codec.text.read(header?.[field])?.trim();
    if (written && written !== "unused") return written;
    return messages.find((message) => message.author === author && !message.hidden)?.name || null;
  };
  const metadata = objectOr(header?.chat_metadata);
  if (metadata.note_prompt) report.unsupported("The chat's author's note was left out.");
  if (metadata.world_info)
    report.unsupported("The chat's own lorebook is not linked. Attach it to the persona.");
  const speakers = new Set(
    messages.filter((row) => row.author === "persona" && !row.hidden).map((row) => row.name),
  );
  if (speakers.size > 1) {
    report.changed(
      "Several characters speak in this log. Their messages keep their names, and those that have a persona here carry on.",
    );
  }
  return {
    kind: "chat",
    name,
    characterName: nameOf("character_name", "persona"),
    userName: nameOf("user_name", "person"),
    variables: readVariables(objectOr(metadata.variables)),
    messages,
  };
}

function readVariables(variables: JsonObject): Record<string, string> {
  const set = Object.entries(variables).filter(([, value]) => value !== null);
  return Object.fromEntries(
    set.map(([name, value]) => [name, codec.exactText.read(value) ?? JSON.stringify(value)]),
  );
}

function readMessage(row: JsonObject, report: Report): ParsedMessage[] {
  const field = <Value>(of: codec.Codec<Value>, path: string) => takeField(row, of, path, report);
  const extra = objectOr(row.extra);
  if ([extra.media, extra.image, extra.file, extra.files].flat().some(Boolean)) {
    report.unsupported("A log does not hold the pictures and files of its messages, so they are missing.");
  }
  if (extra.reasoning) report.unsupported("The reasoning that came with replies was left out.");
  const sent = readDate(row.send_date);
  if (!sent && row.send_date) report.unreadable("send_date");
  if (sent && !sent.zoned) report.changed("The log's times name no time zone, and were taken as UTC.");

  const swipes = Array.isArray(row.swipes) ? row.swipes.map((swipe) => codec.text.read(swipe) ?? "") : [];
  const written = field(codec.text, "mes");
  const selected = field(codec.count, "swipe_id") ?? Math.max(swipes.indexOf(written ?? ""), 0);
  const text = written ?? swipes[selected] ?? "";
  const othersIn = (part: string[]) =>
    part.filter((swipe) => swipe !== text && swipe.trim() !== "").flatMap((swipe) => piecesOf(swipe, report));
  const before = othersIn(swipes.slice(0, selected));
  const alternatives = [...before, ...othersIn(swipes.slice(selected + 1))];
  const speaker = field(codec.flag, "is_user") ? "person" : "persona";
  const message = {
    author: extra.type === "narrator" ? "system" : speaker,
    name: (field(codec.text, "name") ?? "").trim().slice(0, 200).toWellFormed(),
    hidden: field(codec.flag, "is_system") ?? false,
    sentAt: sent?.date ?? null,
  } as const;
  return piecesOf(text, report).map((piece, index) => ({
    ...message,
    text: piece,
    ...(index === 0 ? { alternatives, swipeIndex: before.length } : { alternatives: [] }),
  }));
}

function piecesOf(text: string, report: Report): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > MAX_MESSAGE_LENGTH) {
    report.changed(`Messages of more than ${MAX_MESSAGE_LENGTH.toLocaleString("en")} characters were split.`);
    const piece = text.slice(start, start + MAX_MESSAGE_LENGTH);
    const lineEnd = piece.lastIndexOf("\n") + 1;
    const end = lineEnd > piece.length / 2 ? lineEnd : piece.length - (piece.isWellFormed() ? 0 : 1);
    pieces.push(piece.slice(0, end));
    start += end;
  }
  return [...pieces, text.slice(start)];
}
