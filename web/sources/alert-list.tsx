import { Anchor, Card, Group, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Sent } from "../../server/contract/sent.ts";
import type { ListedAlert } from "../../server/model/source/alert.ts";
import { absolute, useApi, withQuery } from "../api.ts";
import { forScreen } from "../parts/for-screen.ts";
import { Loaded } from "../parts/states.tsx";
import { ago } from "../parts/wording.ts";
import { sourceLink, WATCH_MS } from "./queries.ts";

const SHOWN_ALERTS = 8;

export function AlertList(): ReactNode {
  const path = withQuery("/api/alerts", { limit: SHOWN_ALERTS });
  const alerts = useApi<Sent<ListedAlert>[]>(path, { refreshMs: WATCH_MS });
  return (
    <Card>
      <Group justify="space-between" mb="xs">
        <Title order={2} size="h5">
          Recent alerts
        </Title>
        <Anchor href={absolute("/alerts.atom")} size="sm">
          Atom feed
        </Anchor>
      </Group>
      <Loaded query={alerts} what="the alerts">
        {(all) => (
          <Stack gap="xs">
            {all.length === 0 && (
              <Text size="sm" c="dimmed">
                None so far. A source's settings say who is told of its troubles, by e-mail or webhook.
              </Text>
            )}
            {all.map(({ id, source, runId, title, body, createdAt, undelivered }) => (
              <div key={id}>
                <Anchor component={Link} href={sourceLink(source, runId)} size="sm">
                  {title}
                </Anchor>
                <Text size="xs" c="dimmed" lineClamp={2}>
                  {ago(createdAt)} · {forScreen(body.split("\n")[0] ?? "")}
                </Text>
                {undelivered.length > 0 && (
                  <Text size="xs" c="var(--mantine-color-error)">
                    Not delivered by {undelivered.map(forScreen).join("; ")}
                  </Text>
                )}
              </div>
            ))}
          </Stack>
        )}
      </Loaded>
    </Card>
  );
}
