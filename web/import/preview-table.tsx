import { Card, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import type { ImportPreview } from "../../server/contract/imports.ts";
import { counted } from "../parts/wording.ts";
import { RecordTable } from "../sources/record-table.tsx";

export function PreviewTable({ plan: { file, repeats, fields, sample } }: { plan: ImportPreview }): ReactNode {
  const inOrder = Object.fromEntries(fields.map((field) => [field, ""]));
  const rows = sample.map(({ record, geocoding }) => ({ record: { ...inOrder, ...record }, geocoding }));
  const pinned = sample.filter(({ geocoding }) => geocoding.status === "matched").length;
  return (
    <Card>
      <Title order={2} size="h5">
        The first rows of {file}
      </Title>
      <Text size="sm" c="dimmed" mb="xs">
        {pinned} of these {sample.length} have a pin.{" "}
        {repeats > 0 && `The file has ${counted(repeats, "exact repeat")} of an earlier row, which will be left out.`}
      </Text>
      <RecordTable label="The first rows" rows={rows} />
    </Card>
  );
}
