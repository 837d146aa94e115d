import { deflateSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";

/** A line of a page: its text, and its size if that is not 11 points. An empty one leaves a gap. */
type Line = string | [text: string, size: number];

const LATIN = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>";
// It names a predefined character map and embeds none, as many Japanese PDFs do.
const JAPANESE =
  "<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6>>>>]>>";

function drawing(lines: Line[]) {
  const shown = lines.map((line) => {
    const [text, size] = typeof line === "string" ? [line, 11] : line;
    const wide = /[^ -~]/.test(text);
    const hex = (wide ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text)).toString("hex");
    return `/${wide ? "J" : "L"} ${size} Tf 0 -${size * 1.3} Td <${hex}> Tj`;
  });
  return Buffer.from(`BT 50 780 Td ${shown.join(" ")} ET`);
}

/** A page is its lines, or else the bytes that draw it. */
export function makePdf(pages: (Line[] | Buffer)[], { locked = false } = {}) {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, n) => `${3 + 2 * n} 0 R`).join(" ")}]>>`,
    ...pages.flatMap((page, n) => {
      const stream = deflateSync(Array.isArray(page) ? drawing(page) : page, { level: 1 }).toString("latin1");
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents ${4 + 2 * n} 0 R/Resources<</Font<</L${LATIN}/J${JAPANESE}>>>>>>`,
        `<</Length ${stream.length}/Filter/FlateDecode>>stream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = "0000000000 65535 f \n";
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const key = `<${"ab".repeat(32)}>`;
  const lock = locked ? `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>/ID[<00><00>]` : "";
  const size = objects.length + 1;
  const end = `xref\n0 ${size}\n${table}trailer<</Size ${size}/Root 1 0 R${lock}>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + end, "latin1");
}

const paragraph = (text: string) =>
  text.startsWith("# ")
    ? `<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>${text.slice(2)}</w:t></w:r></w:p>`
    : `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

const row = (cells: string[]) =>
  `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join("")}</w:tr>`;

/** Each part is a paragraph, a heading after `# `, or the rows of a table. */
export function makeDocx(parts: (string | string[][])[]) {
  const body = parts.map((part) =>
    typeof part === "string" ? paragraph(part) : `<w:tbl>${part.map(row).join("")}</w:tbl>`,
  );
  const xml = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body.join("")}</w:body></w:document>`;
  return Buffer.from(zipSync({ "word/document.xml": strToU8(xml) }));
}
