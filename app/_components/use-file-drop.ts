import { useEffect, useEffectEvent, useState } from "react";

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
      if (event.type === "drop") onDropped([...event.dataTransfer.files]);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, onDrag, { signal });
    return () => listening.abort();
  }, []);
  return hovering;
}
