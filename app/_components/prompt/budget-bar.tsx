import type { PromptView } from "@/server/inspector/describe-prompt.ts";
import { cn } from "../ui/cn.ts";
import { count, share, tokens } from "./quantities.ts";
import { ZONES, zoneTotals } from "./zones.ts";

/** A prompt is often a sliver of its window, so its zones get a bar of their own above the window's. */
export function BudgetBar({ prompt: { budget, blocks } }: { prompt: PromptView }) {
  const zones = zoneTotals(blocks);
  const over = budget.used > budget.available;
  return (
    <figure aria-label="Token budget" className="space-y-2.5 tabular-nums">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <p>
          <span className="font-semibold">{tokens(budget.used)}</span>
          <span className="text-muted-foreground"> of {count(budget.available)} available</span>
        </p>
        <p className={cn("text-xs", over ? "font-medium text-danger" : "text-muted-foreground")}>
          {over ? "Over the budget" : `${share(budget.used, budget.available)} used`}
        </p>
      </div>
      <div className="flex h-2.5 gap-0.5 overflow-hidden rounded-full">
        {zones.map(({ zone, tokens }) => (
          <div key={zone} className={cn("min-w-1", ZONES[zone].colour)} style={{ flexGrow: tokens }} />
        ))}
      </div>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
        {zones.map(({ zone, label, tokens }) => (
          <li key={zone} className="flex items-center gap-1.5">
            <span className={cn("size-2 rounded-xs", ZONES[zone].colour)} />
            {label} <span className="text-muted-foreground">{count(tokens)}</span>
          </li>
        ))}
      </ul>
      <div className="flex h-1 overflow-hidden rounded-full bg-hover">
        <div className="min-w-1 bg-foreground" style={{ flexGrow: budget.used + budget.tools }} />
        <div style={{ flexGrow: Math.max(0, budget.available - budget.used) }} />
        <div className="bg-control" style={{ flexGrow: budget.reservedForReply + budget.margin }} />
      </div>
      <figcaption className="text-muted-foreground text-xs">
        The model holds {tokens(budget.window)}: {count(budget.reservedForReply)} are kept for the reply
        {budget.tools > 0 && `, ${count(budget.tools)} for tools`} and {count(budget.margin)} as a margin.
      </figcaption>
    </figure>
  );
}
