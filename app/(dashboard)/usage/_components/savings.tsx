import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { formatMoney } from "@/server/models/price.ts";
import { MoneyTable } from "./money-table.tsx";
import type { UsageFilters } from "./use-usage-filters.ts";
import { pursesOf, type Report } from "./wording.ts";

const saving = (nanos: number) => (nanos < 0 ? `cost ${formatMoney(-nanos)} more` : formatMoney(nanos));

export function Savings({ report, filters }: { report: Report; filters: UsageFilters }) {
  const { totals } = report;
  return (
    <Card>
      <CardHeader title="Savings" description="In the chosen period." />
      <CardContent className="space-y-3">
        <MoneyTable
          filters={filters}
          purses={pursesOf(report, filters.key)}
          rows={[
            { label: "Saved by caching", of: (purse) => saving(totals[purse].cacheSaved) },
            { label: "Saved by routing", of: (purse) => saving(totals[purse].routingSaved) },
            { label: "Routing would have saved", of: (purse) => saving(totals[purse].routingCouldSave) },
          ]}
        />
        <p className="text-muted-foreground text-xs">
          Caching is set against the same tokens at full price, less what writing the cache cost. Routing is
          set against the model that was asked for. The last line is for swaps that routing only suggested: it
          makes them once it is set to enforce.
        </p>
      </CardContent>
    </Card>
  );
}
