import { Paperclip } from "lucide-react";
import { useRef } from "react";
import { FileInput } from "../../file-input.tsx";
import { Button } from "../../ui/button.tsx";
import { useFileDrop } from "../../use-file-drop.ts";

export function AttachButton({ onFiles }: { onFiles: (files: File[]) => void }) {
  const input = useRef<HTMLInputElement>(null);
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
        <div className="pointer-events-none fixed inset-3 z-50 grid place-items-center rounded-2xl border-2 border-primary border-dashed bg-background/90 font-medium">
          Drop files to attach them
        </div>
      )}
    </>
  );
}
