interface Range {
  start: number;
  end: number;
}

interface CodeBlock extends Range {
  /** The code between the fence lines, without the line breaks that adjoin them. */
  body: Range;
  reopen: string;
  close: string;
}

/** Where one piece ends and the next begins. Only white space lies between the two. */
interface Cut {
  end: number;
  next: number;
}

/** Mentions and emoji, links, inline code, spoilers and bold text, which all break when cut. */
const UNBREAKABLE =
  /<[^<>\n]+>|\[[^[\]\n]*\]\([^()\s]*(?:\([^()\s]*\))?[^()\s]*\)|https?:\/\/[!-~]+|`[^`\n]+`|\|\|[^|\n]+\|\||\*\*[^*\n]+\*\*/g;

const PARAGRAPH = /\n(?:[ \t\r]*\n)+/g;
const LINE = /\n/g;
const SENTENCE = /(?<=[.!?…]["'”’)*_]{0,3})[ \t]+|(?<=[。！？][」』”）]?)(?![」』”）。！？])/g;
const SPACE = /[ \t]+/g;

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/**
 * Splits text into messages of at most `maxChars` UTF-16 units, at the most natural break that fits. Only the
 * white space at a break is dropped. A code block that spans a break is closed and opened again.
 */
export function splitMessage(text: string, maxChars: number): string[] {
  if (!Number.isInteger(maxChars) || maxChars < 2) {
    throw new RangeError(`A message must hold at least 2 characters, but the limit is ${maxChars}.`);
  }
  const source = text.trimEnd().replace(/^\s*\n/, "");
  if (source.length <= maxChars) return source ? [source] : [];

  const blocks = findCodeBlocks(source, maxChars);
  const blockAt = (index: number) => blocks.find((block) => block.start < index && index < block.end);
  const pieces: string[] = [];
  for (let start = 0; start < source.length; ) {
    const reopen = blockAt(start)?.reopen ?? "";
    const { end, next } = findCut(source, { start, end: start + maxChars - reopen.length }, blockAt);
    const content = source.slice(start, end);
    if (content.trim()) pieces.push((reopen + content + (blockAt(end)?.close ?? "")).trimEnd());
    start = next;
  }
  return pieces;
}

function findCut(source: string, room: Range, blockAt: (index: number) => CodeBlock | undefined): Cut {
  const fits = ({ end, next }: Cut) => {
    const block = blockAt(end) ?? blockAt(next);
    if (!block) return end > room.start && end <= room.end;
    const leavesCodeOnBothSides = end > block.body.start && next < block.body.end;
    return end > room.start && end + block.close.length <= room.end && leavesCodeOnBothSides;
  };
  const closing = blockAt(source.length)?.close ?? "";
  if (source.length + closing.length <= room.end) return { end: source.length, next: source.length };

  // Reading past the limit reveals a link or a grapheme that straddles it.
  const size = room.end - room.start;
  const window = source.slice(room.start, room.end + size + 2);
  const find = (pattern: RegExp): Range[] =>
    Array.from(window.matchAll(pattern), ({ index, 0: match }) => ({
      start: room.start + index,
      end: room.start + index + match.length,
    }));
  const at = (index: number): Cut => ({ end: index, next: index });
  const edges = Array.from(graphemes.segment(window), ({ index }) => room.start + index);
  const isEdge = new Set(edges);
  const unbreakable = find(UNBREAKABLE);
  const whole = (cut: Cut) => !unbreakable.some(({ start, end }) => start < cut.end && cut.end < end);
  const gaps = (pattern: RegExp) =>
    find(pattern)
      // Spaces inside a line of code are kept.
      .map(({ start, end }) => (blockAt(start) && pattern !== LINE ? at(start) : { end: start, next: end }))
      .filter(({ next }) => isEdge.has(next));
  const inProse = (cut: Cut) => !blockAt(cut.end);
  const fillsPiece = (cut: Cut) => cut.end - room.start >= size / 2;

  const lines = gaps(LINE);
  const spaces = gaps(SPACE);
  const fromBestToWorst = [
    gaps(PARAGRAPH).filter(inProse).filter(fillsPiece),
    lines.filter(fillsPiece),
    gaps(SENTENCE).filter(inProse).filter(whole).filter(fillsPiece),
    [...lines, ...spaces.filter(inProse).filter(whole)].sort((a, b) => a.end - b.end),
    spaces.filter(whole),
    unbreakable.flatMap(({ start, end }) => [at(start), at(end)]).filter(({ end }) => isEdge.has(end)),
    spaces,
    edges.map(at),
    find(/./gsu).map(({ end }) => at(end)),
  ];
  for (const cuts of fromBestToWorst) {
    const cut = cuts.findLast(fits);
    if (cut) return cut;
  }
  // White space alone precedes a code block that fills the room.
  return at(room.start + 1);
}

/** A block whose fences would take up half of a message is left to be split as plain text. */
function findCodeBlocks(source: string, maxChars: number): CodeBlock[] {
  const blocks: CodeBlock[] = [];
  const opening = /^([ \t]*)(`{3,}(?!.*`)|~{3,}(?!.*~))(.*)\r?\n/gm;
  for (let open = opening.exec(source); open; open = opening.exec(source)) {
    const [reopen, indent, marker = ""] = open;
    const closing = new RegExp(`\\n[ \\t]*${marker}${marker[0]}*(?=[ \\t\\r]*(?:\\n|$))`, "g");
    closing.lastIndex = opening.lastIndex - 1;
    const closed = closing.exec(source);
    const body = { start: opening.lastIndex, end: closed?.index ?? source.length };
    // A block that was never closed reaches past the text, so that the last piece closes it too.
    const end = closed ? closing.lastIndex : source.length + 1;
    const close = `\n${indent}${marker}`;
    if (reopen.length + Math.max(close.length, end - body.end) <= maxChars / 2) {
      blocks.push({ start: open.index, end, body, reopen, close });
    }
    opening.lastIndex = end;
  }
  return blocks;
}
