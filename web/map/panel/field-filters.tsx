import { Select } from "@mantine/core";
import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import { describeFilter, withFilter } from "../conditions.ts";
import { type Field, fieldChoices } from "../fields.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { lookChange, useView } from "../view.ts";
import { FilterChip } from "./filter-chip.tsx";
import { FilterEditor } from "./filter-editor.tsx";

/** A chip for each field that is filtered, which opens its editor. */
export function FieldFilters({ layer, canAdd }: { layer: ShownLayer; canAdd: boolean }): ReactNode {
  const [, change] = useView();
  const [editing, setEditing] = useState<string>();
  const { name, fields, where } = layer;
  const listed = fields.filter((field) => field.key === editing || describeFilter(field, where));
  const remove = (field: Field): void => {
    setEditing(undefined);
    change(lookChange(name, { where: withFilter(field, where) }));
  };
  return (
    <>
      {canAdd && (
        <Select
          size="xs"
          aria-label="Filter by"
          placeholder="Filter by a field"
          leftSection={<ListFilter size={14} />}
          data={fieldChoices(fields)}
          value={null}
          onChange={(key) => setEditing(key ?? undefined)}
        />
      )}
      {listed.map((field) => (
        <FilterChip
          key={field.key}
          title={field.label}
          words={describeFilter(field, where) ?? "any"}
          isEditing={editing === field.key}
          onEditing={(isEditing) => setEditing(isEditing ? field.key : undefined)}
          onRemove={() => remove(field)}
        >
          <FilterEditor layer={layer} field={field} />
        </FilterChip>
      ))}
    </>
  );
}
