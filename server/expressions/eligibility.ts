import type { StoredExpression } from "./collection.ts";

/** How a reply goes out. */
export interface Outlet {
  platform: string;
  /** The persona speaks under its own name and face, and not as the bot. */
  asSpeaker?: boolean;
}

export interface Sender extends Outlet {
  personaId: string;
}

export const isUsable = (row: StoredExpression) =>
  row.enabled && row.unavailable === null && row.rejection === null;

export const hasPicture = ({ kind, fileId, url, pictureProblem }: StoredExpression) =>
  fileId !== null || (kind !== "link" && url !== null && pictureProblem === null);

/** Only the bot itself can send a native sticker as such. */
export const goesAsPicture = ({ kind }: StoredExpression, { platform, asSpeaker = false }: Outlet) =>
  kind === "upload" || (kind === "sticker" && (asSpeaker || platform === "web"));

export function canGoOut(row: StoredExpression, outlet: Outlet) {
  if (!isUsable(row)) return false;
  if (row.kind === "emoji") return outlet.platform !== "web";
  return !goesAsPicture(row, outlet) || hasPicture(row);
}

export const maySend = (row: StoredExpression, sender: Sender) =>
  canGoOut(row, sender) && (row.personaIds?.includes(sender.personaId) ?? true);
