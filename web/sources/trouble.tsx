import { Alert, Button, List, Stack, Text } from "@mantine/core";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { at, post, useAction } from "../api.ts";
import { forScreen } from "../parts/for-screen.ts";
import { Allowed } from "../parts/session.tsx";
import { ago } from "../parts/wording.ts";
import { HeldRun } from "./held-run.tsx";
import type { Health } from "./queries.ts";

/** What needs a person, if anything does. */
export function Trouble({ source }: { source: Health }): ReactNode {
  const { state, lastRun, lastGoodRun, decline } = source;
  const accept = useAction(() => post(at`/api/sources/${source.name}/accept`));
  if (!lastRun) return null;
  if (state === "held") return <HeldRun source={source} run={lastRun} />;
  if (state === "discarded") {
    return (
      <Warning title="The last crawl was discarded" notes={lastRun.report?.reasons}>
        The map has {lastGoodRun ? `what was found ${ago(lastGoodRun.observedAt)}` : "nothing of it"}.
        {source.taught && " If the site has changed, teach it again."}
      </Warning>
    );
  }
  if (state === "incomplete") {
    return (
      <Warning title="The last run did not read the whole list" notes={lastRun.report?.gaps}>
        What it found is on the map. What it did not reach stays as it was, and may be out of date.
      </Warning>
    );
  }
  if (state !== "shrinking" || !decline) return null;
  return (
    <Warning title={`The list has fallen from ${decline.from} records to ${decline.to}, a few at a time`}>
      Check that the site really has so few.
      <Allowed to="editor">
        <Button size="xs" variant="default" ml="sm" loading={accept.isPending} onClick={() => accept.mutate()}>
          It is right
        </Button>
      </Allowed>
    </Warning>
  );
}

function Warning({ title, notes = [], children }: { title: string; notes?: string[]; children: ReactNode }): ReactNode {
  return (
    <Alert color="orange" icon={<CircleAlert />} title={title}>
      <Stack gap="xs">
        {notes.length > 0 && (
          <List size="sm" style={{ overflowWrap: "anywhere" }}>
            {notes.map((note) => (
              <List.Item key={note}>{forScreen(note)}</List.Item>
            ))}
          </List>
        )}
        <Text size="sm">{children}</Text>
      </Stack>
    </Alert>
  );
}
