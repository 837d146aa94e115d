import { TroupeError } from "../../errors.ts";
import { decodeText } from "../bytes/decode-text.ts";
import type { PngText, readPng } from "../bytes/png.ts";
import type { ZipMember } from "../bytes/zip.ts";
import { parseJson } from "../fields/json.ts";
import {
  fileTooLarge,
  MAX_FILE_BYTES,
  MAX_UNPACKED_BYTES,
  MAX_UNPACKED_FILES,
  requireAtMost,
} from "../limits.ts";
import { type Content, readJson } from "../read-json.ts";
import type { Report } from "../report.ts";
import { withAssets } from "./card-assets.ts";
import { ASSET_CHUNK } from "./write-card.ts";

/** The first that can be read wins. A TomoriBot avatar may still carry the card that it was made from. */
const KEYWORDS = ["tomoripreset", "ccv3", "chara"];
const MAX_ATTEMPTS = 4;

/** Undefined if the picture holds no card. */
export function readPngCard(
  { picture, texts, complete }: ReturnType<typeof readPng>,
  name: string,
  report: Report,
) {
  const candidates = KEYWORDS.flatMap((keyword) => {
    const found = texts.filter((text) => text.keyword.toLowerCase() === keyword);
    return keyword === "tomoripreset" ? found.reverse() : found;
  });
  let failure: unknown;
  for (const text of candidates.slice(0, MAX_ATTEMPTS)) {
    let json: unknown;
    try {
      json = jsonOf(text, report);
    } catch (error) {
      if (!(error instanceof TroupeError && error.code === "invalid")) throw error;
      failure ??= error;
      continue;
    }
    if (failure) report.changed("One copy of the card in this picture is damaged, so another was used.");
    if (!text.intact()) report.changed("The card's checksum is wrong, so check that its text is whole.");
    if (!complete) report.changed("The picture is cut short, but the card in it is whole.");
    return inContainer(readJson(json, name, report), "PNG", assetsOf(texts), picture, report);
  }
  if (failure) throw failure;
  return undefined;
}

function jsonOf(text: PngText, report: Report) {
  const what = "The card in that picture";
  const raw = text.read();
  if (!raw) throw new TroupeError("invalid", `${what} is damaged. Download or export it again.`);
  // Base64 has no braces, and TomoriBot writes its JSON as it is.
  const bytes = raw.includes("{") ? raw : Buffer.from(raw.toString("latin1"), "base64");
  return parseJson(decodeText(bytes, report), report, what);
}

function assetsOf(texts: PngText[]) {
  const chunks = texts.filter(({ keyword }) => keyword.startsWith(ASSET_CHUNK));
  requireAtMost(MAX_UNPACKED_FILES, chunks.length, "files");
  const files = new Map<string, Uint8Array>();
  let room = MAX_UNPACKED_BYTES;
  for (const chunk of chunks) {
    const base64 = chunk.read(room);
    if (!base64)
      throw new TroupeError("invalid", "A file inside that picture is damaged. Export the card again.");
    room -= base64.length;
    files.set(chunk.keyword.slice(ASSET_CHUNK.length), Buffer.from(base64.toString("latin1"), "base64"));
  }
  return files;
}

/** A CHARX file, a TomoriBot bundle or a server's configuration. `leading` is the picture that some sites put before the archive. */
export function readArchive(all: ZipMember[], leading: Buffer, name: string, report: Report): Content {
  const members = all.filter(({ path }) => !/^__MACOSX\/|(^|\/)\.DS_Store$/.test(path));
  // Unpacking and packing again by hand puts everything into one folder.
  const main = [/^card\.json$/, /^persona\.json$/, /^troupe\.json$/, /^[^/]+\/(card|persona|troupe)\.json$/]
    .map((pattern) => members.find(({ path }) => pattern.test(path)))
    .find(Boolean);
  if (!main) {
    throw new TroupeError(
      "invalid",
      "That archive holds neither the card.json of a CHARX file, the persona.json of a TomoriBot bundle nor the troupe.json of a server. Unpack it, and import the files in it.",
    );
  }
  if (main.size > MAX_FILE_BYTES) throw fileTooLarge();
  const json = parseJson(
    decodeText(main.read(), report),
    report,
    `The ${main.path.split("/").at(-1)} in that archive`,
  );
  const content = readJson(json, name, report);

  const folder = main.path.slice(0, main.path.lastIndexOf("/") + 1);
  const others = members.filter(({ path }) => path !== main.path && path.startsWith(folder));
  const files = new Map<string, Uint8Array>(
    others.map((member) => [member.path.slice(folder.length), member.read()]),
  );
  if (content.kind === "configuration") return { ...content, files, format: `${content.format}, ZIP` };
  if (main.path.endsWith("card.json")) {
    return inContainer(content, "CHARX", files, leading.length > 0 ? leading : null, report);
  }
  const avatar = files.get("avatar.png") ?? null;
  files.delete("avatar.png");
  if (files.size === 1) files.delete("manifest.json");
  return inContainer(content, "ZIP bundle", files, avatar, report);
}

export function inContainer(
  content: Content,
  container: string,
  files: Map<string, Uint8Array>,
  picture: Uint8Array | null,
  report: Report,
): Content {
  const format = `${content.format}, ${container}`;
  return { ...(content.kind === "card" ? withAssets(content, files, picture, report) : content), format };
}
