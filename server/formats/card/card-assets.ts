import * as codec from "../fields/codecs.ts";
import { isObject, type JsonObject, objectOr } from "../fields/json.ts";
import type { ParsedCard } from "../parsed-file.ts";
import { listOf, type Report } from "../report.ts";

/** The first spelling is the specification's. */
const EMBEDDED = /^(embeded:\/\/|embedded:\/\/|__asset:)/;

const INLINE = /^data:[^,]*;base64,/;

export const uriOf = (asset: JsonObject) => codec.exactText.read(asset.uri) ?? "";

export const embeddedPath = (uri: string) => (EMBEDDED.test(uri) ? uri.replace(EMBEDDED, "") : undefined);

/** The card's own list of its pictures and sounds. */
export function describedAssets(extra: JsonObject): JsonObject[] {
  const { assets } = objectOr(extra.data);
  return Array.isArray(assets) ? assets.filter(isObject) : [];
}

export function mainIcon(assets: JsonObject[]) {
  const icons = assets.filter(({ type }) => type === "icon");
  return icons.find(({ name }) => name === "main") ?? icons[0];
}

/** The pictures of its moods that a card carries itself. Some writers call them expressions. */
export function emotionsOf(extra: JsonObject) {
  return describedAssets(extra).flatMap((asset) => {
    const [name, uri] = [codec.exactText.read(asset.name)?.trim(), uriOf(asset)];
    const isCarried = embeddedPath(uri) !== undefined || INLINE.test(uri);
    const isEmotion = asset.type === "emotion" || asset.type === "expression";
    return isEmotion && name && isCarried
      ? [{ name: name.replace(/\.(png|jpe?g|webp|gif|avif)$/i, ""), uri, asset }]
      : [];
  });
}

export function emotionAssets(extra: JsonObject, assets: ParsedCard["assets"]) {
  const files = new Map(assets.map(({ path, bytes }) => [path, bytes]));
  return emotionsOf(extra).flatMap(({ name, uri }) => {
    const bytes = bytesAt(uri, files);
    return bytes ? [{ name, bytes }] : [];
  });
}

function bytesAt(uri: string, files: Map<string, Uint8Array>) {
  const inline = INLINE.exec(uri);
  return inline ? Buffer.from(uri.slice(inline[0].length), "base64") : files.get(embeddedPath(uri) ?? "");
}

/** Paths are written into an archive again, where these would lead out of its folder. */
const isSafe = (path: string) =>
  path.length <= 1000 && !/^$|^\/|^\w:|(^|\/)\.\.(\/|$)|\p{Cc}|^__proto__$/u.test(path);

/** Gives a card the files that came with it. `picture` is the avatar unless the card names another. */
export function withAssets(
  card: ParsedCard,
  files: Map<string, Uint8Array>,
  picture: Uint8Array | null,
  report: Report,
): ParsedCard {
  const described = describedAssets(card.extra);
  const uris = described.map(uriOf);
  const missing = uris.flatMap((uri) => embeddedPath(uri) ?? []).filter((path) => !files.has(path));
  if (missing.length > 0)
    report.changed(`The card names files that did not come with it: ${listOf(missing)}.`);
  if (uris.some((uri) => /^https?:/i.test(uri))) {
    report.unsupported("The card links to pictures or sounds on the web. Troupe never fetches them.");
  }

  const icon = mainIcon(described);
  const avatar = icon && takeIcon(icon, files, uris);
  const unsafe = [...files.keys()].filter((path) => !isSafe(path));
  if (unsafe.length > 0) report.changed("Files whose paths lead out of the archive were left out.");
  const assets = [...files].filter(([path]) => isSafe(path)).map(([path, bytes]) => ({ path, bytes }));
  const faces = new Set(emotionsOf(card.extra).map(({ uri }) => embeddedPath(uri)));
  const unused = assets.map(({ path }) => path).filter((path) => !faces.has(path));
  if (unused.length > 0) report.unsupported(`Kept for export, but without effect here: ${listOf(unused)}.`);
  return { ...card, avatar: avatar ?? picture, assets };
}

/** The icon becomes the avatar, which can be changed later, so the card keeps no copy of its own. */
function takeIcon(icon: JsonObject, files: Map<string, Uint8Array>, uris: string[]) {
  const uri = uriOf(icon);
  const path = embeddedPath(uri);
  const bytes = bytesAt(uri, files);
  if (!bytes) return undefined;
  if (path && uris.indexOf(uri) === uris.lastIndexOf(uri)) files.delete(path);
  icon.uri = "ccdefault:";
  return bytes;
}
