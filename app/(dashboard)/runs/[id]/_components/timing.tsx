import { duration } from "@/app/_components/prompt/quantities.ts";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import type { Run } from "./run.ts";

const PHASES = [
  { key: "pausedMs", label: "Until decided", colour: "bg-warning" },
  { key: "queuedMs", label: "In the queue", colour: "bg-control" },
  { key: "prepareMs", label: "Preparing", colour: "bg-control" },
  { key: "firstTokenMs", label: "First word", colour: "bg-primary" },
  { key: "writingMs", label: "Writing", colour: "bg-primary" },
  { key: "deliveryMs", label: "Delivering", colour: "bg-control" },
] as const;

/** A waterfall: each phase begins where the one above it ended, and the model's are in the accent colour. */
export function Timing({ timing }: Pick<Run, "timing">) {
  const percent = (ms: number) => `${(ms / (timing.totalMs || 1)) * 100}%`;
  const phases = PHASES.flatMap((phase, index) => {
    const ms = timing[phase.key];
    const start = PHASES.slice(0, index).reduce((sum, { key }) => sum + (timing[key] ?? 0), 0);
    return ms === null ? [] : [{ ...phase, ms, start }];
  });
  if (phases.length === 0) return null;
  return (
    <Card>
      <CardHeader
        title="Timing"
        action={<span className="font-medium tabular-nums">{duration(timing.totalMs ?? 0)}</span>}
      />
      <CardContent>
        <dl className="space-y-1.5">
          {phases.map(({ key, label, colour, ms, start }) => (
            <div key={key} className="flex items-center gap-2">
              <dt className="w-22 shrink-0 text-muted-foreground">{label}</dt>
              <dd className="flex flex-1 items-center gap-2">
                <span className="flex h-2 flex-1 rounded-xs bg-muted">
                  <span style={{ width: percent(start) }} />
                  <span className={cn("min-w-0.5 rounded-xs", colour)} style={{ width: percent(ms) }} />
                </span>
                <span className="w-14 text-right tabular-nums">{duration(ms)}</span>
              </dd>
            </div>
          ))}
        </dl>
      </CardContent>
    </Card>
  );
}
