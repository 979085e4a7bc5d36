import { Stack, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { JoinReport, Partnering } from "../../../server/contract/joins.ts";
import { describePartnering } from "../../../server/model/layer/describe-join.ts";

const SHOWN = 4;

export function JoinFindings({ report, layer }: { report: JoinReport; layer: string }): ReactNode {
  const renamed = report.added
    .filter(({ from, name }) => from !== name)
    .map(({ from, name }) => `${from} becomes ${name}`);
  return (
    <Stack gap="xs" role="status">
      <Side side={report.features} what={`features of ${layer}`} />
      <Side side={report.rows} what={`rows of ${report.with}`} />
      {[...report.notes, ...(renamed.length ? [`The layer keeps its own columns, so ${renamed.join(", ")}.`] : [])].map(
        (note) => (
          <Text key={note} size="xs" c="dimmed">
            {note}
          </Text>
        ),
      )}
    </Stack>
  );
}

function Side({ side, what }: { side: Partnering; what: string }): ReactNode {
  const body = side.examples.slice(0, SHOWN).map(({ name, key, reason }) => [name, key, reason]);
  return (
    <div>
      <Text size="sm" fw={600}>
        {describePartnering(side, what)}{" "}
        {side.alone > 0 && (side.alone > SHOWN ? "The first that did not:" : "These did not:")}
      </Text>
      {side.alone > 0 && <Table fz="xs" verticalSpacing={2} layout="fixed" data={{ body }} />}
    </div>
  );
}
