import { TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { FormDialog } from "../../parts/form-dialog.tsx";
import { openChange, useView } from "../view.ts";
import { type DialogProps, sendEdit } from "./use-edits.ts";

/** Once it is added, its panel opens, and shows where it was pinned or why it was not. */
export function AddRecordDialog({ layer, onClose }: DialogProps): ReactNode {
  const [view, change] = useView();
  const fields = layer.fields.filter(({ isOwn }) => isOwn);
  async function add(typed: Record<string, string>): Promise<void> {
    const values = Object.fromEntries(fields.map(({ key }, at) => [key, typed[`field-${at}`] ?? ""]));
    const { featureId } = await sendEdit(layer, { kind: "add", values, address: typed.address?.trim() || undefined });
    change({ ...openChange(view, layer.name), feature: featureId ?? undefined, stack: undefined });
  }
  return (
    <FormDialog title={`Add a record to ${layer.label}`} verb="Add" act={add} onClose={onClose}>
      {fields.map(({ key, label }, at) => (
        <TextInput
          key={key}
          name={`field-${at}`}
          label={label}
          size="xs"
          autoComplete="off"
          data-autofocus={!at || undefined}
        />
      ))}
      <TextInput
        name="address"
        label="Where it is"
        description="If no field above says: an address, a lot, a stretch of street, or a latitude and longitude"
        size="xs"
        autoComplete="off"
      />
    </FormDialog>
  );
}
