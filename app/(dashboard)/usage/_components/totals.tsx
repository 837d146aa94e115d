import Link from "next/link";
import { count, duration, share } from "@/app/_components/prompt/quantities.ts";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { formatMoney } from "@/server/models/price.ts";
import type { UsageFilters } from "./use-usage-filters.ts";
import { calls, compact, purseName, pursesOf, type Report } from "./wording.ts";

export function Totals({ report, filters }: { report: Report; filters: UsageFilters }) {
  const { totals } = report;
  const { median, p95 } = totals.latency.firstToken;
  const figures = [
    ...pursesOf(report, filters.key).map((purse) => ({
      label: `On ${purseName(purse, filters)}`,
      figure: formatMoney(totals[purse].cost),
      note: totals.unpriced > 0 ? "Spent on priced calls" : "Spent in this period",
    })),
    {
      label: "Calls",
      figure: count(totals.calls),
      note: `${count(totals.failed)} failed · ${count(totals.cancelled)} stopped`,
    },
    {
      label: "Tokens",
      figure: compact(totals.inputTokens + totals.outputTokens),
      note: `${compact(totals.inputTokens)} read · ${compact(totals.outputTokens)} written`,
    },
    {
      label: "Read from cache",
      figure: totals.inputTokens > 0 ? share(totals.cacheReadTokens, totals.inputTokens) : "–",
      note: `${compact(totals.cacheReadTokens)} tokens`,
    },
    {
      label: "First word, median",
      figure: median === null ? "–" : duration(median),
      note: p95 === null ? "" : `95% within ${duration(p95)}`,
    },
  ];

  return (
    <>
      <Card>
        <dl className="grid grid-cols-2 gap-4 p-4 sm:grid-cols-3 sm:p-5 xl:auto-cols-fr xl:grid-flow-col xl:grid-cols-none">
          {figures.map(({ label, figure, note }) => (
            <div key={label} className="min-w-0">
              <dt className="text-[0.8125rem] text-muted-foreground">{label}</dt>
              <dd className="tabular-nums">
                <p className="font-semibold text-2xl tracking-tight">{figure}</p>
                <p className="text-muted-foreground text-xs">{note}</p>
              </dd>
            </div>
          ))}
        </dl>
        {totals.estimated > 0 && (
          <p className="border-t px-4 py-2.5 text-muted-foreground text-xs sm:px-5">
            The tokens and cost of {calls(totals.estimated)} are estimates. The provider reported none, as
            happens when a reply is stopped or cut off.
          </p>
        )}
      </Card>
      {totals.unpriced > 0 && (
        <Alert
          tone="warning"
          title={`${calls(totals.unpriced)} had no price, so the real spend may be higher`}
        >
          Their tokens are counted, but no sum of money on this page includes them. Split by model to see
          which.{" "}
          {filters.isOwner ? (
            <>
              A price entered on the{" "}
              <Link href="/models" className="link">
                Models page
              </Link>{" "}
              counts from then on.
            </>
          ) : (
            "Whoever connected the model can give it a price."
          )}
        </Alert>
      )}
    </>
  );
}
