import { compile, type DomNode, type FormatCallback } from "html-to-text";

const UNREAD =
  "head title script style template noscript nav svg iframe select button dialog img hr [hidden] [aria-hidden=true] [role=navigation]";
const APART = { leadingLineBreaks: 2 };
const AFTER = { trailingLineBreaks: 2 };

const childrenNamed = (node: DomNode, ...names: string[]) =>
  (node.children ?? []).filter(({ name }) => names.includes(name ?? ""));

const rowsOf = (table: DomNode) =>
  childrenNamed(table, "thead", "tbody", "tfoot", "tr").flatMap((part) =>
    part.name === "tr" ? part : childrenNamed(part, "tr"),
  );

const holds = (node: DomNode, names: RegExp): boolean =>
  (node.children ?? []).some((child) => names.test(child.name ?? "") || holds(child, names));

function rawText(node: DomNode): string {
  if (node.type === "text") return node.data ?? "";
  if (node.name === "br") return "\n";
  if (node.name === "script" || node.name === "style" || node.attribs?.hidden !== undefined) return "";
  const inside = (node.children ?? []).map(rawText).join("");
  return /^(p|div|li)$/.test(node.name ?? "") ? `${inside}\n` : inside;
}

const oneLine = (node: DomNode) => rawText(node).replace(/\s+/g, " ").trim();

const verbatim =
  (write: (node: DomNode) => string): FormatCallback =>
  (node, _walk, builder) => {
    builder.openBlock({ ...APART, isPre: true });
    builder.addInline(write(node));
    builder.closeBlock(AFTER);
  };

const heading = verbatim((node) => oneLine(node) && `${"#".repeat(Number(node.name?.[1]))} ${oneLine(node)}`);

const code = verbatim((node) => {
  const text = rawText(node).replace(/^\n+/, "").trimEnd();
  const fence = text.includes("```") ? "~~~~" : "```";
  return `${fence}\n${text}\n${fence}`;
});

const grid = verbatim((node) => {
  const [head = [], ...rest] = rowsOf(node).map((row) =>
    childrenNamed(row, "th", "td").map((cell) => oneLine(cell).replaceAll("|", "\\|")),
  );
  const rows = [head, head.map(() => "---"), ...rest].map((cells) => `| ${cells.join(" | ")} |`);
  return [...childrenNamed(node, "caption").map((caption) => `${oneLine(caption)}\n`), ...rows].join("\n");
});

/** Old pages and e-mails lay themselves out with tables, and those hold no rows worth keeping. */
const table: FormatCallback = (node, walk, builder, options) => {
  if (rowsOf(node).length > 1 && !holds(node, /^(table|h[1-6]|pre)$/))
    return grid(node, walk, builder, options);
  walk(node.children, builder);
};

const convert = compile({
  wordwrap: false,
  limits: { maxInputLength: Number.MAX_SAFE_INTEGER, maxDepth: 500 },
  baseElements: { selectors: ["main"], returnDomByDefault: true },
  formatters: { markedHeading: heading, fencedCode: code, markedTable: table },
  selectors: [
    ...UNREAD.split(" ").map((selector) => ({ selector, format: "skip" })),
    ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, format: "markedHeading" })),
    ...["td", "th", "dt", "dd", "summary", "figcaption"].map((selector) => ({ selector, format: "block" })),
    { selector: "a", format: "inline" },
    { selector: 'a[href^="http"]', format: "anchor", options: { hideLinkHrefIfSameAsText: true } },
    { selector: "ul", options: { itemPrefix: "- " } },
    { selector: "pre", format: "fencedCode" },
    { selector: "table", format: "markedTable" },
  ],
});

const convertTitle = compile({
  wordwrap: false,
  baseElements: { selectors: ["title"], returnDomByDefault: false },
  limits: { maxBaseElements: 1 },
});

/** What a reader would see of a page, as Markdown. It blocks its thread, so a stranger's page takes `readDocument`. */
export function htmlToText(html: string) {
  return convert(html)
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

export const titleOfHtml = (html: string) => convertTitle(html.slice(0, 100_000)).trim() || undefined;
