import { errorName } from "@/app/_components/models/error-name.ts";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { formatMoney } from "@/server/models/price.ts";
import type { Run } from "./run.ts";

type Routed = NonNullable<Run["routing"]>;

const MODES = {
  off: "Smart routing is off, so only outages and budgets change the model.",
  suggest: "Smart routing only suggests another model here.",
  enforce: "Smart routing may change the model here.",
};

const OUTCOMES = {
  reserved: <Badge tone="info">Under way</Badge>,
  complete: <Badge tone="success">Answered</Badge>,
  cancelled: <Badge>Stopped</Badge>,
  failed: <Badge tone="danger">Failed</Badge>,
};

export function Routing({ run: { routing } }: { run: Run }) {
  if (!routing) return null;
  const { mode, reasons, calls } = routing;
  return (
    <Card>
      <CardHeader title="Routing and cost" description={mode && MODES[mode]} />
      <CardContent className="space-y-3">
        <ul aria-label="Reasons" className="wrap-anywhere list-disc space-y-1 pl-5">
          {reasons.map((reason) => (
            <li key={reason}>{reason}</li>
          ))}
        </ul>
        {calls.length > 0 && (
          <ol aria-label="Calls" className="divide-y rounded-lg border">
            {calls.map(({ id, modelName, state, errorKind, cost }) => (
              <li key={id} className="flex items-center gap-3 px-3 py-1.5">
                <span className="wrap-anywhere flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2">
                  {modelName}
                  {errorKind && <span className="text-muted-foreground text-xs">{errorName(errorKind)}</span>}
                </span>
                {OUTCOMES[state]}
                <span className="min-w-16 text-right text-muted-foreground tabular-nums">
                  {cost === null ? "No price" : `${state === "reserved" ? "Up to " : ""}${formatMoney(cost)}`}
                </span>
              </li>
            ))}
          </ol>
        )}
        <Sums routing={routing} />
      </CardContent>
    </Card>
  );
}

function Sums({ routing: { cost, cacheSaved, routingSaved, routingCouldSave } }: { routing: Routed }) {
  if (cost === null) return null;
  const sentences = [
    `This reply cost ${formatMoney(cost)}.`,
    cacheSaved > 0 && `The cache saved ${formatMoney(cacheSaved)}.`,
    routingSaved > 0 && `The cheap model saved about ${formatMoney(routingSaved)}.`,
    routingCouldSave > 0 && `The cheap model would have saved about ${formatMoney(routingCouldSave)}.`,
  ];
  return <p className="font-medium">{sentences.filter(Boolean).join(" ")}</p>;
}
