import { Brain, FileText, Search, X } from "lucide-react";
import { Button } from "../../ui/button.tsx";
import type { RecallPick } from "./picks.ts";

const ICONS = { queries: Search, memoryIds: Brain, attachmentIds: FileText };

export function Picked({
  picks,
  onChange,
}: {
  picks: RecallPick[];
  onChange: (picks: RecallPick[]) => void;
}) {
  if (picks.length === 0) return null;
  return (
    <ul aria-label="To recall for this message" className="mb-2 flex flex-wrap gap-1.5">
      {picks.map((pick) => {
        const Icon = ICONS[pick.field];
        return (
          <li
            key={pick.value}
            className="flex max-w-64 items-center gap-1.5 rounded-lg border bg-card pl-2 text-xs"
          >
            <Icon className="size-3.5 shrink-0 text-primary" />
            <span className="truncate">{pick.label}</span>
            <Button
              variant="ghost"
              size="icon-sm"
              aria-label={`Do not recall ${pick.label}`}
              onClick={() => onChange(picks.filter((other) => other !== pick))}
            >
              <X />
            </Button>
          </li>
        );
      })}
    </ul>
  );
}
