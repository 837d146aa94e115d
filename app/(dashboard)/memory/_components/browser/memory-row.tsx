"use client";

import { Check, Pencil, X } from "lucide-react";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import { MemorySummary } from "../memory-summary.tsx";
import { useModerate } from "../use-moderate.ts";
import { useOpened } from "../use-opened.ts";
import { type Item, percent } from "../wording.ts";

interface Props {
  spaceId: string;
  memory: Item;
  words: string | undefined;
  picked: boolean;
  onPick: ((checked: boolean, asRange: boolean) => void) | undefined;
}

export function MemoryRow({ spaceId, memory, words, picked, onPick }: Props) {
  return (
    <li
      className={cn(
        "relative flex items-start gap-x-3 gap-y-2 px-4 py-3 transition-colors last:rounded-b-xl",
        picked ? "bg-primary-soft/50" : "hover:bg-muted/60",
        memory.status === "pending" && "max-sm:flex-wrap",
      )}
    >
      <label className="relative z-10 -m-3 flex shrink-0 p-3 pt-3.5">
        <input
          type="checkbox"
          aria-label={`Select: ${memory.text.slice(0, 80)}`}
          className="size-4 accent-primary"
          checked={picked}
          disabled={!onPick}
          onChange={({ target, nativeEvent }) =>
            onPick?.(target.checked, nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)
          }
        />
      </label>
      <MemorySummary memory={memory} words={words} />
      {memory.score !== undefined && <Badge>{percent(memory.score)} match</Badge>}
      {memory.status === "pending" && <Verdicts spaceId={spaceId} memory={memory} />}
    </li>
  );
}

function Verdicts({ spaceId, memory: { id, version } }: { spaceId: string; memory: Item }) {
  const { act, isDoing } = useModerate(spaceId);
  const [, open] = useOpened();
  const these = { spaceId, on: { ids: [id] }, versions: { [id]: version } };
  return (
    <div className="relative z-10 flex gap-2 self-center max-sm:basis-full max-sm:pl-7">
      <Button
        size="sm"
        loading={isDoing("approve")}
        onClick={() => act.mutate({ ...these, action: "approve" })}
      >
        <Check className="text-success" />
        Approve
      </Button>
      <Button size="sm" onClick={() => open(id)}>
        <Pencil />
        Edit
      </Button>
      <Button
        size="sm"
        loading={isDoing("reject")}
        onClick={() => act.mutate({ ...these, action: "reject" })}
      >
        <X className="text-danger" />
        Reject
      </Button>
    </div>
  );
}
