import { Upload } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { cn } from "@/app/_components/ui/cn.ts";

interface DropZoneProps {
  onFiles: (files: File[]) => void;
  /** Makes room once there are files to look at. */
  compact: boolean;
}

export function DropZone({ onFiles, compact }: DropZoneProps) {
  const input = useRef<HTMLInputElement>(null);
  const [hovering, setHovering] = useState(false);
  const onDropped = useEffectEvent(onFiles);

  // The whole window takes the drop. On a near miss, the browser would leave the page to show the file.
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(event.type === "dragover");
      if (event.type === "drop") onDropped([...event.dataTransfer.files]);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, onDrag, { signal });
    return () => listening.abort();
  }, []);

  return (
    <>
      <EmptyState
        icon={compact ? undefined : Upload}
        title={compact ? "Drop more files here" : "Drop files here"}
        description={
          !compact &&
          "Character cards, presets, lorebooks and chat logs from SillyTavern, and personas from TomoriBot. You see what each holds before anything is stored."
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
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={(event) => {
          onFiles([...(event.target.files ?? [])]);
          event.target.value = "";
        }}
      />
    </>
  );
}
