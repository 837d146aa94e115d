"use client";

import { useEffect, useEffectEvent } from "react";
import { Button } from "./ui/button.tsx";
import { cn } from "./ui/cn.ts";
import { useLeaveWarning } from "./use-leave-warning.ts";

interface UnsavedChangesBarProps {
  dirty: boolean;
  saving?: boolean;
  /** Why the last save failed, such as a conflict with someone else's edit. */
  error?: string | null;
  /** For when discarding means more, such as loading someone else's version. */
  discardLabel?: string;
  onSave: () => void;
  onDiscard: () => void;
}

/** Goes last in a form, and sticks to the bottom of the screen while there is something to save. */
export function UnsavedChangesBar({
  dirty,
  saving,
  error,
  discardLabel = "Discard",
  onSave,
  onDiscard,
}: UnsavedChangesBarProps) {
  useLeaveWarning(dirty);

  const saveOnShortcut = useEffectEvent((event: KeyboardEvent) => {
    if (
      !(event.ctrlKey || event.metaKey) ||
      event.shiftKey ||
      event.altKey ||
      event.key?.toLowerCase() !== "s"
    )
      return;
    event.preventDefault();
    if (dirty && !saving && !event.repeat) onSave();
  });

  useEffect(() => {
    window.addEventListener("keydown", saveOnShortcut);
    return () => window.removeEventListener("keydown", saveOnShortcut);
  }, []);

  if (!dirty) return null;
  return (
    <div
      data-unsaved-changes
      className="fade-in-0 slide-in-from-bottom-2 sticky bottom-4 z-30 mx-auto mt-6 flex w-full max-w-lg animate-in flex-wrap items-center justify-end gap-2 rounded-xl border border-input bg-popover p-2 pl-4 shadow-xl"
    >
      <div className={cn("wrap-anywhere min-w-0 flex-1", error && "basis-56")}>
        <p role="status" className="font-medium">
          Unsaved changes
        </p>
        {error && (
          <p role="alert" className="text-[0.8125rem] text-danger">
            {error}
          </p>
        )}
      </div>
      <div className="flex gap-2">
        <Button variant="ghost" disabled={saving} onClick={() => onDiscard()}>
          {discardLabel}
        </Button>
        <Button
          variant="primary"
          loading={saving}
          aria-keyshortcuts="Control+S Meta+S"
          title="Ctrl+S or ⌘S"
          onClick={() => onSave()}
        >
          Save
        </Button>
      </div>
    </div>
  );
}
