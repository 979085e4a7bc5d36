import { Autocomplete, Group, NativeSelect, Radio, Stack, Text } from "@mantine/core";
import { useDebouncedValue, useSetState } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import type { Spellings } from "../../../server/contract/edits.ts";
import type { LayerCount } from "../../../server/contract/layers.ts";
import { IN_ANOTHER_TOWN } from "../../../server/model/layer/describe-edit.ts";
import { at, useApi, withQuery } from "../../api.ts";
import { FormDialog } from "../../parts/form-dialog.tsx";
import { counted } from "../../parts/wording.ts";
import { lookChange, useView } from "../view.ts";
import { type DialogProps, sendAndTell } from "./use-edits.ts";

const TYPING_MS = 300;
const OPERATORS = [
  { value: "=", label: "is" },
  { value: "!=", label: "is not" },
  { value: "~", label: "contains" },
];

/** A rule that hides records, with how many it would hide today. */
export function HideDialog({ layer, onClose }: DialogProps): ReactNode {
  const [, change] = useView();
  const fields = layer.fields.filter(({ isOwn }) => isOwn);
  const [kind, setKind] = useState(layer.where.length ? "filtered" : "field");
  const [{ field, operator, value }, set] = useSetState({ field: fields[0]?.key ?? "", operator: "=", value: "" });
  const where = { filtered: layer.where, outside: [IN_ANOTHER_TOWN] }[kind] ?? [field + operator + value];
  const path = at`/api/layers/${layer.name}`;
  const [countPath] = useDebouncedValue(withQuery(`${path}/count`, { where }), TYPING_MS);
  const count = useApi<LayerCount>(countPath);
  const used = useApi<Spellings>(kind === "field" ? withQuery(`${path}/spellings`, { field }) : undefined).data;
  async function hide(): Promise<void> {
    await sendAndTell(layer, { kind: "hide-where", where });
    // The filter would now leave nothing.
    if (kind === "filtered") change(lookChange(layer.name, { where: undefined }));
  }
  return (
    <FormDialog title={`Hide records of ${layer.label}`} verb="Hide" act={hide} onClose={onClose}>
      <Radio.Group label="Hide every record" value={kind} onChange={setKind}>
        <Stack gap="xs" mt="xs">
          {layer.where.length > 0 && (
            <Radio
              value="filtered"
              label="That passes the layer's own filters"
              description={layer.where.join(" and ")}
            />
          )}
          <Radio value="outside" label="Whose address is in another town" />
          <Radio value="field" label="Where a field has some value" />
        </Stack>
      </Radio.Group>
      {kind === "field" && (
        <Group gap="xs" wrap="nowrap">
          <NativeSelect
            aria-label="Field"
            data={fields.map(({ key, label }) => ({ value: key, label }))}
            value={field}
            onChange={({ target }) => set({ field: target.value })}
          />
          <NativeSelect
            aria-label="Test"
            flex="none"
            data={OPERATORS}
            value={operator}
            onChange={({ target }) => set({ operator: target.value })}
          />
          <Autocomplete
            aria-label="Value"
            placeholder="empty"
            limit={8}
            data={used?.values.map((one) => one.value) ?? []}
            value={value}
            onChange={(text) => set({ value: text })}
          />
        </Group>
      )}
      <Text size="sm" role="status">
        {count.error?.message ??
          (count.data
            ? `That is ${count.data.features.toLocaleString("en")} of ${counted(layer.features, "record")} now. Later ones that match are hidden too.`
            : "Counting…")}
      </Text>
    </FormDialog>
  );
}
