import { Alert, Card, Group, List, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import type { Sent } from "../../server/contract/sent.ts";
import type { UnseenFeature } from "../../server/model/layer/history.ts";
import type { FoundRecord } from "../../server/model/source/run.ts";
import { describeUnseen, isActive } from "../../server/model/source/run.ts";
import { at, useApi, withQuery } from "../api.ts";
import { forScreen } from "../parts/for-screen.ts";
import { Loaded } from "../parts/states.tsx";
import { counted, dateAndTime } from "../parts/wording.ts";
import { RunBadge } from "./badges.tsx";
import type { Run } from "./queries.ts";
import { RecordTable } from "./record-table.tsx";
import { RunChanges } from "./run-changes.tsx";

const SHOWN_UNSEEN = 25;
const TRIGGERS: Partial<Record<Run["trigger"], string>> = {
  manual: "Started by hand",
  import: "Imported from a file",
  schedule: "Started by the schedule",
  replay: "Read from saved pages",
  repair: "Read with a repaired pattern",
  geocode: "Geocoded again after the town's files changed",
};

export function RunDetails({ run, layer }: { run: Run; layer: string }): ReactNode {
  const { id, status, report } = run;
  const facts = [
    `${TRIGGERS[run.trigger] ?? "Started"}, ${dateAndTime(run.startedAt)}`,
    report && `${counted(report.figures.records, "record")}, ${report.figures.matched.toLocaleString("en")} with a pin`,
    (run.basisRunId || run.asOf) && `as seen on ${dateAndTime(run.observedAt)}`,
    run.settings.imported?.file ?? (run.settings.data ? "a data link" : `pattern version ${run.wrapperVersion}`),
    run.approved && (report?.reasons.length ? "published by a person" : "accepted by a person"),
  ];
  const unseen = useApi<Sent<UnseenFeature>[]>(
    report?.changes && at`/api/runs/${id}/unseen?limit=${SHOWN_UNSEEN}`,
  ).data;
  return (
    <Card>
      <Stack gap="sm">
        <div>
          <Group gap="sm">
            <Title order={2} size="h5">
              Run {id}
            </Title>
            <RunBadge run={run} />
          </Group>
          <Text size="xs" c="dimmed" mt={4}>
            {facts.filter(Boolean).join(" · ")}
          </Text>
        </div>
        {status === "failed" && (
          <Notes colour="red" title="Why it failed. The layer is unchanged" notes={report?.reasons} />
        )}
        {(status === "discarded" || run.approved) && (
          <Notes colour="gray" title="Why it was held" notes={report?.reasons} />
        )}
        <Notes colour="yellow" title="Warnings" notes={report?.warnings} />
        {report?.changes && unseen && (
          <RunChanges runId={id} counts={report.changes} layer={layer} sawAll={!unseen.length} />
        )}
        {unseen?.length && run.trigger !== "geocode" ? (
          <>
            <Notes colour="yellow" title="Not seen" notes={describeUnseen(report?.unseen)} />
            <RecordTable
              label="The first records that it did not see"
              rows={unseen.map((row) => ({ ...row, link: withQuery("/", { layer, feature: row.featureId }) }))}
            />
          </>
        ) : null}
        {status === "held" && <FoundRecords runId={id} />}
        {isActive(status) && (
          <Text size="sm">Nobody sees this run's records until it has ended and passed its checks.</Text>
        )}
      </Stack>
    </Card>
  );
}

function Notes({ colour, title, notes }: { colour: string; title: string; notes?: string[] }): ReactNode {
  if (!notes?.length) return null;
  return (
    <Alert color={colour} title={title} role="note" py="xs">
      <List size="sm" style={{ overflowWrap: "anywhere" }}>
        {notes.map((note) => (
          <List.Item key={note}>{forScreen(note)}</List.Item>
        ))}
      </List>
    </Alert>
  );
}

function FoundRecords({ runId }: { runId: number }): ReactNode {
  const found = useApi<FoundRecord[]>(at`/api/runs/${runId}/records?limit=25`);
  return (
    <Loaded query={found} what="the run's records">
      {(rows) =>
        rows.length ? (
          <RecordTable label="The first records that it found" rows={rows} />
        ) : (
          <Text size="sm">It found no records.</Text>
        )
      }
    </Loaded>
  );
}
