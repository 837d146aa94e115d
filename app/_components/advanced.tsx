"use client";

import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./ui/cn.ts";

interface AdvancedProps {
  label?: string;
  /** Unfolds it, for instance while a field inside has an error. */
  open?: boolean;
  className?: string;
  children: ReactNode;
}

/** Folds rare settings away. They stay mounted, so a form keeps their values. */
export function Advanced({ label = "Advanced", open, className, children }: AdvancedProps) {
  return (
    <details
      // Closing is left to the reader: a fold that shut once the error was fixed would hide the caret.
      ref={open ? unfold : undefined}
      className={cn("[&[open]>summary>svg]:rotate-90", className)}
    >
      <summary className="-ml-1 flex h-7 w-fit select-none list-none items-center gap-1 rounded-sm pr-1 font-medium text-muted-foreground transition-colors hover:text-foreground [&::-webkit-details-marker]:hidden">
        <ChevronRight className="size-4 transition-transform" />
        {label}
      </summary>
      <div className="mt-3 space-y-5">{children}</div>
    </details>
  );
}

function unfold(details: HTMLDetailsElement | null) {
  if (details) details.open = true;
}
