import type { Manifest } from "./bundle-schema.ts";

const PATH = /^files\/([0-9a-f-]{36})(\.\w+)?$/;

/** The ending is for people who look inside. A file's kind is judged by its bytes. */
export function pathOfFile({ id, mediaType }: { id: string; mediaType: string }) {
  return `files/${id}.${/^image\/(\w+)$/.exec(mediaType)?.[1] ?? "bin"}`;
}

export const idOfPath = (path: string) => PATH.exec(path)?.[1];

/** The ids of the files that a manifest names. `assets` came with cards, and are only kept for export. */
export function filesNamedIn({ personas, expressions }: Pick<Manifest, "personas" | "expressions">) {
  return {
    portraits: personas.flatMap(({ avatarId, faces }) => [
      ...(avatarId ? [avatarId] : []),
      ...faces.map(({ fileId }) => fileId),
    ]),
    stickers: expressions.flatMap(({ fileId }) => fileId ?? []),
    assets: personas.flatMap(({ assets }) => assets.map(({ fileId }) => fileId)),
  };
}
