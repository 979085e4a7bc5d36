import { Anchor, Button, Group, Modal, Pagination, SegmentedControl, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { describeEdit } from "../../../server/model/layer/describe-edit.ts";
import { useAction } from "../../api.ts";
import { Loaded } from "../../parts/states.tsx";
import { dateAndTime } from "../../parts/wording.ts";
import { openChange, useView } from "../view.ts";
import { quoted } from "./field-values.tsx";
import { type DialogProps, type ShownEdit, undoEdits, useCanEdit, useEdits } from "./use-edits.ts";

const PAGE_SIZE = 50;
const KINDS = [
  { value: "standing", label: "In force" },
  { value: "flagged", label: "Changed by the source" },
  { value: "", label: "All, with those undone" },
];

export function EditList({ layer, first, onClose }: DialogProps & { first: string }): ReactNode {
  const [{ only, page }, choose] = useState({ only: first, page: 1 });
  const query = useEdits(layer, { only: only || undefined, limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE });
  return (
    <Modal opened onClose={onClose} title={`Edits to ${layer.label}`} size="42rem">
      <Stack gap="sm">
        <SegmentedControl
          size="xs"
          aria-label="Which edits"
          data={KINDS}
          value={only}
          onChange={(kind) => choose({ only: kind, page: 1 })}
        />
        <Loaded query={query} what="the edits">
          {({ total, edits }) => (
            <>
              {!total && (
                <Text size="sm" c="dimmed">
                  There are none.
                </Text>
              )}
              {edits.map((edit) => (
                <EditRow key={edit.id} layer={layer} edit={edit} onClose={onClose} />
              ))}
              <Pagination
                size="sm"
                hideWithOnePage
                withControls={false}
                total={Math.ceil(total / PAGE_SIZE)}
                value={page}
                onChange={(next) => choose({ only, page: next })}
              />
            </>
          )}
        </Loaded>
      </Stack>
    </Modal>
  );
}

function EditRow({ layer, edit, onClose }: DialogProps & { edit: ShownEdit }): ReactNode {
  const [view, change] = useView();
  const canEdit = useCanEdit(layer);
  const undoing = useAction(() => undoEdits(layer, [edit]));
  const { featureId, title, madeBy, madeAt, undoneBy, undoneAt, isFlagged, sourceNow } = edit;
  const what = describeEdit(edit);
  function open(): void {
    change({ ...openChange(view, layer.name), feature: featureId ?? undefined });
    onClose();
  }
  return (
    <Group justify="space-between" wrap="nowrap" align="flex-start">
      <div className="edit-row">
        <Text size="sm" td={undoneAt ? "line-through" : undefined} lineClamp={3}>
          {title !== null && edit.change.kind !== "hide" && !undoneAt ? (
            <Anchor component="button" inherit ta="left" onClick={open}>
              {what}
            </Anchor>
          ) : (
            what
          )}
        </Text>
        <div className="edit-note" data-flagged={isFlagged || undefined}>
          {madeBy}, {dateAndTime(madeAt)}.{undoneAt && ` Undone by ${undoneBy}, ${dateAndTime(undoneAt)}.`}
          {isFlagged && ` Its source now has ${quoted(sourceNow)}.`}
        </div>
      </div>
      {canEdit && !undoneAt && (
        <Button
          size="compact-xs"
          variant="default"
          flex="none"
          aria-label={`Undo: ${what}`}
          loading={undoing.isPending}
          onClick={() => undoing.mutate()}
        >
          Undo
        </Button>
      )}
    </Group>
  );
}
