import { Button, Group, SegmentedControl, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Sent } from "../../server/contract/sent.ts";
import type { RunChange } from "../../server/model/layer/history.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { CHANGES, type Change } from "../../server/model/source/run.ts";
import { at, useApi, withQuery } from "../api.ts";
import { Loaded } from "../parts/states.tsx";
import { RecordTable } from "./record-table.tsx";

const PAGE_ROWS = 20;

interface Props {
  runId: number;
  counts: Record<Change, number>;
  layer: string;
  /** It found every feature that is on the map. */
  sawAll: boolean;
}

/** What a published run did to the layer, a kind of change at a time. */
export function RunChanges({ runId, counts, layer, sawAll }: Props): ReactNode {
  const kinds = CHANGES.filter((kind) => counts[kind]);
  // `afters` has the last feature of each page that has been passed.
  const [{ change, afters }, show] = useState({ change: kinds[0], afters: [] as string[] });
  const path = withQuery(at`/api/runs/${runId}/changes`, { change, limit: PAGE_ROWS, after: afters.at(-1) });
  const page = useApi<Sent<RunChange>[]>(change && path, { keepPrevious: true });
  if (!change)
    return <Text size="sm">{sawAll ? "Nothing differs from the run before." : "What it found is unchanged."}</Text>;
  const turn = (to: string[]): void => show({ change, afters: to });
  const link = ({ featureId }: Sent<RunChange>): string | undefined =>
    change === "gone" ? undefined : withQuery("/", { layer, feature: featureId });
  return (
    <>
      <SegmentedControl
        aria-label="Kind of change"
        size="xs"
        value={change}
        onChange={(kind) => show({ change: kind as Change, afters: [] })}
        data={kinds.map((value) => ({ value, label: `${labelOf(value)} ${counts[value].toLocaleString("en")}` }))}
        style={{ alignSelf: "flex-start" }}
      />
      <Loaded query={page} what="the differences">
        {(rows) => (
          <>
            <RecordTable label={`Records ${change}`} rows={rows.map((row) => ({ ...row, link: link(row) }))} />
            {counts[change] > PAGE_ROWS && (
              <Group justify="flex-end" gap="xs">
                <Button variant="default" size="xs" disabled={!afters.length} onClick={() => turn(afters.slice(0, -1))}>
                  Previous
                </Button>
                <Button
                  variant="default"
                  size="xs"
                  disabled={page.isPlaceholderData || (afters.length + 1) * PAGE_ROWS >= counts[change]}
                  onClick={() => turn([...afters, rows.at(-1)?.featureId ?? ""])}
                >
                  Next
                </Button>
              </Group>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
