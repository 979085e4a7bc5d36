import { Alert, Card, SimpleGrid, Title } from "@mantine/core";
import { Info } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Counts } from "../../../server/model/analysis/counts.ts";
import type { Parameters } from "../../api.ts";
import { useChoices } from "../choices.ts";
import { Choropleth, type Shading } from "../choropleth.tsx";
import { CountsChart } from "./counts-chart.tsx";
import { CountsTable } from "./counts-table.tsx";
import { type CountsView, countsViewOf } from "./view.ts";

export function CountsReport({
  counts,
  recordsPath,
}: {
  counts: Counts;
  recordsPath(only: Parameters): string;
}): ReactNode {
  const [{ area }, choose] = useChoices<"area">();
  const view = useMemo(() => countsViewOf(counts, area), [counts, area]);
  const shading = useMemo(() => shadingOf(view), [view]);
  const onArea = (chosen?: string): void => choose({ area: chosen === view.area ? undefined : chosen });
  const { areaSet, asOf, warnings, by, date } = counts;
  const hasChart = Boolean(areaSet || by || date);
  return (
    <>
      {warnings.length > 0 && (
        <Alert color="yellow" icon={<Info />} p="xs">
          {warnings.join(" ")}
        </Alert>
      )}
      <SimpleGrid cols={{ base: 1, md: areaSet ? 2 : 1 }}>
        {areaSet && (
          <Card p={0}>
            <Title order={2} size="h5" px="md" py="sm">
              {view.title}
              {counts.rate && `, ${counts.rate}`}
            </Title>
            <Choropleth key={areaSet} areaSet={areaSet} asOf={asOf} shading={shading} onArea={onArea} />
          </Card>
        )}
        {hasChart && <CountsChart view={view} />}
      </SimpleGrid>
      <CountsTable view={view} recordsPath={recordsPath} onArea={onArea} />
    </>
  );
}

function shadingOf({ counts, area, at, format }: CountsView): Shading {
  const values = new Map(
    counts.areas.flatMap((name) => {
      const figure = at({ area: name });
      const value = counts.rate ? figure?.rate : figure?.value;
      return typeof value === "number" ? [[name, value]] : [];
    }),
  );
  return {
    values,
    format,
    chosen: area,
    lacking: counts.rate ? "No rate" : "No figure",
    isWhole: counts.measure === "count" && !counts.rate,
  };
}
