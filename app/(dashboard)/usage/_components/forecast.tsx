import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { formatMoney } from "@/server/models/price.ts";
import { MoneyTable } from "./money-table.tsx";
import type { UsageFilters } from "./use-usage-filters.ts";
import { pursesOf, type Report } from "./wording.ts";

const days = (value: number) => {
  const rounded = Math.round(value * 10) / 10;
  return `${rounded} ${rounded === 1 ? "day" : "days"}`;
};

export function Forecast({ report, filters }: { report: Report; filters: UsageFilters }) {
  const filter = { ...filters.filter, period: "month" as const, from: undefined, to: undefined };
  const query = useQuery(useTRPC().usage.forecast.queryOptions(filter, { staleTime: 30_000 }));
  return (
    <Card>
      <CardHeader title="Forecast for this month" description="It follows the filters, but not the period." />
      <CardContent className="space-y-3">
        <QueryView query={query} loading={<Skeleton className="h-36" />}>
          {(forecast) => (
            <>
              <MoneyTable
                filters={filters}
                purses={
                  forecast.server.expected > 0 && !filters.key
                    ? ["owner", "server"]
                    : pursesOf(report, filters.key)
                }
                rows={[
                  { label: "Spent so far", of: (purse) => formatMoney(forecast[purse].soFar) },
                  { label: "A day, lately", of: (purse) => formatMoney(forecast[purse].daily) },
                  {
                    label: "By the month’s end",
                    of: (purse) => `about ${formatMoney(forecast[purse].expected)}`,
                    strong: true,
                  },
                ]}
              />
              <p className="text-muted-foreground text-xs">
                The spend so far, plus the daily average of the last{" "}
                {days(forecast.basisDays).replace(/^1 /, "")} for the {days(forecast.daysLeft)} to come. It
                knows nothing of budgets, or of calls without a price.
                {forecast.basisDays < 3 && " With so little to go on, it is a rough guess."}
              </p>
            </>
          )}
        </QueryView>
      </CardContent>
    </Card>
  );
}
