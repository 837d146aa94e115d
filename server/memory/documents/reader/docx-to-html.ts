import mammoth from "mammoth";
import { TroupeError } from "../../../errors.ts";
import { readZip } from "../../../formats/bytes/zip.ts";

export async function docxToHtml(buffer: Buffer) {
  const members = readZip(buffer)?.members ?? [];
  if (!members.some(({ path }) => /^word\/document\d*\.xml$/.test(path))) {
    throw new TroupeError(
      "invalid",
      "That file is an archive, a spreadsheet or another format that Troupe cannot read. Save it as PDF, DOCX or text.",
    );
  }
  // The converter trusts the sizes that an archive claims. This holds each part to its claim first.
  for (const member of members) if (!member.path.startsWith("word/media/")) member.read();
  const { value } = await mammoth.convertToHtml(
    { buffer },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      includeEmbeddedStyleMap: false,
      externalFileAccess: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  return value;
}
