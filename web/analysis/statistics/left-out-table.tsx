import { Anchor, Card, Table, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Outlier } from "../../../server/model/analysis/statistics.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { at } from "../../api.ts";
import { counted } from "../../parts/wording.ts";
import { monthName, type View } from "./view.ts";

const SHOWN_UNITS = 50;

export function LeftOutTable({ view: { statistics, period, format } }: { view: View }): ReactNode {
  const units = statistics.leftOut.filter(({ month }) => month === period.month);
  if (!units.length) return null;
  return (
    <Card p={0}>
      <Title order={2} size="h5" px="md" pt="sm">
        {counted(units.length, "unit")} left out of {monthName(period.month)}
      </Title>
      <Table horizontalSpacing="md" aria-label="Left out">
        <Table.Thead>
          <Table.Tr>
            {["Address", "Area", "As written", "Why"].map((heading) => (
              <Table.Th key={heading}>{heading}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {units.slice(0, SHOWN_UNITS).map(({ id, address, placeId, area, written, ...one }) => (
            <Table.Tr key={id}>
              <Table.Td>
                {placeId ? (
                  <Anchor component={Link} href={at`/places/${placeId}`} inherit>
                    {address || "No address"}
                  </Anchor>
                ) : (
                  address || "No address"
                )}
              </Table.Td>
              <Table.Td>{area}</Table.Td>
              <Table.Td>{written}</Table.Td>
              <Table.Td>
                {"fences" in one
                  ? `Outside the usual ${(one as Outlier).fences.map(format).join(" – ")}`
                  : labelOf(one.why)}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {units.length > SHOWN_UNITS && (
        <Text size="xs" c="dimmed" p="md">
          These are the first {SHOWN_UNITS}. The download has them all.
        </Text>
      )}
    </Card>
  );
}
