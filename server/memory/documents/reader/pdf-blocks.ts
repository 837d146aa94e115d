// unpdf looks for the character maps of CJK files in pdfjs-dist, which is a dependency for that alone.
import { extractTextItems, getDocumentProxy } from "unpdf";
import { TroupeError } from "../../../errors.ts";
import { listOf, type Report } from "../../../formats/report.ts";
import type { Block } from "./block.ts";

type Item = Awaited<ReturnType<typeof extractTextItems>>["items"][number][number];

interface Line {
  text: string;
  y: number;
  size: number;
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。，ー]$/u;

export async function pdfBlocks(bytes: Uint8Array, report: Report): Promise<Block[]> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((cause) => {
    if (!(cause instanceof Error) || cause.name !== "PasswordException") throw cause;
    throw new TroupeError("invalid", "That PDF is locked with a password. Save a copy without one.");
  });
  const pages = (await extractTextItems(pdf)).items.map(linesOf);
  const blank = pages.flatMap((lines, index) => (lines.length === 0 ? String(index + 1) : []));
  if (blank.length === pages.length) {
    throw new TroupeError(
      "invalid",
      "That PDF has no text, so it is probably a scan. Run it through text recognition (OCR) first.",
    );
  }
  if (blank.length > 0) {
    const which = `${blank.length === 1 ? "page" : "pages"} ${listOf(blank)}`;
    report.unsupported(`No text was found on ${which}. Scans and pictures are not read.`);
  }
  const usual = usualSize(pages.flat());
  return pages.flatMap((lines, index) =>
    paragraphsOf(lines).map(({ text, size }): Block => {
      const isHeading = size > usual * 1.15 && text.length <= 120 && /\p{L}/u.test(text);
      return isHeading
        ? {
            kind: "heading",
            level: size > usual * 1.5 ? 1 : 2,
            text: text.replaceAll("\n", " "),
            page: index + 1,
          }
        : { kind: "paragraph", text, page: index + 1 };
    }),
  );
}

function linesOf(items: Item[]) {
  const lines: Line[] = [];
  let open: Line | undefined;
  for (const { str, y, fontSize, hasEOL } of items) {
    if (open) open.text += str;
    else if (str.trim()) {
      open = { text: str, y, size: fontSize };
      lines.push(open);
    }
    if (hasEOL) open = undefined;
  }
  return lines;
}

/** The size that most of the letters have. */
function usualSize(lines: Line[]) {
  const letters = new Map<number, number>();
  for (const { size, text } of lines) letters.set(size, (letters.get(size) ?? 0) + text.length);
  return [...letters].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}

/** A PDF knows only lines. A gap or another size of type starts a paragraph. */
function paragraphsOf(lines: Line[]) {
  const paragraphs: Line[] = [];
  for (const line of lines) {
    const last = paragraphs.at(-1);
    const text = line.text.trim();
    if (!last || Math.abs(last.size - line.size) > 0.5 || Math.abs(last.y - line.y) > line.size * 1.7) {
      paragraphs.push({ ...line, text });
      continue;
    }
    // Where words have no spaces between them, a line can end in the middle of one.
    last.text += UNSPACED.test(last.text.slice(-2)) ? text : `\n${text}`;
    last.y = line.y;
  }
  return paragraphs;
}
