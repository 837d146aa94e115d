import { Marked, type MarkedToken, type Token } from "marked";
import { mentionedId } from "../mention-tokens.ts";

export type Style = "bold" | "italic" | "strikethrough" | "spoiler";

/** A stretch of text that looks the same throughout. */
export interface Span {
  text: string;
  styles: Style[];
  url?: string;
  /** True inside a line. A block has a language, which may be empty. */
  code?: true | { language: string };
}

type Look = Omit<Span, "text">;

/** Telegram pings whoever such a name belongs to, unless it is code. */
export const HANDLE = /((?<![\p{L}\p{N}_/@])@[a-z]\w{2,})/giu;

const marked = new Marked({
  extensions: [
    {
      name: "spoiler",
      level: "inline",
      start: (source) => source.indexOf("||"),
      tokenizer(source) {
        const [raw, inside] = /^\|\|(.+?)\|\|/s.exec(source) ?? [];
        return raw && inside ? { type: "spoiler", raw, tokens: this.lexer.inlineTokens(inside) } : undefined;
      },
    },
  ],
  // What looks like HTML is only text in a chat.
  tokenizer: { tag: () => undefined },
});

/** `mayPing` holds the ids of the only people whom a link may mention. */
export function inlineSpans(markdown: string, mayPing: readonly string[], styles: Style[] = []): Span[] {
  const walk = (tokens: Token[], look: Look): Span[] => tokens.flatMap((token) => spansOf(token, look));
  const styled = (tokens: Token[], look: Look, style: Style) =>
    walk(tokens, { ...look, styles: [...look.styles, style] });
  const words = (text: string, look: Look): Span[] => [{ ...look, text }];

  function spansOf(given: Token, look: Look): Span[] {
    if (given.type === "spoiler") return styled(given.tokens ?? [], look, "spoiler");
    const token = given as MarkedToken;
    switch (token.type) {
      case "strong":
        return styled(token.tokens, look, "bold");
      case "em":
        return styled(token.tokens, look, "italic");
      case "del":
        // A single tilde is a sing-song voice~
        return token.raw.startsWith("~~")
          ? styled(token.tokens, look, "strikethrough")
          : [...words("~", look), ...walk(token.tokens, look), ...words("~", look)];
      case "codespan":
        // A command can be tapped, unless it is code.
        return [{ ...look, text: token.text, ...(!/^\/[a-z]+$/.test(token.text) && { code: true }) }];
      case "escape":
        return words(token.text, look);
      case "link":
      case "image":
        return linked(token, look);
      default:
        return words(token.raw, look);
    }
  }

  function linked(
    { raw, href, text, tokens }: Extract<MarkedToken, { href: string; tokens: Token[] }>,
    look: Look,
  ) {
    // Telegram finds a bare address by itself.
    if (!/^!?\[/.test(raw)) return words(text, look);
    const userId = mentionedId(href);
    if (userId) return walk(tokens, mayPing.includes(userId) ? { ...look, url: href } : look);
    if (!/^https?:\/\//i.test(href)) return words(raw, look);
    return text.trim() ? walk(tokens, { ...look, url: href }) : words(href, look);
  }

  return walk(new marked.Lexer(marked.defaults).inlineTokens(markdown), { styles })
    .reduce(merge, [])
    .flatMap(handlesAsCode);
}

/** An escape cuts a word in two. */
function merge(spans: Span[], next: Span) {
  const last = spans.at(-1);
  if (last && !last.code && !next.code && last.url === next.url && `${last.styles}` === `${next.styles}`)
    last.text += next.text;
  else spans.push(next);
  return spans;
}

const handlesAsCode = (span: Span): Span[] =>
  span.code
    ? [span]
    : span.text
        .split(HANDLE)
        .map((text, index) => ({ ...span, text, ...(index % 2 === 1 && { code: true }) }));
