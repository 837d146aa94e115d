"use client";

import { ImageIcon } from "lucide-react";
import { createContext, memo, type ReactNode, use } from "react";
import ReactMarkdown, { type Components, type ExtraProps, type Options } from "react-markdown";
import rehypeHighlight from "rehype-highlight";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { SCRIPT_TAG } from "@/server/conversations/script-markup.ts";
import { CodeBlock } from "./code-block.tsx";
import { SCRIPT_HTML_PLUGINS, toScriptHtml } from "./markdown-html.ts";
import { cn } from "./ui/cn.ts";
import { Table } from "./ui/table.tsx";

type TreeNode = NonNullable<ExtraProps["node"]>["children"][number];

const LIVE_PROTOCOLS = new Set(["http:", "https:", "mailto:"]);

/** Relative addresses are dead too: a reply must not be able to link into the dashboard's own routes. */
function liveAddress(address: string): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url && LIVE_PROTOCOLS.has(url.protocol) ? url.href : undefined;
}

const InsideLink = createContext(false);

function ExternalLink({ href, children }: { href?: string; children?: ReactNode }) {
  // A linked image would otherwise become a link within a link.
  if (use(InsideLink) || !href) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer nofollow" title={href} className="link">
      <InsideLink value={true}>{children}</InsideLink>
    </a>
  );
}

function textOf(node: TreeNode | undefined): string {
  if (node?.type === "element") return node.children.map(textOf).join("");
  return node?.type === "text" ? node.value : "";
}

function languageOf(code: TreeNode | undefined): string | undefined {
  return code?.type === "element"
    ? /language-([^,]+)/.exec(String(code.properties.className))?.[1]
    : undefined;
}

const components: Components = {
  a: ({ href, children }) => <ExternalLink href={href}>{children}</ExternalLink>,
  // Loading an image would hand the reader's address, and whatever the model put in the URL, to its host.
  img: ({ src, alt }) => (
    <ExternalLink href={typeof src === "string" ? src : undefined}>
      <ImageIcon className="mr-1 inline size-3.5 align-[-0.15em]" />
      {alt || "Image"}
    </ExternalLink>
  ),
  pre: ({ node, children }) => (
    <CodeBlock code={textOf(node).replace(/\n$/, "")} label={languageOf(node?.children[0])}>
      {children}
    </CodeBlock>
  ),
  table: ({ children }) => (
    <div className="rounded-lg border">
      <Table className="[&_tbody_tr]:border-t [&_th]:font-medium">{children}</Table>
    </div>
  ),
  input: ({ checked }) => (
    <input
      type="checkbox"
      checked={checked}
      disabled
      aria-label={checked ? "Done" : "Not done"}
      className="align-[-0.15em]"
    />
  ),
};

/** Takes constructs out of the grammar, so that they are ordinary text and the Markdown around them still works. */
function remarkWithout(this: { data(): object }, constructs: string[]) {
  const data: { micromarkExtensions?: unknown[] } = this.data();
  data.micromarkExtensions = [...(data.micromarkExtensions ?? []), { disable: { null: constructs } }];
}

const highlight = rehypeHighlight();

function optionsFor(without: string[], rehypePlugins: NonNullable<Options["rehypePlugins"]>): Options {
  return {
    components,
    urlTransform: liveAddress,
    // Characters end lines with a tilde~ far more often than they strike text through with one.
    remarkPlugins: [[remarkGfm, { singleTilde: false }], remarkBreaks, [remarkWithout, without]],
    // One highlighter for all renders: making one registers every grammar anew.
    rehypePlugins: [...rehypePlugins, () => highlight],
  };
}

const PLAIN = optionsFor(["htmlFlow", "htmlText"], []);
// Tags are read one by one, not as blocks, so that the Markdown between them works. Indentation is only layout.
const SCRIPTED = optionsFor(["htmlFlow", "codeIndented"], SCRIPT_HTML_PLUGINS);

interface MarkdownProps {
  children: string;
  /** Display scripts have been over the text, and the tags that they marked are formatting. */
  scripted?: boolean;
  className?: string;
}

/** Renders text that nobody vouches for, such as a model's reply, whole or while it streams. */
export const Markdown = memo(function Markdown({ children, scripted, className }: MarkdownProps) {
  const html = scripted && children.includes(SCRIPT_TAG);
  return (
    <div dir="auto" className={cn("markdown", className)}>
      <ReactMarkdown {...(html ? SCRIPTED : PLAIN)}>{html ? toScriptHtml(children) : children}</ReactMarkdown>
    </div>
  );
});
