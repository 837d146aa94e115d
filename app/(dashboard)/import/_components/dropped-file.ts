import type { ImportPreview, ImportResult } from "@/server/imports/import-schema.ts";

export interface DroppedFile {
  key: number;
  file: File;
  /** While it is on its way, the share that has been sent. */
  progress?: number;
  preview?: ImportPreview;
  error?: string;
  /** Undefined until the person has chosen. */
  use?: boolean;
  scripts: boolean;
  /** Where a server's configuration and this server differ, the file wins. */
  replace: boolean;
  /** The server and the choices that its preview was asked for. */
  readFor?: string;
  personaId?: string;
  audience?: string;
  imported?: ImportResult & { space: { id: string; isHome: boolean } };
}

export const isReady = ({ preview, imported }: DroppedFile) => Boolean(preview && !imported);

/** All that the plan for a server's configuration depends on. */
export const termsOf = ({ replace, scripts }: DroppedFile, spaceId: string) =>
  [spaceId, replace, scripts].join();

/** The only file of its kind is what the person came to use. Of several, none is picked for them. */
export function willUse(dropped: DroppedFile, all: DroppedFile[]) {
  return (
    dropped.use ?? all.every((other) => other === dropped || other.preview?.kind !== dropped.preview?.kind)
  );
}

/** A person's own memories stay private unless they choose otherwise. */
export const audienceOf = ({ audience, preview }: DroppedFile) =>
  audience ?? (preview?.about === "person" ? "private" : "server");
