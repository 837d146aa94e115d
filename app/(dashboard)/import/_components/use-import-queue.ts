import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { uploadFile } from "@/app/_api/upload-file.ts";
import type { ImportPreview, ImportResult } from "@/server/imports/import-schema.ts";
import { type DroppedFile, isReady, termsOf, willUse } from "./dropped-file.ts";

/** The files on the page. They travel one at a time, so that a large batch does not crowd out replies. */
export function useImportQueue(space: { id: string; isHome: boolean }) {
  const queryClient = useQueryClient();
  const [files, setFiles] = useState<DroppedFile[]>([]);
  const [importing, setImporting] = useState(false);
  const nextKey = useRef(0);
  const queue = useRef(Promise.resolve());
  const path = `/api/spaces/${space.id}/imports`;

  function change(key: number, changes: Partial<DroppedFile>) {
    setFiles((all) => all.map((dropped) => (dropped.key === key ? { ...dropped, ...changes } : dropped)));
  }

  function enqueue(
    key: number,
    work: (onProgress: (share: number) => void) => Promise<Partial<DroppedFile>>,
  ) {
    change(key, { progress: 0, error: undefined });
    queue.current = queue.current.then(async () => {
      const outcome = await work((progress) => change(key, { progress })).catch((error: Error) => ({
        error: error.message,
      }));
      change(key, { ...outcome, progress: undefined });
    });
  }

  function read(dropped: DroppedFile) {
    const { key, file, replace, scripts } = dropped;
    const query = { replace: String(replace), scripts: String(scripts) };
    change(key, { readFor: termsOf(dropped, space.id) });
    enqueue(key, (onProgress) =>
      uploadFile<ImportPreview>(`${path}/preview`, query, file, onProgress).then(
        (preview) => ({ preview }),
        // An earlier plan would no longer be true.
        (error: Error) => ({ preview: undefined, error: error.message }),
      ),
    );
  }

  useEffect(() => {
    for (const dropped of files) {
      const isStale = dropped.preview?.plan && dropped.readFor !== termsOf(dropped, space.id);
      if (isStale && isReady(dropped) && dropped.progress === undefined) read(dropped);
    }
  });

  function add(chosen: File[]) {
    const added = chosen.map((file) => ({ key: nextKey.current++, file, scripts: true, replace: false }));
    setFiles((all) => [...all, ...added]);
    added.forEach(read);
  }

  /** A server has one persona and one preset, so choosing one gives up the others. */
  function setUse({ key, preview }: DroppedFile, use: boolean) {
    const rivals = files.filter(
      (other) => use && preview?.kind !== "lorebook" && other.preview?.kind === preview?.kind,
    );
    for (const rival of rivals) change(rival.key, { use: false });
    change(key, { use });
  }

  async function importAll() {
    setImporting(true);
    // A whole server goes first, while its plan is true. Then cards, so that each book and chat log finds its persona.
    const rank = ({ preview }: DroppedFile) => ["card", "configuration"].indexOf(preview?.kind ?? "");
    for (const dropped of files.filter(isReady).toSorted((a, b) => rank(b) - rank(a))) {
      const { key, file, scripts, replace, personaId, audience } = dropped;
      const query = {
        use: String(willUse(dropped, files)),
        scripts: String(scripts),
        replace: String(replace),
        ...(personaId && { personaId }),
        ...(audience && { audience }),
      };
      enqueue(key, async (onProgress) => ({
        imported: { ...(await uploadFile<ImportResult>(path, query, file, onProgress)), space },
      }));
    }
    await queue.current;
    setImporting(false);
    await queryClient.invalidateQueries();
  }

  return {
    files,
    importing,
    add,
    read,
    change,
    setUse,
    importAll,
    remove: (key: number) => setFiles((all) => all.filter((dropped) => dropped.key !== key)),
    clear: () => setFiles([]),
  };
}

export type ImportQueue = ReturnType<typeof useImportQueue>;
