import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";

const compact = new Intl.NumberFormat("en", { notation: "compact" });
const percent = new Intl.NumberFormat("en", { style: "percent" });

export function LastDay({ totals }: { totals: RouterOutputs["overview"]["lastDay"] }) {
  const figures = {
    Replies: compact.format(totals.replies),
    Failed: compact.format(totals.failed),
    Unanswered: compact.format(totals.silences),
    "Tokens read": compact.format(totals.inputTokens),
    "From cache": totals.inputTokens ? percent.format(totals.cacheReadTokens / totals.inputTokens) : "–",
    "Tokens written": compact.format(totals.outputTokens),
  };
  return (
    <Card>
      <CardHeader title="The last 24 hours" />
      <dl className="grid grid-cols-3 gap-4 px-4 pb-4 sm:px-5 lg:grid-cols-6">
        {Object.entries(figures).map(([label, figure]) => (
          <div key={label}>
            <dt className="text-[0.8125rem] text-muted-foreground">{label}</dt>
            <dd className="font-semibold text-2xl tabular-nums tracking-tight">{figure}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
