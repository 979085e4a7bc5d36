import { Autocomplete, Button, Group, Modal, Stack, Table, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { type LinedField, MEANINGS } from "../../../server/model/layer/merged.ts";
import { at, useAction, useApi } from "../../api.ts";
import { useCan } from "../../parts/session.tsx";
import { Loaded } from "../../parts/states.tsx";
import { useUnsaved } from "../../parts/unsaved.ts";
import { type DialogProps, sendEdit } from "../edits/use-edits.ts";

/** Which column each source's field goes to. Each change is an edit, and can be undone as one. */
export function LineUpDialog({ layer, onClose }: DialogProps): ReactNode {
  const query = useApi<LinedField[]>(at`/api/layers/${layer.name}/merged/fields`);
  const canEdit = useCan("editor");
  const [typed, setTyped] = useState<Record<string, string>>({});
  const keyOf = ({ source, field }: LinedField): string => `${source} ${field}`;
  const changed = (query.data ?? []).filter((one) => ![undefined, "", one.column].includes(typed[keyOf(one)]?.trim()));
  const saving = useAction(async () => {
    for (const one of changed)
      await sendEdit(layer, { kind: "line-up", source: one.source, field: one.field, column: typed[keyOf(one)] ?? "" });
    onClose();
  });
  useUnsaved(changed.length > 0 && !saving.isPending);
  return (
    <Modal opened onClose={onClose} title={`How the fields of ${layer.label} line up`} size="42rem">
      <Stack gap="sm">
        <Text size="sm">
          Fields that go to one column are taken to mean the same. To keep a field apart, give it a column of its own.
          The sources' own fields stay as they are.
        </Text>
        <Loaded query={query} what="the fields">
          {(fields) => (
            <Table verticalSpacing={2}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Source</Table.Th>
                  <Table.Th>Field</Table.Th>
                  <Table.Th>Goes to</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {fields.map((one) => (
                  <Table.Tr key={keyOf(one)}>
                    <Table.Td>{one.source}</Table.Td>
                    <Table.Td>{one.field}</Table.Td>
                    <Table.Td>
                      {canEdit ? (
                        <Autocomplete
                          size="xs"
                          aria-label={`${one.field} of ${one.source} goes to`}
                          data={[...new Set([...fields.map(({ column }) => column), ...MEANINGS])]}
                          value={typed[keyOf(one)] ?? one.column}
                          onChange={(column) => setTyped({ ...typed, [keyOf(one)]: column })}
                        />
                      ) : (
                        one.column
                      )}
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          )}
        </Loaded>
        {canEdit && (
          <Group justify="flex-end">
            <Button disabled={!changed.length} loading={saving.isPending} onClick={() => saving.mutate()}>
              Save
            </Button>
          </Group>
        )}
      </Stack>
    </Modal>
  );
}
