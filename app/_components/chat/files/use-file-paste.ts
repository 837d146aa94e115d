import { useEffect, useEffectEvent } from "react";

/** Takes the files that are pasted anywhere on the page, except into a dialog. */
export function useFilePaste(onFiles: (files: File[]) => void) {
  const onPasted = useEffectEvent(onFiles);
  useEffect(() => {
    function onPaste(event: ClipboardEvent) {
      const { files = [], types = [] } = event.clipboardData ?? {};
      // Office programs put a picture of copied text beside the text.
      if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
      if (event.target instanceof Element && event.target.closest("[role=dialog]")) return;
      event.preventDefault();
      onPasted([...files]);
    }
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  }, []);
}
