import { Upload } from "lucide-react";
import { useRef } from "react";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { FileInput } from "@/app/_components/file-input.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import { useFileDrop } from "@/app/_components/use-file-drop.ts";

interface DropZoneProps {
  onFiles: (files: File[]) => void;
  /** Makes room once there are files to look at. */
  compact: boolean;
}

export function DropZone({ onFiles, compact }: DropZoneProps) {
  const input = useRef<HTMLInputElement>(null);
  const hovering = useFileDrop(onFiles);

  return (
    <>
      <EmptyState
        icon={compact ? undefined : Upload}
        title={compact ? "Drop more files here" : "Drop files here"}
        description={
          !compact &&
          "Character cards, presets, lorebooks and chat logs from SillyTavern, personas and memories from TomoriBot, and whole servers from Troupe. You see what each holds before anything is stored. PDF, DOCX and text files become documents."
        }
        action={
          <Button variant={compact ? "secondary" : "primary"} onClick={() => input.current?.click()}>
            Choose files
          </Button>
        }
        className={cn(
          "transition-colors",
          compact ? "flex-row justify-center gap-4 py-4 *:mt-0" : "py-20",
          hovering && "border-primary bg-primary-soft",
        )}
      />
      <FileInput ref={input} multiple onFiles={onFiles} />
    </>
  );
}
