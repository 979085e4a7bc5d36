import { Anchor, Card, Table, Text, Title, UnstyledButton } from "@mantine/core";
import type { ReactNode } from "react";
import { download, type Parameters, useAction } from "../../api.ts";
import type { CountsView, Where } from "./view.ts";

interface Props {
  view: CountsView;
  recordsPath(only: Parameters): string;
  onArea(area: string): void;
}

const MAX_COLUMNS = 24;
const MAX_ROWS = 500;

/** The first dimension down, and the last across. A figure saves its own records. */
export function CountsTable({ view, recordsPath, onArea }: Props): ReactNode {
  const { counts, axes, at, format, title, area } = view;
  const save = useAction((where: Where) =>
    download(recordsPath(where), `${[counts.layer, ...Object.values(where)].join("-")}.xlsx`),
  );
  const [down] = axes;
  const last = axes.length > 1 ? axes.at(-1) : undefined;
  const across = last && last.labels.length <= MAX_COLUMNS ? last : undefined;
  const isCut = last !== across || axes.length > 2 || (down?.labels.length ?? 0) > MAX_ROWS;
  const number = (value: number | null | undefined): string => (typeof value === "number" ? format(value) : "–");
  const cell = (where: Where): ReactNode => {
    const { records = 0, value = counts.measure === "average" ? null : 0 } = at(where) ?? {};
    return (
      <Table.Td key={JSON.stringify(where)} ta="right" c={records ? undefined : "dimmed"}>
        {records ? (
          <Anchor
            component="button"
            inherit
            title={`Download these records (${records.toLocaleString("en")})`}
            onClick={() => save.mutate(where)}
          >
            {number(value)}
          </Anchor>
        ) : (
          number(value)
        )}
      </Table.Td>
    );
  };
  const row = (name: ReactNode, where: Where): ReactNode => (
    <Table.Tr key={JSON.stringify(where)} bg={area && where.area === area ? "teal.0" : undefined}>
      <Table.Th scope="row">{name}</Table.Th>
      {cell(where)}
      {counts.rate && <Table.Td ta="right">{number(at(where)?.base)}</Table.Td>}
      {counts.rate && <Table.Td ta="right">{number(at(where)?.rate)}</Table.Td>}
      {across?.labels.map((label) => cell({ ...where, [across.dimension]: label }))}
    </Table.Tr>
  );
  const heads = [
    counts.field ? title : "Records",
    ...(counts.rate ? ["Base", `Rate ${counts.rate}`] : []),
    ...(across?.labels.map(across.nameOf) ?? []),
  ];
  return (
    <Card>
      <Title order={2} size="h5">
        Figures
      </Title>
      <Text size="xs" c="dimmed">
        Choose a figure to download its records. {isCut && "The download has every area, month and category."}
      </Text>
      <Table.ScrollContainer minWidth={0} type="native">
        <Table fz="sm" verticalSpacing={4} tabularNums>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{down?.title ?? "Layer"}</Table.Th>
              {heads.map((head) => (
                <Table.Th key={head} ta="right">
                  {head}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {row("All", {})}
            {down?.labels.slice(0, MAX_ROWS).map((label) =>
              row(
                down.dimension === "area" ? (
                  <UnstyledButton fz="sm" aria-pressed={label === area} onClick={() => onArea(label)}>
                    {label}
                  </UnstyledButton>
                ) : (
                  <Text span inherit fw={400}>
                    {down.nameOf(label)}
                  </Text>
                ),
                { [down.dimension]: label },
              ),
            )}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Card>
  );
}
