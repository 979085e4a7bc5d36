import "@mantine/charts/styles.css";
import { BarChart } from "@mantine/charts";
import { Card, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import type { Axis, CountsView, Where } from "./view.ts";

const COLOURS = ["blue.6", "orange.6", "grape.6", "teal.6", "pink.6", "lime.7", "cyan.6", "yellow.7"];
const MAX_BARS = 15;

/** By month if there are months, and otherwise the largest areas or categories. A few categories are stacked. */
export function CountsChart({ view }: { view: CountsView }): ReactNode {
  const { counts, axes, area, at, format, title } = view;
  const [areas, months, categories] = ["area", "month", "category"].map((name) =>
    axes.find(({ dimension }) => dimension === name),
  );
  const along = (months ?? (area ? categories : undefined) ?? areas ?? categories) as Axis;
  const focus: Where = along === areas ? {} : { area };
  const isRate = counts.rate !== null && (along === areas || area !== undefined);
  const valueAt = (where: Where): number | null => at({ ...focus, ...where })?.[isRate ? "rate" : "value"] ?? null;
  const totalOf = (label: string): number => valueAt({ [along.dimension]: label }) ?? 0;
  const labels =
    along === months
      ? along.labels
      : along.labels
          .filter((label) => at({ ...focus, [along.dimension]: label })?.records)
          .toSorted((a, b) => totalOf(b) - totalOf(a))
          .slice(0, MAX_BARS);
  // Averages do not add up, so they are never stacked.
  const isStacked =
    categories && categories !== along && categories.labels.length <= COLOURS.length && counts.measure !== "average";
  const parts = isStacked ? categories.labels : [undefined];
  const data = labels.map((label) => ({
    label: along.nameOf(label),
    ...Object.fromEntries(parts.map((category, n) => [`part${n}`, valueAt({ category, [along.dimension]: label })])),
  }));
  const heading = `${title}${isRate ? `, ${counts.rate},` : ""} by ${along.title.toLowerCase()}${focus.area ? `: ${focus.area}` : ""}`;
  return (
    <Card>
      <Title order={2} size="h5">
        {heading}
      </Title>
      <Text size="xs" c="dimmed" mb="xs">
        {labels.length < along.labels.length &&
          `The largest ${labels.length} of ${along.labels.length}. The table has them all. `}
        {areas && axes.length > 1 && "Choose an area on the map or in the table to see its own."}
      </Text>
      <BarChart
        h={360}
        data={data}
        dataKey="label"
        type="stacked"
        orientation={along === months ? "horizontal" : "vertical"}
        gridAxis={along === months ? "x" : "y"}
        series={parts.map((label, n) => ({
          name: `part${n}`,
          label: label ?? title,
          color: label ? COLOURS[n] : "teal.7",
        }))}
        valueFormatter={format}
        withLegend={Boolean(isStacked)}
        legendProps={{ verticalAlign: "bottom" }}
        yAxisProps={along === months ? {} : { width: 120, interval: 0 }}
        barChartProps={{ title: heading }}
      />
    </Card>
  );
}
