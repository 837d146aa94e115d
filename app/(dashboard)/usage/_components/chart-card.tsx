import { ChartColumn, Table2 } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";
import { ScrollRegion } from "@/app/_components/ui/scroll-region.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { TableBody, TableCell, TableHead, TableHeader, TableRow } from "@/app/_components/ui/table.tsx";
import type { Chart } from "./charts.ts";
import { Swatch } from "./swatch.tsx";
import { type Report, timeName } from "./wording.ts";

// Recharts is large, so it is fetched only once there is something to draw.
const Plot = dynamic(async () => (await import("./plot.tsx")).Plot, {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

interface Props {
  chart: Chart;
  report: Report;
}

export function ChartCard({ chart, report }: Props) {
  const [asTable, setAsTable] = useState(false);
  const hasData = chart.series.length > 0;
  const toggle = (
    <Button size="sm" variant="ghost" onClick={() => setAsTable(!asTable)}>
      {asTable ? <ChartColumn /> : <Table2 />}
      {asTable ? "Chart" : "Table"}
      <span className="sr-only">of {chart.title}</span>
    </Button>
  );
  return (
    <Card className="flex flex-col">
      <CardHeader
        className="grow"
        title={chart.title}
        description={chart.summary}
        action={hasData && toggle}
      />
      {!hasData ? (
        <p className="grid h-24 place-items-center text-muted-foreground lg:h-64">Nothing to draw</p>
      ) : asTable ? (
        <Numbers chart={chart} report={report} />
      ) : (
        <div className="px-4 pb-4 sm:px-5">
          <div
            role="img"
            aria-label={`${chart.title}, by ${report.step}. The Table button gives its numbers.`}
            className="h-52"
          >
            <Plot chart={chart} report={report} />
          </div>
          <ul className="mt-2 flex flex-wrap gap-x-4 gap-y-1 text-muted-foreground text-xs">
            {chart.series.map((series) => (
              <li key={series.colour} className="flex min-w-0 items-center gap-1.5">
                <Swatch colour={series.colour} dashed={series.dashed} />
                <span className="truncate">{series.name}</span>
              </li>
            ))}
          </ul>
        </div>
      )}
    </Card>
  );
}

function Numbers({ chart, report }: Props) {
  return (
    <ScrollRegion className="max-h-64">
      <table className="w-full whitespace-nowrap text-right tabular-nums">
        <caption className="sr-only">{chart.title}</caption>
        <TableHeader className="sticky top-0 z-10 bg-card">
          <TableRow>
            <TableHead className="text-left capitalize">{report.step}</TableHead>
            {chart.series.map(({ name, colour }) => (
              <TableHead key={colour}>{name}</TableHead>
            ))}
          </TableRow>
        </TableHeader>
        <TableBody>
          {report.series
            .filter(({ future }) => !future)
            .map((point) => (
              <TableRow key={point.start.getTime()}>
                <TableHead scope="row" className="text-left">
                  {timeName(report, point.start)}
                </TableHead>
                {chart.series.map(({ colour, of }) => {
                  const value = of(point);
                  return <TableCell key={colour}>{value === null ? "–" : chart.format(value)}</TableCell>;
                })}
              </TableRow>
            ))}
        </TableBody>
      </table>
    </ScrollRegion>
  );
}
