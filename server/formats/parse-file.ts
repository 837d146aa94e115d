import { TroupeError } from "../errors.ts";
import { isPng, readPng } from "./bytes/png.ts";
import { readZip } from "./bytes/zip.ts";
import { readArchive, readPngCard } from "./card/read-containers.ts";
import { fileTooLarge } from "./limits.ts";
import { noteEffects } from "./notes/note-effects.ts";
import type { ParsedFile } from "./parsed-file.ts";
import type { Content } from "./read-json.ts";
import { sizeLimit } from "./read-limited.ts";
import { readText } from "./read-text.ts";
import { Report } from "./report.ts";

export const MAX_NAME_LENGTH = 200;

const OTHER_PICTURE = /^(\xff\xd8\xff|GIF8|RIFF.{4}WEBP|.{4}ftypavi[fs])/s;

/**
 * Finds a file's kind from its bytes and reads it, or throws a `TroupeError` that says why not. The file's name
 * serves only to name what has no name of its own.
 */
export function parseFile(content: Uint8Array, fileName: string): ParsedFile {
  if (content.length > sizeLimit(content)) throw fileTooLarge();
  const report = new Report();
  const stem = (fileName.split(/[\\/]/).at(-1) ?? "").replace(/\.\w{1,10}$/, "");
  const fallbackName = fitName(stem) || "Unnamed";
  const parsed = read(Buffer.from(content.buffer, content.byteOffset, content.length), fallbackName, report);

  for (const named of [parsed, parsed.kind === "card" ? parsed.book : null]) {
    if (!named || fitName(named.name) === named.name) continue;
    named.name = fitName(named.name) || fallbackName;
    report.changed(`A name was changed to fit on one line of ${MAX_NAME_LENGTH} characters.`);
  }
  if (parsed.kind !== "memories" && parsed.kind !== "configuration") noteEffects(parsed, report);
  return { ...parsed, notes: report.notes() };
}

/** Empty for a name that would show as nothing. */
function fitName(name: string): string {
  const line = name
    .replace(/\p{Cc}+/gu, " ")
    .trim()
    .slice(0, MAX_NAME_LENGTH)
    .trim()
    .toWellFormed();
  return /[^\s\p{Default_Ignorable_Code_Point}\u2800]/u.test(line) ? line : "";
}

function read(bytes: Buffer, name: string, report: Report): Content {
  const png = isPng(bytes) ? readPng(bytes) : null;
  const card = png && readPngCard(png, name, report);
  if (card) return card;

  const zip = readZip(bytes);
  if (zip) return readArchive(zip.members, zip.leading, name, report);
  if (png && !png.complete) {
    throw new TroupeError(
      "invalid",
      "That PNG is cut short or damaged, and its card is lost. Download it again.",
    );
  }
  if (png || OTHER_PICTURE.test(bytes.toString("latin1", 0, 12))) {
    throw new TroupeError(
      "invalid",
      "That picture holds no character card. Chat apps and image editors strip it out, so download the original PNG.",
    );
  }
  return readText(bytes, name, report);
}
