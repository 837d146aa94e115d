import type { PromptView } from "@/server/inspector/describe-prompt.ts";
import { cn } from "../ui/cn.ts";
import { count, share, tokens } from "./quantities.ts";
import { ZONES, zoneTotals } from "./zones.ts";

/** One bar, as full as the budget is. A prompt is often a sliver of it, so the zones' sizes are in figures. */
export function BudgetBar({ prompt: { budget, blocks } }: { prompt: PromptView }) {
  const zones = zoneTotals(blocks);
  const free = budget.available - budget.used;
  return (
    <figure aria-label="Token budget" className="space-y-2.5 tabular-nums">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <p>
          <span className="font-semibold">{tokens(budget.used)}</span>
          <span className="text-muted-foreground"> of {count(budget.available)} available</span>
        </p>
        <p className={cn("text-xs", free < 0 ? "font-medium text-danger" : "text-muted-foreground")}>
          {free < 0 ? "Over the budget" : `${share(budget.used, budget.available)} used`}
        </p>
      </div>
      <div className="flex h-2.5 overflow-hidden rounded-full bg-hover">
        {zones.map(({ zone, tokens }) => (
          <div key={zone} className={cn("min-w-0.5", ZONES[zone].colour)} style={{ flexGrow: tokens }} />
        ))}
        <div style={{ flexGrow: Math.max(0, free) }} />
      </div>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
        {zones.map(({ zone, label, tokens }) => (
          <Part key={zone} colour={ZONES[zone].colour} label={label} tokens={tokens} />
        ))}
        {free > 0 && <Part colour="border bg-hover" label="Free" tokens={free} />}
      </ul>
      <figcaption className="text-muted-foreground text-xs">
        The model holds {tokens(budget.window)}: {count(budget.reservedForReply)} are kept for the reply
        {budget.tools > 0 && `, ${count(budget.tools)} for tools`} and {count(budget.margin)} as a margin.
      </figcaption>
    </figure>
  );
}

function Part({ colour, label, tokens }: { colour: string; label: string; tokens: number }) {
  return (
    <li className="flex items-center gap-1.5">
      <span className={cn("size-2 rounded-xs", colour)} />
      {label} <span className="text-muted-foreground">{count(tokens)}</span>
    </li>
  );
}
