import { Button, Group, Progress, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { at, post, useAction } from "../api.ts";
import { forScreen } from "../parts/for-screen.ts";
import { useCan } from "../parts/session.tsx";
import { counted } from "../parts/wording.ts";
import { useLiveRun } from "./queries.ts";

export function RunProgress({ runId, cancellable = false }: { runId: number; cancellable?: boolean }): ReactNode {
  const run = useLiveRun(runId).data;
  const cancel = useAction(() => post(at`/api/runs/${runId}/cancel`));
  const canCancel = useCan("editor") && cancellable && run?.status === "crawling";
  const {
    pagesDone = 0,
    pagesFailed = 0,
    pagesPending = 1,
    records = 0,
    waitSeconds = 0,
    waitingFor,
  } = run?.progress ?? {};
  const settled = pagesDone + pagesFailed;
  const parts = [
    `${counted(pagesDone, "page")} read`,
    pagesFailed && `${pagesFailed} failed`,
    pagesPending ? `${pagesPending.toLocaleString("en")} to go` : "publishing",
    counted(records, "record"),
    waitSeconds > 1 && `waiting ${waitSeconds} s`,
  ];
  return (
    <Group wrap="nowrap">
      <Stack gap={4} flex={1}>
        <Progress
          value={Math.max((100 * settled) / (settled + pagesPending + 1), 4)}
          animated
          color="blue"
          aria-label="Progress"
        />
        <Text size="xs" c="dimmed">
          {parts.filter(Boolean).join(" · ")} {cancellable && waitingFor && forScreen(waitingFor)}
        </Text>
      </Stack>
      {canCancel && (
        <Button variant="default" size="xs" loading={cancel.isPending} onClick={() => cancel.mutate()}>
          Cancel the run
        </Button>
      )}
    </Group>
  );
}
