import { useEffect, useEffectEvent, useState } from "react";
import { toast } from "sonner";

/** Tells whether files hover over the window. All of it takes the drop: on a near miss, the browser would leave the page. */
export function useFileDrop(onFiles: (files: File[]) => void) {
  const [hovering, setHovering] = useState(false);
  const onDropped = useEffectEvent(onFiles);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(event.type === "dragover");
      if (event.type !== "drop") return;
      const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
      const folders = entries.flatMap((entry) => (entry?.isDirectory ? entry.name : []));
      for (const name of folders)
        toast.error(`“${name}” is a folder. Open it, and drop the files that it holds.`);
      const files = [...event.dataTransfer.files].filter(({ name }) => !folders.includes(name));
      if (files.length > 0) onDropped(files);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, onDrag, { signal });
    return () => listening.abort();
  }, []);
  return hovering;
}
