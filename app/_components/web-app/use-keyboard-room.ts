import { useEffect } from "react";

/** Less than this is a toolbar. */
const KEYBOARD_PX = 100;

/**
 * iOS lays its keyboard over the page and pushes the page up, where Android makes the page shorter. While such a
 * keyboard is open, `--app-height` is the room above it.
 */
export function useKeyboardRoom() {
  useEffect(() => {
    const [viewport, root] = [window.visualViewport, document.documentElement];
    if (!viewport) return;
    const measure = () => {
      // Zooming shrinks the visual viewport too.
      const covered = viewport.scale < 1.01 && root.clientHeight - viewport.height > KEYBOARD_PX;
      root.toggleAttribute("data-keyboard", covered);
      root.style.setProperty("--app-height", covered ? `${viewport.height}px` : "");
      if (covered && document.querySelector("[data-shell]")) scrollTo(0, 0);
    };
    const listening = new AbortController();
    for (const type of ["resize", "scroll"])
      viewport.addEventListener(type, measure, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
