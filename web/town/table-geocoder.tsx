import { Alert, Button, Group, MultiSelect, NativeSelect, SimpleGrid, Stack, Table, Text } from "@mantine/core";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TableCounts, TablePreview } from "../../server/contract/geocoding.ts";
import { describeReason } from "../../server/model/town/reasons.ts";
import { formOf, send, upload } from "../api.ts";
import { FileAccount } from "../import/file-account.tsx";
import { TableSelect } from "../import/table-select.tsx";
import { FileDrop } from "../parts/file-drop.tsx";
import { Loading } from "../parts/states.tsx";
import { counted } from "../parts/wording.ts";
import { StatusBadge } from "./status-badge.tsx";
import { ENCODINGS, forTheScreen } from "./words.ts";

const FORMATS = [
  { value: "csv", label: "CSV" },
  { value: "geojson", label: "GeoJSON" },
  { value: "jsonl", label: "JSON Lines" },
];
const STATUSES = ["matched", "approximate", "ambiguous", "unmatched"];

export function TableGeocoder(): ReactNode {
  const [table, setTable] = useState<{ file?: File; id: string }>();
  return (
    <Stack>
      <FileDrop
        label="Drop a table of addresses, or choose one"
        single
        onFiles={([file]) => setTable({ file, id: String(Date.now()) })}
      >
        CSV, XLSX, XLS or ODS. It comes back with coordinates, and nothing is stored.
      </FileDrop>
      {table?.file && <OneTable key={table.id} id={table.id} file={table.file} />}
    </Stack>
  );
}

function OneTable({ id, file }: { id: string; file: File }): ReactNode {
  const [chosen, setChosen] = useState<string[]>();
  const [encoding, setEncoding] = useState("");
  const [table, setTable] = useState<string>();
  const [format, setFormat] = useState("csv");
  const fields = { columns: chosen?.join("\n"), encoding: encoding || undefined, table };
  const preview = useQuery({
    queryKey: ["table preview", id, fields],
    queryFn: () => upload<TablePreview>("/api/geocode/table/preview", [file], fields),
    placeholderData: keepPreviousData,
    enabled: chosen?.length !== 0,
    refetchOnWindowFocus: false,
  });
  const whole = useMutation({
    meta: { quiet: true },
    async mutationFn(): Promise<TableCounts> {
      const response = await send("/api/geocode/table", {
        method: "POST",
        body: formOf([file], { ...fields, format }),
      });
      save(await response.blob(), `${file.name.replace(/\.\w+$/, "")}-geocoded.${format}`);
      return JSON.parse(response.headers.get("geoglean-counts") ?? "{}");
    },
  });
  if (preview.isPending) return <Loading what={file.name} />;
  const { columns = [], addressColumns = [], rows = [], tables = [], account = [] } = preview.data ?? {};
  const problem = preview.error?.message ?? preview.data?.problem ?? whole.error?.message;
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
        <MultiSelect
          label="The address is in"
          data={[...new Set(columns)]}
          value={chosen ?? addressColumns}
          onChange={setChosen}
        />
        <NativeSelect
          label="Text encoding"
          data={ENCODINGS}
          value={encoding}
          onChange={({ target }) => setEncoding(target.value)}
        />
        <TableSelect
          id={id}
          files={[file]}
          size="sm"
          encoding={fields.encoding}
          value={table ?? tables[0]}
          onChange={(name) => {
            setTable(name);
            setChosen(undefined);
          }}
        />
      </SimpleGrid>
      {!problem && <FileAccount sentences={account} />}
      {problem && <Alert color="red">{forTheScreen(problem)}</Alert>}
      <Group gap="xs">
        <Button
          leftSection={<Download size={16} />}
          disabled={rows.length === 0 || chosen?.length === 0}
          loading={whole.isPending}
          onClick={() => whole.mutate()}
        >
          Geocode and download
        </Button>
        <NativeSelect
          aria-label="Format"
          data={FORMATS}
          value={format}
          onChange={({ target }) => setFormat(target.value)}
        />
      </Group>
      <div role="status">{whole.data && <Counts counts={whole.data} />}</div>
      {rows.length > 0 && <FirstRows name={file.name} rows={rows} addressColumns={addressColumns} />}
    </>
  );
}

function FirstRows({
  name,
  rows,
  addressColumns,
}: Pick<TablePreview, "rows" | "addressColumns"> & { name: string }): ReactNode {
  const lines = rows.map(({ input, result }, at) => ({
    number: at + 1,
    result,
    text: addressColumns
      .map((column) => input[column])
      .filter(Boolean)
      .join(", "),
  }));
  return (
    <Table fz="xs" captionSide="top">
      <Table.Caption ta="left">The first rows of {name}</Table.Caption>
      <Table.Tbody>
        {lines.map(({ number, text, result }) => (
          <Table.Tr key={number}>
            <Table.Td>{text}</Table.Td>
            <Table.Td w={120}>
              <StatusBadge status={result.status} />
            </Table.Td>
            <Table.Td>{result.matched ?? result.reason}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function Counts({ counts }: { counts: TableCounts }): ReactNode {
  const lines = STATUSES.flatMap((status) =>
    Object.entries(counts[status] ?? {})
      .sort((a, b) => b[1] - a[1])
      .map(([reason, count]) => ({ status, reason, count })),
  );
  const total = (some: typeof lines): number => some.reduce((sum, { count }) => sum + count, 0);
  return (
    <>
      <Text fw={600}>
        {counted(total(lines), "row")}, {total(lines.filter(({ status }) => status === "matched")).toLocaleString("en")}{" "}
        with a pin
      </Text>
      <Table fz="xs" aria-label="Results by reason">
        <Table.Tbody>
          {lines.map(({ status, reason, count }) => (
            <Table.Tr key={`${status} ${reason}`}>
              <Table.Td ta="right" w={70}>
                {count.toLocaleString("en")}
              </Table.Td>
              <Table.Td w={120}>
                <StatusBadge status={status} />
              </Table.Td>
              <Table.Td>{forTheScreen(describeReason(reason))}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}

function save(content: Blob, download: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download }).click();
  URL.revokeObjectURL(href);
}
