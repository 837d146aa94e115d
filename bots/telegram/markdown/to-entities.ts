import type { MessageEntity } from "grammy/types";
import { withBareNames } from "../mention-tokens.ts";
import { HANDLE, inlineSpans, type Span } from "./inline-spans.ts";

export const MAX_CHARS = 4096;

export interface Formatted {
  text: string;
  entities: MessageEntity[];
}

type Quotable = Span & { quoted?: boolean };

/** What begins a line and is not prose: a fenced block, closed or not, a quotation, a heading or small print. */
const BLOCK =
  /^[ \t]*(?<fence>`{3,}(?!.*`)|~{3,}(?!.*~))(?<info>.*)\n(?<code>[\s\S]*?)(?:\n?^[ \t]*\k<fence>[`~]*[ \t]*$|$(?![\s\S]))|^>>> (?<rest>[\s\S]+)|(?<quote>^> .*(?:\n>(?: .*)?$)*)|^#{1,6} +(?<heading>.+)|^-# +(?<small>.+)/gm;

/**
 * Turns Markdown into text with entities. Nothing is left for Telegram to parse, so no character needs escaping,
 * and what is not valid Markdown arrives as it was written. Lines stay as they are, and the text never grows.
 */
export function toEntities(markdown: string, mayPing: readonly string[]): Formatted {
  const formatted = join(blockSpans(markdown.replace(/\r\n?/g, "\n"), mayPing));
  return formatted.text.trim() ? formatted : asPlainText(markdown);
}

/** For when Telegram refuses the formatting. The marks stay, so that no link is lost. */
export function asPlainText(markdown: string): Formatted {
  return { text: withoutPings(withBareNames(markdown)), entities: [] };
}

/** For a name that could not be made code. The full-width sign pings nobody, and the text keeps its length. */
function withoutPings(text: string, entities: MessageEntity[] = []) {
  const code = entities.filter(({ type }) => type === "code" || type === "pre");
  return text.replace(HANDLE, (handle, _, at: number) =>
    code.some(({ offset, length }) => offset <= at && at < offset + length) ? handle : `＠${handle.slice(1)}`,
  );
}

function blockSpans(markdown: string, mayPing: readonly string[]): Quotable[] {
  const prose = (text: string) =>
    inlineSpans(text.replace(/^([ \t]*)[*-] (?=\S)(?![*-] )/gm, "$1• "), mayPing);
  const spans: Quotable[] = [];
  let from = 0;
  for (const { 0: whole, index, groups = {} } of markdown.matchAll(BLOCK)) {
    const { info = "", code, rest, quote, heading, small } = groups;
    spans.push(...prose(markdown.slice(from, index)));
    from = index + whole.length;
    const quoted = rest ?? quote?.replace(/^> ?/gm, "");
    if (code !== undefined) spans.push(codeBlock(info.trim(), code));
    else if (quoted !== undefined)
      spans.push(...blockSpans(quoted, mayPing).map((span) => ({ ...span, quoted: true })));
    else spans.push(...inlineSpans(heading ?? small ?? "", mayPing, [heading ? "bold" : "italic"]));
  }
  return [...spans, ...prose(markdown.slice(from))];
}

/** Whatever follows a fence and is not a language's name is somebody's words. */
function codeBlock(info: string, code: string): Span {
  const language = code && /^[\w+#.-]+$/.test(info) ? info : "";
  return { text: info === language ? code : `${info}\n${code}`, styles: [], code: { language } };
}

type Kind = MessageEntity extends infer One
  ? One extends MessageEntity
    ? Omit<One, "offset" | "length">
    : never
  : never;

/** From the outermost in. Telegram allows nothing on code but a quotation, so a spoiler or a link wins over it. */
function kindsOf({ styles, url, code, quoted }: Quotable): Kind[] {
  const outer: Kind[] = quoted ? [{ type: "blockquote" }] : [];
  if (code && !url && !styles.includes("spoiler")) {
    const language = code !== true && code.language;
    return [...outer, code === true ? { type: "code" } : { type: "pre", ...(language && { language }) }];
  }
  const link: Kind[] = url ? [{ type: "text_link", url }] : [];
  return [...outer, ...link, ...[...new Set(styles)].map((type) => ({ type }))];
}

/** An entity goes on for as long as all those around it do, so that any two are nested or apart. */
function join(spans: Quotable[]): Formatted {
  const entities: MessageEntity[] = [];
  let open: { key: string; entity: MessageEntity }[] = [];
  let text = "";
  for (const span of spans.filter((one) => one.text)) {
    const kinds = kindsOf(span);
    const differs = open.findIndex(({ key }, depth) => key !== JSON.stringify(kinds[depth]));
    if (differs >= 0) open = open.slice(0, differs);
    for (const kind of kinds.slice(open.length)) {
      const entity = { ...kind, offset: text.length, length: 0 };
      entities.push(entity);
      open.push({ key: JSON.stringify(kind), entity });
    }
    for (const { entity } of open) entity.length += span.text.length;
    text += span.text;
  }
  return { text: withoutPings(text, entities), entities };
}
