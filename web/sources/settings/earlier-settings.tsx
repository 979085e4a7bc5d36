import { Button, Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Sent } from "../../../server/contract/sent.ts";
import type { EarlierDefinition } from "../../../server/contract/sources.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import type { Difference } from "../../../server/model/source/source.ts";
import { at, post, useAction, useApi } from "../../api.ts";
import { scheduleInWords } from "../../parts/schedule.ts";
import { Loaded } from "../../parts/states.tsx";
import { dateAndTime } from "../../parts/wording.ts";
import { LABELS, type Path } from "./labels.ts";

/** What a source was before each of its changes, each to be put back in one step. */
export function EarlierSettings({ name, onDone }: { name: string; onDone(): void }): ReactNode {
  const earlier = useApi<Sent<EarlierDefinition>[]>(at`/api/sources/${name}/earlier`);
  const restore = useAction((id: number) => post(at`/api/sources/${name}/restore?id=${id}`).then(onDone));
  return (
    <Loaded query={earlier} what="the earlier settings">
      {(all) => (
        <Stack>
          <Text size="sm" c="dimmed">
            {all.length
              ? "The settings that it has now are kept too. The layer follows at the next run."
              : "Its settings have not been changed, and it has not been taught again."}
          </Text>
          {all.map(({ id, replacedAt, replacedBy, differences }) => (
            <Group key={id} justify="space-between" wrap="nowrap" align="flex-start">
              <div style={{ overflowWrap: "anywhere" }}>
                <Text size="sm" fw={600}>
                  Until {dateAndTime(replacedAt)}, when {replacedBy} changed them
                </Text>
                {differences.map((difference) => (
                  <Text key={difference.path} size="sm">
                    {describe(difference)}
                  </Text>
                ))}
                {!differences.length && <Text size="sm">The same as now</Text>}
              </div>
              <Button
                size="xs"
                variant="default"
                flex="none"
                disabled={!differences.length || restore.isPending}
                onClick={() => restore.mutate(id)}
              >
                Put back
              </Button>
            </Group>
          ))}
        </Stack>
      )}
    </Loaded>
  );
}

function describe({ path, to }: Difference): string {
  return `${LABELS[path as Path] ?? labelOf(path.replace(".", " "))}: ${inWords(path, to)}`;
}

function inWords(path: string, value: unknown): string {
  if (path === "schedule") return scheduleInWords(value as string | undefined);
  if (path === "wrapper" || (typeof value === "object" && value && !Array.isArray(value))) return "as it was then";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return [value ?? "none"].flat().join(", ");
  if (path === "delayMs") return String(value / 1000);
  return path.startsWith("gate.") && path in LABELS ? `${Math.round(value * 100)}%` : value.toLocaleString("en");
}
