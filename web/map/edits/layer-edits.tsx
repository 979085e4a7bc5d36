import { Anchor, Button, Group, Menu, Text, TextInput } from "@mantine/core";
import { ListChecks, Pencil, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { FormDialog } from "../../parts/form-dialog.tsx";
import { counted } from "../../parts/wording.ts";
import { JoinDialog } from "../join/join-dialog.tsx";
import type { ShownLayer } from "../shown-layers.ts";
import { AddRecordDialog } from "./add-record-dialog.tsx";
import { EditList } from "./edit-list.tsx";
import { HideDialog } from "./hide-dialog.tsx";
import { MergeDialog } from "./merge-dialog.tsx";
import { type DialogProps, sendEdit, useCanEdit, useEdits } from "./use-edits.ts";

const DIALOGS = {
  "Merge spellings": MergeDialog,
  "Hide records": HideDialog,
  "Add a record": AddRecordDialog,
  "Add a column": AddColumnDialog,
  "Join a spreadsheet or layer": JoinDialog,
};

/** On a layer's card: its corrections that need a look, and while it is open, the ways to edit it. */
export function LayerEdits({ layer, isOpen }: { layer: ShownLayer; isOpen: boolean }): ReactNode {
  const canEdit = useCanEdit(layer);
  const flagged = useEdits(layer, { only: "flagged", limit: 1 }).data?.total ?? 0;
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const [list, setList] = useState<"standing" | "flagged">();
  const Dialog = dialog && DIALOGS[dialog];
  const look = { size: "xs", variant: "default" };
  return (
    <>
      {layer.hidden > 0 && !layer.filter.asOf && (
        <Anchor
          component="button"
          size="xs"
          c="dimmed"
          ta="left"
          underline="always"
          onClick={() => setList("standing")}
        >
          {counted(layer.hidden, "record")} hidden by edits
        </Anchor>
      )}
      {flagged > 0 && (
        <Text className="layer-trouble">
          <TriangleAlert size={13} aria-hidden /> Its source has changed {counted(flagged, "corrected value")}.{" "}
          <Anchor component="button" inherit underline="always" c="inherit" onClick={() => setList("flagged")}>
            Check
          </Anchor>
        </Text>
      )}
      {isOpen && (canEdit || layer.isEdited) && (
        <Group gap={6} grow>
          {canEdit && (
            <Menu>
              <Menu.Target>
                <Button {...look} leftSection={<Pencil size={14} />}>
                  Edit the layer
                </Button>
              </Menu.Target>
              <Menu.Dropdown>
                {Object.keys(DIALOGS).map((name) => (
                  <Menu.Item key={name} onClick={() => setDialog(name as keyof typeof DIALOGS)}>
                    {name}
                  </Menu.Item>
                ))}
              </Menu.Dropdown>
            </Menu>
          )}
          {layer.isEdited && (
            <Button {...look} leftSection={<ListChecks size={14} />} onClick={() => setList("standing")}>
              Edits
            </Button>
          )}
        </Group>
      )}
      {Dialog && <Dialog layer={layer} onClose={() => setDialog(undefined)} />}
      {list && <EditList layer={layer} first={list} onClose={() => setList(undefined)} />}
    </>
  );
}

function AddColumnDialog({ layer, onClose }: DialogProps): ReactNode {
  return (
    <FormDialog
      title={`Add a column to ${layer.label}`}
      verb="Add"
      act={({ name = "" }) => sendEdit(layer, { kind: "column", name })}
      onClose={onClose}
    >
      <TextInput name="name" label="Name" placeholder="Status" autoComplete="off" data-autofocus required />
      <Text size="sm" c="dimmed">
        Fill it in from each record's panel. It stays through every crawl, and is private until an admin shares it.
      </Text>
    </FormDialog>
  );
}
