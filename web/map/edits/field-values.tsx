import { ActionIcon, Anchor, Autocomplete, Group, Text, Textarea } from "@mantine/core";
import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Spellings } from "../../../server/contract/edits.ts";
import { BY_HAND } from "../../../server/model/layer/edit.ts";
import { at, useAction, useApi, withQuery } from "../../api.ts";
import { FormDialog } from "../../parts/form-dialog.tsx";
import { dateAndTime, textOf } from "../../parts/wording.ts";
import type { Field } from "../fields.ts";
import type { FeatureView } from "../selection.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { NO_SELECTION, useView } from "../view.ts";
import { MAX_EDITS, type ShownEdit, sendAndTell, sendEdit, undoEdits, useCanEdit, useEdits } from "./use-edits.ts";

interface Props {
  layer: ShownLayer;
  feature: FeatureView;
  /** Draws a value. */
  show(text: string): ReactNode;
}

const LINK = { component: "button", size: "xs", underline: "always" } as const;

/** A record's values, each with who corrected it, and for an editor the way to. */
export function FieldValues({ layer, feature, show }: Props): ReactNode {
  const [, change] = useView();
  const canEdit = useCanEdit(layer);
  const listed = useEdits(layer, { feature: feature.id, only: "standing", limit: MAX_EDITS }).data?.edits ?? [];
  const edits = layer.filter.asOf ? [] : listed.filter(({ featureId }) => featureId === feature.id);
  const [editing, setEditing] = useState<Field>();
  const [showsEmpty, setShowsEmpty] = useState(false);
  const hiding = useAction(() =>
    sendAndTell(layer, { kind: "hide", feature: feature.id }).then(() => change(NO_SELECTION)),
  );
  const nameOf = ({ key }: Field): string => layer.columns.find((column) => column.key === key)?.field ?? key;
  const editsOf = (field: Field): ShownEdit[] =>
    edits.filter(({ change }) => change.kind === "value" && change.field === nameOf(field));
  const own = layer.fields.filter((field) => field.isOwn);
  const shown = own.filter(
    (field) =>
      showsEmpty ||
      field.textIn(feature) ||
      editsOf(field).length ||
      (canEdit && layer.ownColumns.includes(nameOf(field))),
  );
  const added = edits.find(({ change }) => change.kind === "add");
  return (
    <>
      <dl>
        {shown.map((field) => (
          <div key={field.key}>
            <dt>{field.label}</dt>
            <dd>
              {canEdit && (
                <ActionIcon
                  className="edit-value"
                  variant="subtle"
                  color="gray.7"
                  size={22}
                  aria-label={`Edit ${field.label}`}
                  onClick={() => setEditing(field)}
                >
                  <Pencil size={13} />
                </ActionIcon>
              )}
              {show(field.textIn(feature))}
              <EditNote
                layer={layer}
                edits={editsOf(field)}
                hasSource={feature.url !== BY_HAND.url && !layer.ownColumns.includes(nameOf(field))}
              />
            </dd>
          </div>
        ))}
      </dl>
      {added && (
        <Text size="xs" c="dimmed">
          Added by {added.madeBy}, {dateAndTime(added.madeAt)}
        </Text>
      )}
      {canEdit && (
        <Group gap="sm">
          {shown.length < own.length && (
            <Anchor {...LINK} onClick={() => setShowsEmpty(true)}>
              Show its empty fields
            </Anchor>
          )}
          <Anchor {...LINK} onClick={() => hiding.mutate()}>
            Hide this record
          </Anchor>
        </Group>
      )}
      {editing && (
        <ValueDialog
          layer={layer}
          feature={feature}
          field={editing}
          name={nameOf(editing)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}

/** `edits` are those that stand on one value, newest first. */
function EditNote({
  layer,
  edits,
  hasSource,
}: {
  layer: ShownLayer;
  edits: ShownEdit[];
  hasSource: boolean;
}): ReactNode {
  const canEdit = useCanEdit(layer);
  const undoing = useAction((some: ShownEdit[]) => undoEdits(layer, some));
  const keeping = useAction(async ({ change }: ShownEdit) => change.kind === "value" && sendEdit(layer, change));
  const [latest] = edits;
  if (!latest) return null;
  const { madeBy, madeAt, isFlagged, sourceThen, sourceNow } = latest;
  return (
    <div className="edit-note" data-flagged={isFlagged || undefined}>
      Edited by {madeBy}, {dateAndTime(madeAt)}.{" "}
      {isFlagged
        ? `Its source has since changed from ${quoted(sourceThen)} to ${quoted(sourceNow)}. `
        : hasSource && `Its source has ${quoted(sourceNow)}. `}
      {canEdit && isFlagged && (
        <Group gap="sm">
          <Anchor {...LINK} c="inherit" onClick={() => keeping.mutate(latest)}>
            Keep the edit
          </Anchor>
          <Anchor {...LINK} c="inherit" onClick={() => undoing.mutate(edits)}>
            Use the source's
          </Anchor>
        </Group>
      )}
      {canEdit && !isFlagged && (
        <Anchor {...LINK} onClick={() => undoing.mutate([latest])}>
          Undo
        </Anchor>
      )}
    </div>
  );
}

export function quoted(value: ShownEdit["sourceNow"]): string {
  return value ? `“${textOf(value)}”` : "nothing";
}

function ValueDialog({
  layer,
  feature,
  field,
  name,
  onClose,
}: Omit<Props, "show"> & { field: Field; name: string; onClose(): void }): ReactNode {
  const isOwn = layer.ownColumns.includes(name);
  const used = useApi<Spellings>(
    isOwn ? withQuery(at`/api/layers/${layer.name}/spellings`, { field: field.key }) : undefined,
  ).data;
  const input = { name: "value", label: field.label, defaultValue: field.textIn(feature), "data-autofocus": true };
  return (
    <FormDialog
      title={`Edit ${field.label}`}
      verb="Save"
      act={({ value = "" }) => sendEdit(layer, { kind: "value", feature: feature.id, field: field.key, value })}
      onClose={onClose}
    >
      {isOwn ? (
        <Autocomplete {...input} data={used?.values.map(({ value }) => value) ?? []} limit={8} />
      ) : (
        <Textarea {...input} autosize maxRows={12} />
      )}
      <Text size="sm" c="dimmed">
        {isOwn
          ? "It stays through every crawl."
          : "It lies over the source's value, through every crawl, until someone undoes it. A corrected address moves the pin."}
      </Text>
    </FormDialog>
  );
}
