import { Alert, Button, Card, Group, Stack, Text, Title } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { ShownLink } from "../../server/model/town/link.ts";
import { post, useAction } from "../api.ts";
import { forScreen } from "../parts/for-screen.ts";
import { FormDialog } from "../parts/form-dialog.tsx";
import { scheduleInWords } from "../parts/schedule.ts";
import { type Schedule, SchedulePicker } from "../parts/schedule-picker.tsx";
import { Allowed } from "../parts/session.tsx";
import { dateAndTime, townZone } from "../parts/wording.ts";
import { asSent } from "./link-dialog.tsx";

const OUTCOMES: Record<ShownLink["outcome"], { words: string; title?: string; color: string }> = {
  loaded: { words: "Loaded", color: "gray" },
  unchanged: { words: "No change at", color: "gray" },
  held: { words: "Read", title: "A new copy is held", color: "orange" },
  failed: { words: "Tried", title: "The link could not be read", color: "red" },
};

/** The town's files that are read from a link, each with what came of its last reading. */
export function LinkList({ links }: { links: ShownLink[] }): ReactNode {
  if (links.length === 0) return null;
  return (
    <Stack component="section" aria-label="Read from a link" gap="xs">
      <Title order={2} size="h5">
        Read from a link
      </Title>
      {links.map((link) => (
        <LinkCard key={link.file} {...link} />
      ))}
    </Stack>
  );
}

function LinkCard({ file: name, host, schedule, timezone, outcome, message, readAt }: ShownLink): ReactNode {
  const refresh = useAction((accept: boolean) => post("/api/reference/links/refresh", { name, accept }));
  const [dialog, setDialog] = useState<"schedule" | "unlink">();
  const [chosen, choose] = useState<Schedule>({ cron: schedule ?? undefined, timezone: timezone ?? townZone() });
  const { words, title, color } = OUTCOMES[outcome];
  const close = (): void => setDialog(undefined);
  const button = (label: string, onClick: () => void, loading = false): ReactNode => (
    <Button size="compact-sm" variant="default" disabled={refresh.isPending} {...{ onClick, loading }}>
      {label}
    </Button>
  );
  return (
    <Card p="xs" role="group" aria-label={`The link of ${name}`}>
      <Stack gap={6}>
        <div>
          <Text size="sm" fw={600} truncate>
            {name}
          </Text>
          <Text size="xs" c="dimmed">
            From {host}. {scheduleInWords(schedule, timezone)}. {words} {dateAndTime(String(readAt))}.
          </Text>
        </div>
        {message && (
          <Alert color={color} title={title} p="xs">
            {forScreen(message)}
          </Alert>
        )}
        <Allowed to="editor">
          <Group gap="xs">
            {outcome === "held" &&
              button("Accept it", () => refresh.mutate(true), refresh.isPending && refresh.variables)}
            {button("Refresh now", () => refresh.mutate(false), refresh.isPending && !refresh.variables)}
            {button("Schedule", () => setDialog("schedule"))}
            {button("Unlink", () => setDialog("unlink"))}
          </Group>
        </Allowed>
      </Stack>
      {dialog === "schedule" && (
        <FormDialog
          title={`When is ${name} read?`}
          verb="Save"
          act={() => post("/api/reference/links/schedule", { name, ...asSent(chosen) })}
          onClose={close}
        >
          <SchedulePicker {...chosen} onChange={choose} />
        </FormDialog>
      )}
      {dialog === "unlink" && (
        <FormDialog
          title={`Unlink ${name}?`}
          verb="Unlink"
          danger
          act={() => post("/api/reference/links/remove", { name })}
          onClose={close}
        >
          <Text size="sm">The file stays in use, and its link is forgotten.</Text>
        </FormDialog>
      )}
    </Card>
  );
}
