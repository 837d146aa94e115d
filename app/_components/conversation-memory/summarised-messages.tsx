"use client";

import { useQuery } from "@tanstack/react-query";
import { ChevronRight, Pin } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { QueryView } from "../query-view.tsx";
import { Badge } from "../ui/badge.tsx";
import { ScrollRegion } from "../ui/scroll-region.tsx";
import { Skeleton } from "../ui/skeleton.tsx";

export const messageCount = (count: number) =>
  `${count.toLocaleString("en")} message${count === 1 ? "" : "s"}`;

interface Props {
  id: string;
  summaryId?: string;
  label: string;
}

/** The messages behind a summary, read once they are asked for. */
export function SummarisedMessages({ id, summaryId, label }: Props) {
  const [open, setOpen] = useState(false);
  const preview = useQuery(useTRPC().summaries.preview.queryOptions({ id, summaryId }, { enabled: open }));
  return (
    <details className="group/messages" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex w-fit cursor-pointer list-none items-center gap-1 rounded-md py-1 text-muted-foreground hover:text-foreground">
        <ChevronRight className="size-4 transition-transform group-open/messages:rotate-90" />
        {label}
      </summary>
      <QueryView query={preview} loading={<Skeleton className="mt-1 h-24" />}>
        {({ earlier, messages }) => (
          <ScrollRegion
            role="region"
            aria-label={label}
            className="mt-1 max-h-80 overflow-y-auto rounded-lg border p-3"
          >
            <p className="mb-2 text-muted-foreground text-xs">
              {earlier > 0 && `The summary of the ${messageCount(earlier)} before, and `}
              {messageCount(messages.length)}. People who have opted out are left out.
            </p>
            <ol className="wrap-anywhere space-y-1.5">
              {messages.map(({ id, speaker, text, pinned }) => (
                <li key={id} className="whitespace-pre-wrap">
                  <span className="font-medium">{speaker}</span> {text}{" "}
                  {pinned && (
                    <Badge>
                      <Pin />
                      Also kept word for word
                    </Badge>
                  )}
                </li>
              ))}
            </ol>
          </ScrollRegion>
        )}
      </QueryView>
    </details>
  );
}
