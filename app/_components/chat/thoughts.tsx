"use client";

import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { Badge } from "../ui/badge.tsx";

interface ThoughtsProps {
  parts: { label: string; text: string }[];
}

/** Closed until it is asked for. It is plain text, so a thought can neither format nor load anything. */
export function Thoughts({ parts }: ThoughtsProps) {
  const [open, setOpen] = useState(false);
  if (parts.length === 0) return null;
  return (
    <details
      className="group/thoughts mb-1 text-muted-foreground"
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary className="-ml-1 flex h-6 w-fit cursor-pointer list-none items-center gap-0.5 rounded-sm text-[0.8125rem] hover:text-foreground">
        <ChevronRight className="size-4 transition-transform group-open/thoughts:rotate-90" />
        Thoughts
      </summary>
      {open && (
        <div className="mt-1 mb-2 ml-1 space-y-2 border-l-2 pl-3">
          {parts.map(({ label, text }) => (
            <p key={label} className="wrap-anywhere whitespace-pre-wrap">
              {parts.length > 1 && <span className="block font-medium text-xs">{label}</span>}
              {text}
            </p>
          ))}
        </div>
      )}
    </details>
  );
}

export function Mood({ mood }: { mood?: string | null }) {
  if (!mood) return null;
  return (
    <Badge className="min-w-0 shrink">
      <span className="sr-only">Mood: </span>
      <span className="truncate">{mood}</span>
    </Badge>
  );
}
