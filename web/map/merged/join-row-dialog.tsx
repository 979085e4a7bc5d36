import { Button, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import type { RowStory } from "../../../server/contract/inventory.ts";
import { at, useApi, withQuery } from "../../api.ts";
import { Loaded } from "../../parts/states.tsx";
import { textOf } from "../../parts/wording.ts";
import type { DialogProps } from "../edits/use-edits.ts";
import { titleOf } from "../fields.ts";
import type { FeaturePage } from "../selection.ts";
import { useLinking } from "./suggestions.tsx";

const MAX_SHOWN = 10;
const TYPING_MS = 250;

/** Finds another row, anywhere in the town, that is the same business as this one. */
export function JoinRowDialog({ layer, story, onClose }: DialogProps & { story: RowStory }): ReactNode {
  const [typed, setTyped] = useState("");
  const [q] = useDebouncedValue(typed.trim(), TYPING_MS);
  const asked = { merged: "yes", q, limit: MAX_SHOWN };
  const query = useApi<FeaturePage>(q ? withQuery(at`/api/layers/${layer.name}/features`, asked) : undefined);
  const linking = useLinking(layer);
  return (
    <Modal opened onClose={onClose} title={`Join ${story.name || "this row"} to another row`}>
      <Stack gap="sm">
        <TextInput
          label="The other row's name, address or phone"
          data-autofocus
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {q && (
          <Loaded query={query} what="the rows">
            {({ total, features }) => {
              const others = features.filter(({ id }) => id !== story.id);
              return (
                <>
                  {others.map((other) => (
                    <Group key={other.id} justify="space-between" wrap="nowrap">
                      <Text size="sm">
                        <b>{titleOf(layer.fields, other)}</b>, {textOf(other.record.address)}
                      </Text>
                      <Button
                        size="compact-xs"
                        variant="default"
                        flex="none"
                        aria-label={`Join to ${titleOf(layer.fields, other)}`}
                        disabled={linking.isPending}
                        onClick={() =>
                          linking.mutate({ verb: "join", ids: [story.id, other.id] }, { onSuccess: onClose })
                        }
                      >
                        Join
                      </Button>
                    </Group>
                  ))}
                  <Text size="xs" c="dimmed" role="status">
                    {!others.length && "No other row has those words."}
                    {total > MAX_SHOWN &&
                      `These are the first of ${total.toLocaleString("en")}. Type more to narrow them.`}
                  </Text>
                </>
              );
            }}
          </Loaded>
        )}
      </Stack>
    </Modal>
  );
}
