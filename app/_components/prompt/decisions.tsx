import { Info, Scissors } from "lucide-react";
import type { PromptView } from "@/server/inspector/describe-prompt.ts";
import { cn } from "../ui/cn.ts";

/** What was left out of a prompt and why, ahead of the other choices that shaped it. */
export function Decisions({
  decisions,
  label = "Choices made for this prompt",
}: Pick<PromptView, "decisions"> & { label?: string }) {
  const lossesFirst = decisions.toSorted((a, b) => Number(b.loss) - Number(a.loss));
  const distinct = [...new Map(lossesFirst.map((decision) => [decision.text, decision])).values()];
  if (distinct.length === 0) return null;
  return (
    <ul aria-label={label} className="space-y-1.5">
      {distinct.map(({ text, loss }) => {
        const Icon = loss ? Scissors : Info;
        return (
          <li
            key={text}
            className={cn(
              "wrap-anywhere flex gap-2 text-xs",
              loss ? "rounded-md border border-warning/20 bg-warning-soft p-2" : "text-muted-foreground",
            )}
          >
            <Icon className={cn("mt-px size-3.5 shrink-0", loss && "text-warning")} />
            {text}
          </li>
        );
      })}
    </ul>
  );
}
