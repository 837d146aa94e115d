"use client";

import { useQueryStates } from "nuqs";
import { count } from "@/app/_components/prompt/quantities.ts";
import { type Block, ZONES } from "@/app/_components/prompt/zones.ts";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import { SELECTION } from "./selection.ts";

/** Neighbours of one kind share a line, unless the cache boundary parts them. */
function linesOf(blocks: Block[]) {
  const lines: { first: Block; blocks: Block[] }[] = [];
  for (const block of blocks) {
    const line = lines.at(-1);
    if (line?.first.tag === block.tag && !line.blocks.at(-1)?.cacheBoundary) line.blocks.push(block);
    else lines.push({ first: block, blocks: [block] });
  }
  return lines;
}

/** The whole prompt at a glance, and a way to any part of it. */
export function Outline({ blocks, className }: { blocks: Block[]; className?: string }) {
  const [{ block: selected }, select] = useQueryStates(SELECTION);
  return (
    <Card className={className}>
      <CardHeader
        title="Outline"
        className="pb-2"
        action={<span className="text-muted-foreground text-xs leading-5">Tokens</span>}
      />
      <ol aria-label="Outline" className="max-h-[calc(100dvh-6rem)] overflow-y-auto px-3 pb-3">
        {linesOf(blocks).map(({ first, blocks }) => (
          <li key={first.key}>
            <button
              type="button"
              aria-current={blocks.some(({ key }) => key === selected)}
              onClick={() => select({ block: first.key, view: null })}
              className="flex h-7 w-full items-center gap-2 rounded-md px-2 text-left tabular-nums -outline-offset-2 hover:bg-muted aria-[current=true]:bg-primary-soft"
            >
              <span className={cn("size-2 shrink-0 rounded-xs", ZONES[first.zone].colour)} />
              <span className="flex-1 truncate">
                {first.label}
                {blocks.length > 1 && <span className="text-muted-foreground"> × {blocks.length}</span>}
              </span>
              <span className="text-muted-foreground text-xs">
                {count(blocks.reduce((sum, { tokens }) => sum + tokens, 0))}
              </span>
            </button>
            {blocks.at(-1)?.cacheBoundary && (
              <p className="flex items-center gap-2 px-2 py-1 text-info text-xs after:flex-1 after:border-info/50 after:border-t after:border-dashed">
                Cacheable up to here
              </p>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
