import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";
import type { Chart } from "./charts.ts";
import { Swatch } from "./swatch.tsx";
import { type Point, type Report, timeName } from "./wording.ts";

const AXIS = { tick: { fill: "var(--muted-foreground)", fontSize: 12 }, tickLine: false, axisLine: false };

interface Props {
  chart: Chart;
  report: Report;
}

export function Plot({ chart, report }: Props) {
  return (
    // The table beside it serves the keyboard and screen readers better than a cursor would.
    <ComposedChart
      responsive
      width="100%"
      height="100%"
      data={report.series}
      accessibilityLayer={false}
      margin={{ top: 8, right: 8 }}
    >
      <CartesianGrid vertical={false} stroke="var(--border)" />
      <XAxis
        {...AXIS}
        dataKey={({ start }: Point) => start.getTime()}
        tickFormatter={(start: number) => timeName(report, new Date(start), true)}
        minTickGap={24}
        height={24}
      />
      <YAxis
        {...AXIS}
        width="auto"
        niceTicks={chart.top ? "auto" : "snap125"}
        allowDecimals={false}
        domain={[0, chart.top ?? "auto"]}
        tickFormatter={(value: number) => (chart.brief ?? chart.format)(value)}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: "var(--control)" }}
        content={({ label }) => {
          const point = report.series.find(({ start }) => start.getTime() === label);
          return point && !point.future ? <Reading chart={chart} report={report} point={point} /> : null;
        }}
      />
      {chart.series.map(({ colour, dashed, of }) =>
        chart.shape === "bars" ? (
          <Bar
            key={colour}
            dataKey={of}
            stackId="all"
            fill={colour}
            stroke="var(--card)"
            strokeWidth={0.5}
            maxBarSize={40}
            isAnimationActive={false}
          />
        ) : (
          <Line
            key={colour}
            dataKey={of}
            stroke={colour}
            strokeWidth={2}
            strokeDasharray={dashed ? "4 3" : undefined}
            // A day between two quiet ones has no line to stand on.
            dot={{ r: 1.5, fill: colour, strokeDasharray: "none" }}
            isAnimationActive={false}
          />
        ),
      )}
    </ComposedChart>
  );
}

function Reading({ chart, report, point }: Props & { point: Point }) {
  return (
    <div className="max-w-60 space-y-1 rounded-lg border bg-popover p-2.5 text-xs shadow-md">
      <p className="font-medium">{timeName(report, point.start)}</p>
      {chart.series.map(({ name, colour, dashed, of }) => {
        const value = of(point);
        return (
          <p key={colour} className="flex items-center gap-1.5">
            <Swatch colour={colour} dashed={dashed} />
            <span className="grow truncate text-muted-foreground">{name}</span>
            <span className="pl-2 tabular-nums">{value === null ? "–" : chart.format(value)}</span>
          </p>
        );
      })}
    </div>
  );
}
