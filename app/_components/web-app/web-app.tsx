"use client";

import { usePathname } from "next/navigation";
import { useTheme } from "next-themes";
import { useEffect } from "react";
import { BAR_COLOURS } from "./bar-colours.ts";
import { useKeyboardRoom } from "./use-keyboard-room.ts";

/** What makes the pages behave as an app once they are installed, or are on a phone. */
export function WebApp() {
  useKeyboardRoom();

  useEffect(() => {
    // There is none at a plain `http` address other than localhost, and it only adds the offline page.
    navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
  }, []);

  // The tags follow the system's theme, which the person may have overridden.
  const { resolvedTheme } = useTheme();
  const page = usePathname();
  // biome-ignore lint/correctness/useExhaustiveDependencies: Next writes the tags anew for each page
  useEffect(() => {
    if (resolvedTheme !== "light" && resolvedTheme !== "dark") return;
    for (const tag of document.querySelectorAll("meta[name=theme-color]")) {
      tag.setAttribute("content", BAR_COLOURS[resolvedTheme]);
    }
  }, [resolvedTheme, page]);
  return null;
}
