import { Badge } from "@/app/_components/ui/badge.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import { currentOf, formatAmount, formatFigure } from "@/server/models/budgets/describe-limit.ts";
import { toStored } from "@/server/models/budgets/limit-schema.ts";
import type { ListedLimit } from "./listed.ts";

type Reading = Pick<ListedLimit["gauges"][number], "used" | "state">;

const FILL = { fine: "bg-primary", warning: "bg-warning", stopping: "bg-danger" };

interface GaugeProps extends Reading {
  item: ListedLimit;
  /** Whose it is, where the limit gives many an amount each. */
  name?: string;
}

export function Gauge({ item: { limit, title }, name, used, state }: GaugeProps) {
  const { measure, soft, hard } = limit;
  const most = hard ?? soft ?? 0;
  const percent = (amount: number) => (amount >= most ? 100 : (100 * amount) / most);
  const words = `${formatFigure(measure, toStored(measure, used))} of ${formatAmount(measure, toStored(measure, most))} ${currentOf(limit)}`;
  return (
    <div className="space-y-1.5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        {name && <span className="wrap-anywhere">{name}</span>}
        <span className={cn("tabular-nums", name && "text-muted-foreground")}>{words}</span>
        {state === "warning" && <Badge tone="warning">Past the warning</Badge>}
        {state === "stopping" && (
          <Badge tone="danger">{used >= most ? "Used up" : "Too little left for a reply"}</Badge>
        )}
      </div>
      <div
        role="progressbar"
        aria-label={name ?? title}
        aria-valuenow={Math.round(percent(used))}
        aria-valuetext={words}
        className="relative h-2 overflow-hidden rounded-full bg-muted"
      >
        <div
          className={cn("h-full transition-[width]", FILL[state])}
          style={{ width: `${percent(used)}%` }}
        />
        {soft !== null && hard !== null && (
          <div className="absolute inset-y-0 w-0.5 bg-foreground/60" style={{ left: `${percent(soft)}%` }} />
        )}
      </div>
    </div>
  );
}
