import { count, share } from "@/app/_components/prompt/quantities.ts";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import { isRunning } from "../../_components/run-states.ts";
import type { Run } from "./run.ts";

export function Usage({ run: { usage, modelName, state } }: { run: Run }) {
  return (
    <Card>
      <CardHeader title="Usage" description={modelName} />
      <CardContent className="space-y-3">
        {usage ? (
          <dl className="space-y-1.5 tabular-nums">
            <Figure label="Tokens in" value={usage.inputTokens} />
            <Figure label="Read from the cache" value={usage.cacheReadTokens} of={usage.inputTokens} />
            {usage.cacheWriteTokens > 0 && (
              <Figure label="Written to the cache" value={usage.cacheWriteTokens} of={usage.inputTokens} />
            )}
            <Figure label="Tokens out" value={usage.outputTokens} />
            {usage.reasoningTokens > 0 && (
              <Figure label="Reasoning" value={usage.reasoningTokens} of={usage.outputTokens} />
            )}
          </dl>
        ) : (
          <p className="text-muted-foreground">
            {isRunning(state) ? "Tokens are counted when the reply ends." : "No tokens were reported."}
          </p>
        )}
        {usage && (
          <p className="text-muted-foreground text-xs">
            {usage.estimated
              ? "Estimated by Troupe, because the provider gave no count."
              : "As the provider counted them. The blocks show Troupe’s estimate."}
          </p>
        )}
      </CardContent>
    </Card>
  );
}

/** With `of`, a part of the figure above it. */
function Figure({ label, value, of }: { label: string; value: number; of?: number }) {
  return (
    <div className={cn("flex justify-between gap-4", of !== undefined && "pl-3 text-muted-foreground")}>
      <dt>{label}</dt>
      <dd className={cn(of === undefined && "font-medium")}>
        {count(value)}
        {of !== undefined && value > 0 && ` (${share(value, of)})`}
      </dd>
    </div>
  );
}
