import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import {
  MAX_ATTACHMENTS,
  type Uploaded,
  uploadedSchema,
} from "@/server/memory/attachments/attachment-schema.ts";
import { sendDocument } from "../../documents/send-document.ts";
import { useKept } from "../use-kept.ts";

/** A file that is on its way, or was refused. */
export interface Pending {
  key: number;
  file: File;
  progress: number;
  error?: string;
}

export type Uploads = ReturnType<typeof useUploads>;

/** The files of the next message. Those that have arrived outlive the page, as the draft does. */
export function useUploads(chatId: string) {
  const [ready, keep] = useKept(`troupe:files:${chatId}`, uploadedSchema.array(), []);
  const [pending, setPending] = useState<Pending[]>([]);
  const discard = useMutation(useTRPC().attachments.discard.mutationOptions());
  // Uploads end between renders, and each adds to what the others left.
  const latest = useRef({ ready, wanted: new Set<number>(), nextKey: 0, queue: Promise.resolve() }).current;
  useEffect(() => {
    latest.ready = ready;
  }, [latest, ready]);
  const underWay = pending.filter(({ error }) => !error).length;

  function setReady(files: Uploaded[]) {
    latest.ready = files;
    keep(files);
  }

  function dismiss(key: number) {
    setPending((all) => all.filter((one) => one.key !== key));
    return latest.wanted.delete(key);
  }

  async function upload(key: number, file: File) {
    if (!latest.wanted.has(key)) return;
    const show = (changes: Partial<Pending>) =>
      setPending((all) => all.map((one) => (one.key === key ? { ...one, ...changes } : one)));
    try {
      const uploaded = await sendDocument<Uploaded>(
        `/api/chats/${chatId}/attachments`,
        {},
        file,
        (progress) => show({ progress }),
      );
      if (dismiss(key)) setReady([...latest.ready, uploaded]);
      else discard.mutate(uploaded);
    } catch (error) {
      show({ error: error instanceof Error ? error.message : String(error) });
    }
  }

  function add(files: File[]) {
    const room = Math.max(0, MAX_ATTACHMENTS - ready.length - underWay);
    if (files.length > room) toast.error(`A message can carry at most ${MAX_ATTACHMENTS} files.`);
    for (const file of files.slice(0, room)) {
      const key = latest.nextKey++;
      latest.wanted.add(key);
      setPending((all) => [...all, { key, file, progress: 0 }]);
      latest.queue = latest.queue.then(() => upload(key, file));
    }
  }

  return {
    ready,
    pending,
    busy: underWay > 0,
    add,
    dismiss,
    remove({ id }: Uploaded) {
      setReady(latest.ready.filter((file) => file.id !== id));
      discard.mutate({ id });
    },
    /** Hands the files to a message that is being sent. */
    take() {
      setReady([]);
      setPending([]);
      return ready;
    },
    putBack: (files: Uploaded[] = []) => setReady([...files, ...latest.ready]),
  };
}
