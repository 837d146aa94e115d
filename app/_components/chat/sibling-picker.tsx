import { ChevronLeft, ChevronRight } from "lucide-react";
import { Button } from "../ui/button.tsx";
import type { Versions } from "./actions/versions-of.ts";

export function SiblingPicker({ versions }: { versions: Versions }) {
  const { index, count, waiting, nextIsNew, step } = versions;
  if (count < 2) return null;

  const arrow = (by: 1 | -1, label: string, Icon: typeof ChevronLeft) => (
    <Button
      variant="ghost"
      size="icon-sm"
      aria-label={label}
      title={label}
      // A disabled button would drop the focus.
      aria-disabled={waiting}
      className="aria-disabled:opacity-40"
      onClick={() => step(by)}
    >
      <Icon />
    </Button>
  );

  return (
    <div className="flex items-center">
      {arrow(-1, "Previous version", ChevronLeft)}
      <span className="whitespace-nowrap text-muted-foreground text-xs tabular-nums">
        {index + 1} of {count}
      </span>
      {arrow(1, nextIsNew ? "Write another version" : "Next version", ChevronRight)}
    </div>
  );
}
