import { Checkbox, Group, Stack, Text, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import type { ReactNode } from "react";
import type { ColumnSummary } from "../../../server/contract/layers.ts";
import { useApi } from "../../api.ts";
import { Loaded } from "../../parts/states.tsx";
import { type FieldFilter, filterOn, withFilter } from "../conditions.ts";
import { type Field, isTime } from "../fields.ts";
import { RangeChart } from "../range-chart.tsx";
import type { ShownLayer } from "../shown-layers.ts";
import { summaryPath } from "../use-colourings.ts";
import { lookChange, useView } from "../view.ts";
import { TypedText } from "./typed-text.tsx";

interface Editing {
  field: Field;
  summary: ColumnSummary;
  filter: FieldFilter;
  onChange(filter: Partial<FieldFilter>): void;
}

/** Values to tick for text, and a range for numbers and dates. */
export function FilterEditor({ layer, field }: { layer: ShownLayer; field: Field }): ReactNode {
  const [, change] = useView();
  const query = useApi<ColumnSummary>(summaryPath(layer, field), { keepPrevious: true });
  const filter = filterOn(field, layer.where);
  const onChange = (part: Partial<FieldFilter>): void =>
    change(lookChange(layer.name, { where: withFilter(field, layer.where, { ...filter, ...part }) }));
  const Editor = field.type === "text" ? ValuesEditor : RangeEditor;
  return (
    <Loaded query={query} what={`the values of ${field.label}`}>
      {(summary) => <Editor {...{ field, summary, filter, onChange }} />}
    </Loaded>
  );
}

function ValuesEditor({ field, summary, filter, onChange }: Editing): ReactNode {
  const { values, blank, distinct } = summary;
  const choices = [...values, ...(blank ? [{ value: "", count: blank }] : [])];
  return (
    <Stack gap="xs">
      <TypedText
        size="xs"
        aria-label={`${field.label} contains`}
        placeholder="Contains…"
        leftSection={<Search size={14} />}
        value={filter.contains}
        onChange={(contains) => onChange({ contains })}
      />
      <Checkbox.Group
        aria-label={`Values of ${field.label}`}
        value={filter.values}
        onChange={(ticked) => onChange({ values: ticked })}
      >
        <div className="value-list">
          {choices.map(({ value, count }) => (
            <Group key={value} justify="space-between" wrap="nowrap" gap="xs">
              <Checkbox size="xs" radius="sm" value={value} label={value || <i>No value</i>} />
              <Text size="xs" c="dimmed">
                {count.toLocaleString("en")}
              </Text>
            </Group>
          ))}
        </div>
      </Checkbox.Group>
      {distinct > values.length && (
        <Text size="xs" c="dimmed">
          These are the commonest of {distinct.toLocaleString("en")} values. Type above to find others.
        </Text>
      )}
    </Stack>
  );
}

function RangeEditor({ field, summary, filter, onChange }: Editing): ReactNode {
  const edge = (end: "from" | "to", label: string): ReactNode => {
    const value = filter[end];
    const written =
      value === undefined ? "" : isTime(field) ? new Date(value).toISOString().slice(0, 10) : String(value);
    const settle = ({ valueAsNumber }: HTMLInputElement): void =>
      onChange({ [end]: Number.isFinite(valueAsNumber) ? valueAsNumber : undefined });
    return (
      <TextInput
        // It is typed in freely, and starts afresh when the slider moves.
        key={`${end} ${written}`}
        size="xs"
        type={isTime(field) ? "date" : "number"}
        step="any"
        label={label}
        defaultValue={written}
        onBlur={({ currentTarget }) => settle(currentTarget)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && settle(currentTarget)}
      />
    );
  };
  return (
    <Stack gap="xs">
      <RangeChart field={field} bins={summary.bins} range={filter} onChange={onChange} />
      <Group grow gap="xs" wrap="nowrap">
        {edge("from", "From")}
        {edge("to", "To")}
      </Group>
      {summary.blank > 0 && (
        <Text size="xs" c="dimmed">
          A range leaves out the {summary.blank.toLocaleString("en")} with no value.
        </Text>
      )}
    </Stack>
  );
}
