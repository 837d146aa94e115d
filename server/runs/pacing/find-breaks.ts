const MAX_PARTS = 5;
/** A sentence shorter than this keeps the next one company. */
const SHORTEST_SENTENCE = 24;

const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*`)|~{3,})/;
const LIST_ITEM = /^\s*(?:[-*+•]|\d+[.)])\s/;
/** Lines whose layout means something: quotations, tables, headings, small print and whatever is indented. */
const LAID_OUT = /^(?:\s|>|\||#{1,6}\s|-#\s)/;
const INTRODUCES = /^#{1,6}\s|[:：][*_]*\s*$/;
/** Links, mentions, code, spoilers, emphasis, speech and asides, which all break when cut. */
const UNBREAKABLE =
  /\[[^[\]]*\]\([^()]*(?:\([^()]*\))?[^()]*\)|https?:\/\/\S+|<[^<>\n]+>|(`+)[^`]+\1|\|\|[^|]+\|\||(\*{1,3})[^*]+\2|\b(_{1,3})[^_]+\3\b|~~[^~]+~~|"[^"]*"|“[^“”]*”|「[^「」]*」|\([^()]*\)/g;
const SENTENCE_END =
  /(?<=[.!?…]["'”’)*_]{0,3})(?<!\b(?:Mrs?|Ms|Dr|St|Prof|vs|No|[A-Za-z]|\d+)\.)\s+(?=[^\s\p{Ll}])|(?<=[。！？])(?=[^\s」』”）。！？])/gu;

interface Block {
  start: number;
  text: string;
  /** Only prose is cut between its sentences. */
  prose: boolean;
  isList: boolean;
}

/**
 * The offsets at which a reply's later messages begin: between paragraphs and sentences, and never within code, a
 * list, a link or emphasis.
 */
export function findBreaks(text: string): number[] {
  const kept = [...text.matchAll(UNBREAKABLE)];
  // Emphasis ends with its paragraph, but a spoiler or a link that was cut would show what it holds.
  const spanning = kept.filter(([span]) => /^(?:\|\||\[)/.test(span));
  const starts = [0];
  function offer(at: number, shortest: number) {
    const isLongEnough = at - (starts.at(-1) ?? 0) >= Math.max(shortest, text.length / 50);
    if (isLongEnough && !within(spanning, at)) starts.push(at);
  }

  for (const [index, block] of blocksOf(text).entries()) {
    if (index > 0) offer(block.start, 1);
    if (!block.prose) continue;
    const spans = [...block.text.matchAll(UNBREAKABLE)];
    for (const match of block.text.matchAll(SENTENCE_END)) {
      const at = match.index + match[0].length;
      if (!within(spans, at)) offer(block.start + at, SHORTEST_SENTENCE);
    }
  }

  while (starts.length > MAX_PARTS) {
    const joined = starts
      .slice(1)
      .map((_, index) => (starts[index + 2] ?? text.length) - (starts[index] ?? 0));
    starts.splice(joined.indexOf(Math.min(...joined)) + 1, 1);
  }
  return starts.slice(1);
}

const within = (spans: RegExpExecArray[], at: number) =>
  spans.some((span) => span.index < at && at < span.index + span[0].length);

/** Paragraphs, where a code block or a list is one, together with the line that introduces it. */
function blocksOf(text: string) {
  const blocks: Block[] = [];
  let [start, fence, afterBlank, previous] = [0, "", false, ""];
  for (const line of text.split("\n")) {
    const marks = FENCE.exec(line)?.[1];
    const last = blocks.at(-1);
    if (fence) {
      if (marks?.startsWith(fence) && line.trimEnd().endsWith(marks)) fence = "";
    } else if (!line.trim()) afterBlank = true;
    else {
      const isList = LIST_ITEM.test(line);
      const prose = !marks && !isList && !LAID_OUT.test(line);
      const goesOn = !afterBlank || INTRODUCES.test(previous) || /^\s/.test(line) || (isList && last?.isList);
      if (last && goesOn) {
        last.text = text.slice(last.start, start + line.length);
        last.prose &&= prose;
        last.isList ||= isList;
      } else blocks.push({ start, text: line, prose, isList });
      [fence, afterBlank, previous] = [marks ?? "", false, line];
    }
    start += line.length + 1;
  }
  return blocks;
}
