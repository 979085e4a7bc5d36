import { Alert, Card, Chip, Group, NativeSelect, SimpleGrid, Text, Title } from "@mantine/core";
import { CalendarOff, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Statistics } from "../../../server/model/analysis/statistics.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { absolute, type Parameters, withQuery } from "../../api.ts";
import { CopyField } from "../../parts/copy-field.tsx";
import { forScreen } from "../../parts/for-screen.ts";
import { counted } from "../../parts/wording.ts";
import { Figure } from "../../sources/figure.tsx";
import { useChoices } from "../choices.ts";
import { Choropleth, type Shading } from "../choropleth.tsx";
import { AreaTable } from "./area-table.tsx";
import { LeftOutTable } from "./left-out-table.tsx";
import { TrendChart } from "./trend-chart.tsx";
import { focusIn, focusName, gapOf, monthName, type View, viewOf } from "./view.ts";

const COVERAGE_MARKS = { full: "", partial: " (in part)", none: " (not crawled)" };

export function Report({ statistics, question }: { statistics: Statistics; question: Parameters }): ReactNode {
  const [choices, choose] = useChoices<"month" | "group" | "area">();
  const view = viewOf(statistics, choices);
  const { periods, groups, groupBy, areaSet, asOf, field, warnings, timezone } = statistics;
  const { month } = view.period;
  const onArea = (area?: string): void => choose({ area: area === view.area ? undefined : area });
  const link = withQuery("/analysis", { ...choices, ...question, areas: areaSet ?? undefined, month, asOf });
  return (
    <>
      {warnings.length > 0 && (
        <Alert color="orange" icon={<TriangleAlert />}>
          {forScreen(warnings.join(" "))}
        </Alert>
      )}
      <Group gap="xs">
        <NativeSelect
          aria-label="Month"
          size="xs"
          mr="sm"
          data={periods.map((one) => ({
            value: one.month,
            label: monthName(one.month) + COVERAGE_MARKS[one.coverage],
          }))}
          value={month}
          onChange={({ target }) => choose({ month: target.value })}
        />
        {groupBy && (
          <Group gap={6} role="radiogroup" aria-label={labelOf(groupBy)}>
            <Text size="sm" c="dimmed">
              {labelOf(groupBy)}
            </Text>
            {[undefined, ...groups].map((group) => (
              <Chip
                key={JSON.stringify([group])}
                type="radio"
                name="group"
                size="xs"
                variant="outline"
                checked={group === groups.find((name) => name === choices.group)}
                onChange={() => choose({ group })}
              >
                {group === undefined ? "All" : group || "Not given"}
              </Chip>
            ))}
          </Group>
        )}
        <Text size="xs" c="dimmed" ml="auto">
          Months are in {timezone}
        </Text>
      </Group>
      {view.period.coverage !== "full" && (
        <Alert color="yellow" icon={<CalendarOff />} title={`${monthName(month)} has a gap`}>
          {gapOf(view.period)}
        </Alert>
      )}
      <Headlines view={view} />
      <SimpleGrid cols={{ base: 1, md: areaSet ? 2 : 1 }}>
        {areaSet && (
          <Card p={0}>
            <Title order={2} size="h5" px="md" py="sm">
              Median {labelOf(field).toLowerCase()}, {monthName(month)}
            </Title>
            <Choropleth key={areaSet} areaSet={areaSet} asOf={asOf} shading={shadingOf(view)} onArea={onArea} />
          </Card>
        )}
        <TrendChart view={view} />
      </SimpleGrid>
      <AreaTable view={view} onArea={onArea} />
      <LeftOutTable view={view} />
      <CopyField label="A link that will always give these very figures" value={absolute(link)} />
    </>
  );
}

/** The colours span every month's medians, so that one means the same from one month to the next. */
function shadingOf({ figures, period, area, format, statistics }: View): Shading {
  const known = figures.flatMap(({ row, month, area, median }) =>
    row === "area" && median !== null ? { month, area, median } : [],
  );
  return {
    values: new Map(known.filter(({ month }) => month === period.month).map(({ area, median }) => [area, median])),
    scale: known.map(({ median }) => median),
    chosen: area,
    lacking: `Under ${statistics.minCount} units`,
    format,
  };
}

function Headlines({ view }: { view: View }): ReactNode {
  const { statistics, period, format } = view;
  const { median = null, q1 = null, q3 = null, count = 0 } = focusIn(view, period.month) ?? {};
  const earlier = statistics.periods.filter(({ month }) => month < period.month);
  const first = earlier.map(({ month }) => focusIn(view, month)).find((figure) => figure?.median);
  const change = median !== null && first?.median ? (median - first.median) / Math.abs(first.median) : undefined;
  const percent = { style: "percent", maximumFractionDigits: 1, signDisplay: "exceptZero" } as const;
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }}>
      <Figure
        label={statistics.per ? `Median per ${statistics.per}` : "Median"}
        value={median === null ? "–" : format(median)}
        note={`${focusName(view)}, from ${counted(count, "unit")}`}
      />
      <Figure
        label="Middle half"
        value={q1 === null || q3 === null ? "–" : `${format(q1)} – ${format(q3)}`}
        note="Lower to upper quartile"
      />
      <Figure
        label="Change in the median"
        value={change?.toLocaleString("en", percent) ?? "–"}
        note={first ? `Since ${monthName(first.month)}` : "No earlier month has a figure"}
      />
      <Figure
        label="Units in the layer"
        value={period.units}
        note={`Merged from ${counted(period.listings, "listing")}${period.withoutValue ? `; ${period.withoutValue} with no value` : ""}${period.converted ? `; ${period.converted} converted from another period` : ""}`}
      />
    </SimpleGrid>
  );
}
