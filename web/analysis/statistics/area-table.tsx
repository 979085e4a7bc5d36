import { Anchor, Card, Table } from "@mantine/core";
import type { ReactNode } from "react";
import type { Figure } from "../../../server/model/analysis/statistics.ts";
import { monthName, type View } from "./view.ts";

const NUMBERS = ["Units", "Lower quartile", "Median", "Upper quartile"];

/** One month's figures. An area with no unit still has its row. */
export function AreaTable({ view, onArea }: { view: View; onArea(area: string): void }): ReactNode {
  const { statistics, period, figures, format } = view;
  const ofMonth = figures.filter(({ month }) => month === period.month);
  if (!ofMonth.length) return null;
  const inAreas = new Map(ofMonth.filter(({ row }) => row === "area").map((figure) => [figure.area, figure]));
  const empty = { row: "area", count: 0, q1: null, median: null, q3: null } as const;
  const rows: Omit<Figure, "month" | "group" | "hidden" | "leftOut">[] = [
    ...ofMonth.filter(({ row }) => row === "all"),
    ...statistics.areas.map((area) => inAreas.get(area) ?? { ...empty, area }),
    ...ofMonth.filter(({ row }) => row === "outside" || row === "unlocated"),
  ];
  const ends = ofMonth.flatMap(({ q1, q3 }) => (q1 === null || q3 === null ? [] : [q1, q3]));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const share = (value: number): number => (100 * (value - low)) / (high - low || 1);
  return (
    <Card p={0}>
      <Table.ScrollContainer minWidth={640} type="native">
        <Table horizontalSpacing="md" tabularNums aria-label={`Figures for ${monthName(period.month)}`}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Area</Table.Th>
              {NUMBERS.map((heading) => (
                <Table.Th key={heading} ta="right">
                  {heading}
                </Table.Th>
              ))}
              <Table.Th w="30%">Spread</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map(({ row, area, count, q1, median, q3 }) => (
              <Table.Tr key={row + area} bg={row === "area" && area === view.area ? "teal.0" : undefined}>
                <Table.Td fw={row === "all" ? 650 : undefined}>
                  {row === "area" ? (
                    <Anchor component="button" inherit aria-pressed={area === view.area} onClick={() => onArea(area)}>
                      {area}
                    </Anchor>
                  ) : (
                    area
                  )}
                </Table.Td>
                <Table.Td ta="right">{count.toLocaleString("en")}</Table.Td>
                {q1 === null || median === null || q3 === null ? (
                  <Table.Td colSpan={4} c="dimmed">
                    Too few for a figure
                  </Table.Td>
                ) : (
                  <>
                    <Table.Td ta="right">{format(q1)}</Table.Td>
                    <Table.Td ta="right" fw={650}>
                      {format(median)}
                    </Table.Td>
                    <Table.Td ta="right">{format(q3)}</Table.Td>
                    <Table.Td>
                      <div className="quartile-bar">
                        <div style={{ left: `${share(q1)}%`, right: `${100 - share(q3)}%` }} />
                        <div style={{ left: `${share(median)}%` }} />
                      </div>
                    </Table.Td>
                  </>
                )}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Card>
  );
}
