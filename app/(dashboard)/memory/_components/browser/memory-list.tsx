"use client";

import { useRef } from "react";
import { toast } from "sonner";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import { counted, type Item } from "../wording.ts";
import { BulkActions } from "./bulk-actions.tsx";
import { MemoryRow } from "./memory-row.tsx";
import { type Browsing, MOST_PICKED } from "./use-browsing.ts";

interface Props {
  spaceId: string;
  browsing: Browsing;
  items: Item[];
  matching: { count: number; more: boolean; upTo: number } | undefined;
  /** The rows are still those of the filters before, so nothing may be selected by them. */
  stale: boolean;
}

export function MemoryList({ spaceId, browsing, items, matching, stale }: Props) {
  const { filter, select, isFiltered, set } = browsing;
  const all = matching ? browsing.all : null;
  const picked = all === null ? browsing.picked : items.map(({ id }) => id);
  const count = all === null ? picked.length : (matching?.count ?? 0);
  const lastClicked = useRef<number>(undefined);
  const everyShown = items.every(({ id }) => picked.includes(id));
  const file = filter.documentId && items[0]?.file?.title;

  function pick(ids: string[]) {
    if (ids.length > MOST_PICKED)
      toast(`At most ${MOST_PICKED} can be ticked. For more, narrow the list and select all that match.`);
    void select({ all: null, picked: ids.slice(0, MOST_PICKED) });
  }

  function toggle(at: number, checked: boolean, asRange: boolean) {
    const from = asRange ? (lastClicked.current ?? at) : at;
    const ids = items.slice(Math.min(from, at), Math.max(from, at) + 1).map(({ id }) => id);
    lastClicked.current = at;
    pick([...picked.filter((id) => !ids.includes(id)), ...(checked ? ids : [])]);
  }

  return (
    <Card aria-busy={stale}>
      <div className="sticky top-0 z-20 flex min-h-12 flex-wrap items-center gap-x-3 gap-y-2 rounded-t-xl border-b bg-card px-4 py-2">
        <input
          type="checkbox"
          aria-label="Select all shown"
          className="size-4 shrink-0 accent-primary"
          disabled={stale}
          checked={everyShown}
          ref={(box) => {
            if (box) box.indeterminate = picked.length > 0 && !everyShown;
          }}
          onChange={() => pick(picked.length > 0 ? [] : items.map(({ id }) => id))}
        />
        <p role="status" className="wrap-anywhere min-w-0 font-medium tabular-nums">
          {count > 0 && `${count.toLocaleString("en")} selected`}
          {count === 0 && matching?.more && "More than "}
          {count === 0 && (matching ? counted(matching.count) : `The closest ${counted(items.length)}`)}
          {count === 0 && file && ` from ${file}`}
        </p>
        {matching && count > 0 && count < matching.count && (
          <button type="button" className="link" onClick={() => select({ picked: null, all: matching.upTo })}>
            Select {matching.more ? "the newest" : "all"} {matching.count.toLocaleString("en")} that match
          </button>
        )}
        <div className="ml-auto flex flex-wrap gap-2">
          {count > 0 ? (
            <BulkActions
              spaceId={spaceId}
              filter={filter}
              on={all === null ? { ids: picked } : { filter, upTo: all }}
              shown={items.filter(({ id }) => picked.includes(id))}
              count={count}
              onDone={() => void select(null)}
            />
          ) : (
            isFiltered && (
              <Button size="sm" variant="ghost" onClick={() => set(null)}>
                Clear filters
              </Button>
            )
          )}
        </div>
      </div>
      <ul aria-label="Memories" className={cn("divide-y transition-opacity", stale && "opacity-60")}>
        {items.map((memory, at) => (
          <MemoryRow
            key={memory.id}
            spaceId={spaceId}
            memory={memory}
            words={matching && filter.words}
            picked={picked.includes(memory.id)}
            onPick={stale ? undefined : (checked, asRange) => toggle(at, checked, asRange)}
          />
        ))}
      </ul>
    </Card>
  );
}
