import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { RowStory } from "../../../server/contract/inventory.ts";
import type { Doubt } from "../../../server/model/layer/merged.ts";
import { at, post, useAction, useApi } from "../../api.ts";
import { useCan } from "../../parts/session.tsx";
import { Loaded } from "../../parts/states.tsx";
import type { DialogProps } from "../edits/use-edits.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { useView } from "../view.ts";
import { Paged } from "./paged.tsx";

export function SuggestionsDialog({ layer, onClose }: DialogProps): ReactNode {
  const query = useApi<Doubt[]>(at`/api/layers/${layer.name}/merged/suggestions`);
  return (
    <Modal opened onClose={onClose} title={`Rows of ${layer.label} that may be one business`} size="42rem">
      <Stack gap="sm">
        <Loaded query={query} what="the suggestions">
          {(all) => (
            <Paged items={all} none="No two rows look like one business.">
              {(page) => page.map((doubt) => <Suggestion key={keyOf(doubt)} layer={layer} doubt={doubt} />)}
            </Paged>
          )}
        </Loaded>
      </Stack>
    </Modal>
  );
}

export function keyOf({ rows }: Doubt): string {
  return rows.map(({ id }) => id).join();
}

/** Two rows, why they may be one, and for an editor the two answers. */
export function Suggestion({ layer, doubt: { rows, evidence } }: { layer: ShownLayer; doubt: Doubt }): ReactNode {
  const canEdit = useCan("editor");
  const ids = rows.map(({ id }) => id);
  const linking = useLinking(layer);
  const names = rows.map(({ name }) => name).join(" and ");
  const answer = (verb: "join" | "keep-apart", label: string): ReactNode => (
    <Button
      size="compact-xs"
      variant="default"
      aria-label={`${label}: ${names}`}
      loading={linking.isPending && linking.variables.verb === verb}
      onClick={() => linking.mutate({ verb, ids })}
    >
      {label}
    </Button>
  );
  return (
    <Group justify="space-between" gap={6} align="flex-start">
      <div>
        {rows.map(({ id, name, address, status }) => (
          <Text key={id} size="sm">
            <b>{name}</b>, {address}
            {status === "closed" && " (no longer listed)"}
          </Text>
        ))}
        <Text size="xs" c="dimmed">
          Why: {evidence.join(", ")}
        </Text>
      </div>
      {canEdit && (
        <Group gap={6}>
          {answer("join", "One business")}
          {answer("keep-apart", "Two businesses")}
        </Group>
      )}
    </Group>
  );
}

type Linking = { verb: "join" | "keep-apart"; ids: string[] };

/** A row that is open stays open, under whichever id goes on. */
export function useLinking(layer: ShownLayer): ReturnType<typeof useAction<Linking, void>> {
  const [view, change] = useView();
  return useAction(async ({ verb, ids }: Linking) => {
    const { id } = await post<RowStory>(at`/api/layers/${layer.name}/merged/${verb}`, { rows: ids });
    if (verb === "join" && view.feature && ids.includes(view.feature)) change({ feature: id });
  });
}
