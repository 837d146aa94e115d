import type { Options } from "react-markdown";
import rehypeRaw from "rehype-raw";
import rehypeSanitize, { type Options as Allowed } from "rehype-sanitize";
import { SCRIPT_TAG } from "@/server/conversations/script-markup.ts";

/** Stands for a typed `<` while the parsers run. An escape would show inside code. */
const TYPED = "\uFDE1";

const TAGS = `a b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img input ins kbd li mark ol p
  pre q s small span strong sub summary sup table tbody td tfoot th thead tr u ul`;

// No styles, ids or handlers. Links and images go through the same components as Markdown's own.
const ALLOWED: Allowed = {
  tagNames: TAGS.split(/\s+/),
  strip: ["script", "style", "title", "template", "svg", "iframe", "textarea", "select"],
  attributes: {
    a: ["href"],
    code: [["className", /^language-./]],
    details: ["open"],
    img: ["src", "alt"],
    input: ["checked"],
    li: [["className", "task-list-item"]],
    ol: ["start"],
    td: ["colSpan", "rowSpan"],
    th: ["colSpan", "rowSpan"],
  },
};

interface TreeNode {
  value?: string;
  children?: TreeNode[];
}

function restoreTyped(node: TreeNode) {
  if (node.value) node.value = node.value.replaceAll(TYPED, "<");
  node.children?.forEach(restoreTyped);
}

export const SCRIPT_HTML_PLUGINS: NonNullable<Options["rehypePlugins"]> = [
  rehypeRaw,
  [rehypeSanitize, ALLOWED],
  () => restoreTyped,
];

/** Leaves only the scripts' own tags for the parser to find. */
export const toScriptHtml = (text: string) =>
  text
    .replaceAll("<", TYPED)
    .replaceAll(SCRIPT_TAG, "<")
    // Only for looks: Markdown would cut these at a blank line, and the rest of them would show as text.
    .replace(/<(style|script)\b.*?(?:<\/\1>|$)|<!--.*?(?:-->|$)/gis, "")
    // A line break that lays out the HTML is not one in the message.
    .replace(/(<[^<>]*>)[ \t]*\n\s*(?=<)/g, "$1 ");
