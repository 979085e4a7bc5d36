import "@mantine/charts/styles.css";
import { BarChart } from "@mantine/charts";
import { Card, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { dateAndTime } from "../parts/wording.ts";
import type { Run } from "./queries.ts";

const CHARTED_RUNS = 40;
const SERIES = [
  { name: "With a pin", color: "teal.8" },
  { name: "Without a pin", color: "teal.2" },
  { name: "Not published", color: "orange.6" },
];

export function RunChart({ runs }: { runs: Run[] }): ReactNode {
  const data = runs
    .slice(0, CHARTED_RUNS)
    .flatMap(({ id, status, report, startedAt }) => {
      if (!report) return [];
      const { records, matched } = report.figures;
      const counts =
        status === "published"
          ? { "With a pin": matched, "Without a pin": records - matched }
          : { "Not published": records };
      return { run: `Run ${id}, ${dateAndTime(startedAt)}`, ...counts };
    })
    .reverse();
  if (data.length < 2) return null;
  return (
    <Card>
      <Title order={2} size="h5">
        Records in each run
      </Title>
      <BarChart
        h={190}
        type="stacked"
        data={data}
        dataKey="run"
        series={SERIES}
        maxBarWidth={44}
        withLegend
        legendProps={{ verticalAlign: "top", height: 32 }}
        xAxisProps={{ tickFormatter: (label: string) => label.split(", ")[1] ?? label }}
        yAxisProps={{ allowDecimals: false }}
        barChartProps={{ title: "Records in each run" }}
      />
    </Card>
  );
}
