import { FileUp, Paperclip } from "lucide-react";
import { useRef } from "react";
import { MAX_ATTACHMENTS } from "@/server/memory/attachments/attachment-schema.ts";
import { MAX_DOCUMENT_BYTES } from "@/server/memory/documents/limits.ts";
import { FileInput } from "../../file-input.tsx";
import { Button } from "../../ui/button.tsx";
import { useFileDrop } from "../../use-file-drop.ts";
import { useFilePaste } from "./use-file-paste.ts";

export function AttachButton({ onFiles }: { onFiles: (files: File[]) => void }) {
  const input = useRef<HTMLInputElement>(null);
  useFilePaste(onFiles);
  const hovering = useFileDrop(onFiles);
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        className="rounded-xl"
        aria-label="Attach files"
        title="Attach files"
        onClick={() => input.current?.click()}
      >
        <Paperclip />
      </Button>
      <FileInput ref={input} multiple onFiles={onFiles} />
      {hovering && (
        <div className="pointer-events-none fixed inset-3 z-50 flex flex-col items-center justify-center gap-2 p-6 text-center rounded-2xl border-2 border-primary border-dashed bg-background/95">
          <FileUp className="size-8 text-primary" />
          <p className="font-medium text-base">Drop files to attach them</p>
          <p className="text-muted-foreground">
            Up to {MAX_ATTACHMENTS} images, PDFs, Word or text files of {MAX_DOCUMENT_BYTES / 2 ** 20} MB each
          </p>
        </div>
      )}
    </>
  );
}
