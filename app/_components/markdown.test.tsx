import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test } from "vitest";
import { markTags } from "@/server/conversations/script-markup.ts";
import { Markdown } from "./markdown.tsx";

const render = (text: string) => renderToStaticMarkup(<Markdown>{text}</Markdown>);
const links = (text: string) => [...render(text).matchAll(/href="([^"]*)"/g)].map((match) => match[1]);

describe("raw HTML", () => {
  test.each(["script", "style", "iframe", "b", "img"])("<%s> shows as text", (tag) => {
    const html = render(`<${tag}>one</${tag}>\n\nInline <${tag}>two</${tag}>`);
    expect(html).not.toContain(`<${tag}>`);
    expect(html).toContain(`&lt;${tag}&gt;one&lt;/${tag}&gt;`);
    expect(html).toContain(`&lt;${tag}&gt;two&lt;/${tag}&gt;`);
  });

  test("leaves the Markdown inside it working", () => {
    expect(render("<div>\n**bold**\n</div>")).toContain("<strong>bold</strong>");
  });
});

describe("images", () => {
  test("become links and are not loaded", () => {
    const text = "![The stage](https://example.com/stage.png)";
    expect(render(text)).not.toMatch(/<img|<link|src=/);
    expect(render(text)).toContain("The stage");
    expect(links(text)).toEqual(["https://example.com/stage.png"]);
  });

  test.each(["data:image/png;base64,AAAA", "/stage.png"])("at %s keep only their description", (address) => {
    const html = render(`![The stage](${address})`);
    expect(html).not.toContain(address);
    expect(html).toContain("The stage");
  });

  test("inside a link do not nest a second link", () => {
    expect(links("[![Poster](https://example.com/a.png)](https://example.com/show)")).toEqual([
      "https://example.com/show",
    ]);
  });
});

describe("links", () => {
  test.each(["https://example.com/a", "http://example.com/a", "mailto:wren@example.com"])(
    "%s is live",
    (address) => {
      expect(links(`[here](${address})`)).toEqual([address]);
    },
  );

  test.each([
    "javascript:void(0)",
    "JaVaScRiPt:void(0)",
    "java&#9;script:void(0)",
    "data:text/html,hi",
    "tel:123",
    "/settings",
    "//example.com",
    "",
  ])("%j is plain text", (address) => {
    expect(render(`[here](${address})`)).toContain("<p><span>here</span></p>");
  });

  test("open elsewhere and tell nothing of this page", () => {
    expect(render("https://example.com")).toContain('target="_blank" rel="noopener noreferrer nofollow"');
  });
});

describe("code blocks", () => {
  test("are highlighted, name their language and can be copied", () => {
    const html = render("```python\nreturn 1\n```");
    expect(html).toContain('<span class="hljs-keyword">return</span>');
    expect(html).toContain(">python</span>");
    expect(html).toContain('aria-label="Copy code"');
  });

  test("in an unknown language stay plain", () => {
    expect(render("```cuesheet\n<go>\n```")).toContain("&lt;go&gt;");
  });

  test("render while the closing fence has yet to arrive", () => {
    expect(render("```js\nconst cue")).toContain('<span class="hljs-keyword">const</span>');
  });
});

test("keeps single line breaks", () => {
  expect(render("one\ntwo")).toContain("one<br/>");
});

test("renders tables, task lists and double-tilde strikes", () => {
  const html = render("| Cue |\n|---|\n| Go |\n\n- [x] Props\n\n~~cut~~ and ~kept~");
  expect(html).toContain("<td>Go</td>");
  expect(html).toContain('aria-label="Done"');
  expect(html).toContain("<del>cut</del> and ~kept~");
});

describe("a display script's HTML", () => {
  const shown = (replacement: string, capture = "") =>
    renderToStaticMarkup(<Markdown scripted>{markTags(replacement).replace("$1", capture)}</Markdown>);

  test("is formatting, with Markdown inside it and typed tags as text", () => {
    const html = shown(
      "<details>\n    <summary>Mood</summary>\n<b>$1</b></details>",
      "*calm* <b>x</b> `<i>`",
    );
    expect(html).toContain("<summary>Mood</summary>");
    expect(html).toContain("<b><em>calm</em> &lt;b&gt;x&lt;/b&gt; <code>&lt;i&gt;</code></b>");
    expect(html).not.toContain("<br");
  });

  test.each([
    "<style>\np { color: red }\n\nb { color: red }</style>kept",
    "<script>red()</script>kept",
    '<div style="position:fixed;color:red" class="red" id="red" onclick="red()">kept</div>',
    '<iframe src="https://example.com/red"></iframe><link rel="stylesheet" href="https://example.com/red">kept',
    '<video src="https://example.com/red" poster="https://example.com/red">kept</video>',
    '<form action="/red"><button formaction="/red">kept</button></form>',
    '<a href="javascript:red()">kept</a><a href="/red">too</a>',
    '<svg><image href="https://example.com/red"/></svg>kept',
  ])("loses all but the words of %j", (replacement) => {
    expect(shown(replacement)).toContain("kept");
    expect(shown(replacement)).not.toContain("red");
  });

  test("loads no image", () => {
    const html = shown('<img src="https://example.com/a.png" srcset="https://example.com/b.png" alt="Map">');
    expect(html).not.toMatch(/<img|<link|src/i);
    expect(html).toContain("Map");
  });

  test("cannot be imitated in text that no script has been over", () => {
    expect(render(markTags("<b>bold</b>"))).not.toContain("<b>");
  });
});
