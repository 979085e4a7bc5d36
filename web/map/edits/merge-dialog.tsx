import { Autocomplete, Button, Group, Modal, MultiSelect, NativeSelect, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Spelling, Spellings } from "../../../server/contract/edits.ts";
import { at, useAction, useApi, withQuery } from "../../api.ts";
import { Loaded } from "../../parts/states.tsx";
import { counted } from "../../parts/wording.ts";
import { type DialogProps, sendEdit } from "./use-edits.ts";

/** Stays open, since a field seldom has only one thing to merge. */
export function MergeDialog({ layer, onClose }: DialogProps): ReactNode {
  const fields = layer.fields.filter(({ isOwn, type }) => isOwn && type === "text");
  const [field, setField] = useState(fields.find(({ key }) => key === layer.colourBy?.key)?.key ?? "");
  const [chosen, setChosen] = useState<string[]>([]);
  const [typed, setTyped] = useState<string>();
  const query = useApi<Spellings>(field ? withQuery(at`/api/layers/${layer.name}/spellings`, { field }) : undefined);
  const into = typed ?? chosen[0] ?? "";
  function choose(spellings: string[]): void {
    setChosen(spellings);
    setTyped(undefined);
  }
  const merging = useAction(() =>
    sendEdit(layer, { kind: "merge", field, spellings: chosen, into }).then(() => choose([])),
  );
  const labelOf = ({ value, count }: Spelling): string => `${value} (${count.toLocaleString("en")})`;
  return (
    <Modal opened onClose={onClose} title={`Merge spellings in ${layer.label}`} size="36rem">
      <Stack>
        <NativeSelect
          label="Field"
          data={[
            { value: "", label: "Choose one", disabled: true },
            ...fields.map(({ key, label }) => ({ value: key, label })),
          ]}
          value={field}
          onChange={({ target }) => {
            setField(target.value);
            choose([]);
          }}
        />
        {field && (
          <Loaded query={query} what="its values">
            {({ values, others, suggested }) => (
              <>
                <MultiSelect
                  label="These spellings"
                  description={others > 0 && `The ${counted(others, "rarest value")} are not listed`}
                  searchable
                  limit={100}
                  data={values.map((one) => ({ value: one.value, label: labelOf(one) }))}
                  value={chosen}
                  onChange={choose}
                />
                <Group align="flex-end">
                  <Autocomplete
                    flex={1}
                    label="Become"
                    description="In later crawls too"
                    data={chosen}
                    value={into}
                    onChange={setTyped}
                  />
                  <Button
                    disabled={!into.trim() || chosen.every((one) => one === into)}
                    loading={merging.isPending}
                    onClick={() => merging.mutate()}
                  >
                    Merge
                  </Button>
                </Group>
                <Stack gap={6} component="section" aria-label="Suggestions">
                  <Text size="sm" fw={600}>
                    {suggested.length ? "These may be one thing" : "No two values look like one"}
                  </Text>
                  {suggested.map((group) => (
                    <Group key={group[0]?.value} justify="space-between" wrap="nowrap">
                      <Text size="sm">{group.map(labelOf).join(" · ")}</Text>
                      <Button
                        size="compact-xs"
                        variant="default"
                        flex="none"
                        onClick={() => choose(group.map(({ value }) => value))}
                      >
                        Choose
                      </Button>
                    </Group>
                  ))}
                </Stack>
              </>
            )}
          </Loaded>
        )}
      </Stack>
    </Modal>
  );
}
