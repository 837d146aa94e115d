"use client";

import { ChevronRight } from "lucide-react";
import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { Markdown } from "../markdown.tsx";
import { ScrollRegion } from "../ui/scroll-region.tsx";

export type Story = NonNullable<RouterOutputs["stories"]["get"]>;

/** The level and what the player has been told of it. It can be folded away, until the next one opens it again. */
export function Briefing({ story: { level, levelTitles, title, briefing } }: { story: Story }) {
  return (
    <section aria-label="Briefing" aria-live="polite" className="border-b bg-muted/50">
      <details key={level} open className="group mx-auto max-w-3xl px-4 sm:px-6">
        <summary className="flex min-h-9 cursor-pointer list-none items-center gap-1.5 rounded-sm [&::-webkit-details-marker]:hidden">
          <ChevronRight className="size-4 shrink-0 text-muted-foreground transition-transform group-open:rotate-90" />
          <span className="truncate font-medium">{levelTitles[level - 1] ?? "The end"}</span>
          <span className="ml-auto truncate pl-2 text-muted-foreground text-xs">{title}</span>
        </summary>
        <ScrollRegion className="mb-2.5 max-h-[18dvh] overflow-y-auto pl-5.5">
          {briefing === null ? (
            <p className="text-muted-foreground italic">The story goes on in a moment…</p>
          ) : (
            <Markdown>{briefing}</Markdown>
          )}
        </ScrollRegion>
      </details>
    </section>
  );
}
