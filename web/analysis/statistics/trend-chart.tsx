import "@mantine/charts/styles.css";
import { ChartLegend, CompositeChart, type CompositeChartSeries } from "@mantine/charts";
import { Card, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Area, ReferenceLine } from "recharts";
import { groupBy } from "../../../server/lib/group-by.ts";
import { focusIn, focusName, monthName, type View } from "./view.ts";

const COLOURS = ["blue.6", "orange.6", "grape.6", "teal.6", "pink.6", "lime.7", "cyan.6", "yellow.7"];
const GAP_LABELS = { partial: "In part", none: "Not crawled" };

/** Each area's median by month. Where they are too many to tell apart, only the one in focus is drawn. */
export function TrendChart({ view }: { view: View }): ReactNode {
  const { statistics, figures, area, format } = view;
  const { periods, areas } = statistics;
  const drawn = areas.length <= COLOURS.length ? areas : areas.filter((name) => name === area);
  const series: CompositeChartSeries[] = [
    { name: "all", label: focusName({ ...view, area: undefined }), color: "dark.7", type: "line" },
    ...drawn.map((label, at) => ({ name: `area${at}`, label, color: COLOURS[at], type: "line" as const })),
  ];
  const byMonth = groupBy(figures, ({ month }) => month);
  const data = periods.map(({ month }) => {
    const lines = (byMonth.get(month) ?? []).map(({ row, area, median }) => [
      row === "area" ? `area${drawn.indexOf(area)}` : row,
      median,
    ]);
    const focus = focusIn(view, month);
    return {
      ...Object.fromEntries(lines),
      month: monthName(month),
      band: focus?.hidden === false ? [focus.q1, focus.q3] : null,
    };
  });
  const gaps = periods.flatMap(({ month, coverage }) =>
    coverage === "full" ? [] : { month, label: GAP_LABELS[coverage] },
  );
  return (
    <Card>
      <Title order={2} size="h5">
        Median by month
      </Title>
      <Text size="xs" c="dimmed" mb="xs">
        The band is the middle half: {focusName(view)}. Choose an area on the map or in the table to see its own.
      </Text>
      <CompositeChart
        h={340}
        data={data}
        dataKey="month"
        series={series}
        curveType="linear"
        connectNulls={false}
        valueFormatter={format}
        withLegend
        legendProps={{
          verticalAlign: "bottom",
          content: ({ payload }) => (
            <ChartLegend
              payload={payload?.filter(({ dataKey }) => dataKey !== "band")}
              series={series}
              legendPosition="bottom"
              onHighlight={() => {}}
            />
          ),
        }}
        yAxisProps={{ domain: ["auto", "auto"] }}
        lineProps={({ label }) => ({ strokeWidth: label === focusName(view) ? 3.5 : 1.5 })}
        composedChartProps={{ title: "Median by month" }}
      >
        <Area
          dataKey="band"
          stroke="none"
          fill="#868e96"
          fillOpacity={0.16}
          legendType="none"
          tooltipType="none"
          activeDot={false}
          isAnimationActive={false}
        />
        {gaps.map(({ month, label }) => (
          <ReferenceLine
            key={month}
            x={monthName(month)}
            stroke="#f08c00"
            strokeDasharray="4 3"
            label={{ value: label, angle: -90, position: "center", dx: -9, fontSize: 11, fill: "#8a3b00" }}
          />
        ))}
      </CompositeChart>
    </Card>
  );
}
