"use client";

import { useTheme } from "next-themes";
import { Toaster as Sonner } from "sonner";

const themed = {
  fontFamily: "inherit",
  "--normal-bg": "var(--popover)",
  "--normal-text": "var(--foreground)",
  "--normal-border": "var(--border)",
};

export function Toaster() {
  const { resolvedTheme } = useTheme();
  return (
    <Sonner
      theme={resolvedTheme === "dark" ? "dark" : "light"}
      // The bottom edge belongs to the unsaved-changes bar and the chat's composer.
      position="top-center"
      style={themed}
      toastOptions={{
        classNames: { success: "**:data-icon:text-success", error: "**:data-icon:text-danger" },
      }}
    />
  );
}
