import { excerpt } from "../../../text.ts";
import { type Block, type Chunk, textOf } from "./block.ts";

/** A small embedder reads 256 tokens. This leaves room for a heading, and for the estimate to be off. */
const BUDGET = 190;

const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

/** Where to cut, from best to worst. Each cut keeps what it cuts at, so nothing is lost. */
const SENTENCES = /(?<=[.!?…]["'”’)]?\s|[。！？])|(?<=\n)(?=[-*•] |\d+[.)] )/u;
const LINES = /(?<=\n)/;
const WORDS = /(?<=[\s、，；])/u;
/** The last resort, which keeps a letter with its accents. */
const FEW_LETTERS = /.{1,16}\p{M}{0,8}/gsu;

/** Roughly what a WordPiece or SentencePiece tokenizer makes of a text. */
export function weigh(text: string) {
  let tokens = 0;
  for (const character of text) {
    if (character <= " ") tokens += 0.1;
    else if (character < "\x80") tokens += /[a-z]/i.test(character) ? 0.25 : 0.9;
    else tokens += DENSE.test(character) || /\p{sc=Hangul}|\P{L}/u.test(character) ? 1 : 0.45;
  }
  return tokens;
}

/** No chunk crosses a heading or a page, and each starts with its heading, so that it makes sense alone. */
export function chunkBlocks(blocks: readonly Block[]): Chunk[] {
  const chunks: Chunk[] = [];
  let headings: Extract<Block, { kind: "heading" }>[] = [];
  let page: number | undefined;
  let body: string[] = [];
  let weight = 0;
  /** The innermost heading is in no chunk yet. */
  let unused = false;

  function close(evenEmpty = false) {
    if (body.length === 0 && !evenEmpty) return;
    const names = headings.slice(-3).map(({ text }) => excerpt(text, 60));
    const section = [names.join(" › "), page && `page ${page}`].filter(Boolean).join(", ");
    const text = [headings.at(-1)?.text, ...body].filter(Boolean).join("\n\n");
    chunks.push({ text, section: section || null });
    [body, weight, unused] = [[], 0, false];
  }

  for (const block of blocks) {
    if (block.page !== page) close();
    if (block.kind === "heading" && weigh(block.text) <= 40) {
      // A heading with only subheadings below it lives on in their sections.
      close(unused && block.level <= (headings.at(-1)?.level ?? 0));
      headings = [...headings.filter(({ level }) => level < block.level), block];
      [page, unused] = [block.page, true];
      continue;
    }
    page = block.page;
    for (const piece of piecesOf(block)) {
      const more = weigh(piece);
      if (weight + more > BUDGET) close();
      body.push(piece);
      weight += more;
    }
  }
  close(unused);
  return chunks;
}

function piecesOf(block: Block) {
  const frame = block.kind === "lines" ? weigh(textOf({ ...block, text: "" })) : 0;
  if (block.kind !== "lines" || frame > BUDGET / 2) {
    const cuts = [...(block.kind === "lines" ? [LINES] : []), SENTENCES, LINES, WORDS];
    return cut(textOf(block), BUDGET, cuts).flatMap((piece) => piece.trim() || []);
  }
  return cut(block.text, BUDGET - frame, [LINES, WORDS]).map((text) =>
    textOf({ ...block, text: text.trimEnd() }),
  );
}

function cut(text: string, budget: number, [at, ...finer]: RegExp[]): string[] {
  if (weigh(text) <= budget) return [text];
  const parts = at ? text.split(at).flatMap((whole) => cut(whole, budget, finer)) : text.match(FEW_LETTERS);
  const pieces: string[] = [];
  let weight = Infinity;
  for (const part of parts ?? []) {
    const more = weigh(part);
    weight += more;
    if (weight <= budget) pieces[pieces.length - 1] += part;
    else {
      pieces.push(part);
      weight = more;
    }
  }
  return pieces;
}
