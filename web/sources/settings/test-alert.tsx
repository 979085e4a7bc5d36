import { Button, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { TestedChannel } from "../../../server/model/source/alert.ts";
import { at, post, useAction } from "../../api.ts";

const CHANNELS = { email: "e-mail", webhook: "webhook" };

/** It tries the settings as they are saved, so it waits while they are being changed. */
export function TestAlert({ source, isChanged }: { source: string; isChanged: boolean }): ReactNode {
  const testing = useAction(() => post<TestedChannel[]>(at`/api/sources/${source}/test-alert`), { quiet: true });
  const outcomes = testing.data?.map(({ channel, error }) =>
    error ? `Not sent by ${CHANNELS[channel]}: ${error}` : `Sent by ${CHANNELS[channel]}.`,
  );
  const hasFailed = testing.isError || testing.data?.some(({ error }) => error);
  return (
    <Group gap="sm" wrap="nowrap">
      <Button
        size="xs"
        variant="default"
        flex="none"
        disabled={isChanged}
        loading={testing.isPending}
        onClick={() => testing.mutate()}
      >
        Send a test message
      </Button>
      <Text size="xs" role="status" c={hasFailed && !isChanged ? "var(--mantine-color-error)" : undefined}>
        {isChanged ? "Save first." : (testing.error?.message ?? outcomes?.join(" "))}
      </Text>
    </Group>
  );
}
