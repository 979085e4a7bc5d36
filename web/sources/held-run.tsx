import { Alert, Button, Group, List, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { at, post, useAction, withQuery } from "../api.ts";
import { forScreen } from "../parts/for-screen.ts";
import { Allowed } from "../parts/session.tsx";
import { ago, counted } from "../parts/wording.ts";
import type { Health, Run } from "./queries.ts";

const TITLES: Partial<Record<Run["trigger"], string>> = {
  repair: "The site seems redesigned. Is this repair right?",
  geocode: "The town's files have changed. Are the new pins right?",
};

/** Why the gate stopped a run, and what a person can do about it. */
export function HeldRun({ source, run }: { source: Health; run: Run }): ReactNode {
  const act = useAction((verb: "publish" | "discard") => post(at`/api/runs/${run.id}/${verb}`));
  const [isAsking, ask] = useDisclosure();
  const isRepair = run.trigger === "repair";
  const accept = isRepair ? "Accept the repair" : "Publish anyway";
  const { lastGoodRun } = source;
  return (
    <Alert color="orange" icon={<CircleAlert />} title={TITLES[run.trigger] ?? `Run ${run.id} is held`}>
      <Stack gap="xs">
        <List size="sm">
          {run.report?.reasons.map((reason) => (
            <List.Item key={reason}>{forScreen(reason)}</List.Item>
          ))}
        </List>
        <Text size="sm">
          {lastGoodRun
            ? `The map still shows the layer as the last good run left it (${ago(lastGoodRun.observedAt)}).`
            : "Nothing of it is on the map."}{" "}
          What this run found is below.
        </Text>
        <Allowed to="editor">
          <Group gap="xs">
            {source.taught && run.trigger !== "geocode" && (
              <Button size="xs" component={Link} href={withQuery("/teach", { source: source.name })}>
                Teach again
              </Button>
            )}
            <Button size="xs" variant="default" onClick={ask.open}>
              {accept}
            </Button>
            <Button size="xs" variant="default" loading={act.isPending} onClick={() => act.mutate("discard")}>
              Discard
            </Button>
          </Group>
        </Allowed>
      </Stack>
      <Modal opened={isAsking} onClose={ask.close} title={`${accept}?`}>
        <Text size="sm">{effectOf(run, source)}</Text>
        <Group justify="flex-end" mt="md">
          <Button variant="default" onClick={ask.close}>
            Not now
          </Button>
          <Button loading={act.isPending} onClick={() => act.mutate("publish", { onSettled: ask.close })}>
            Publish
          </Button>
        </Group>
      </Modal>
    </Alert>
  );
}

function effectOf({ trigger, report }: Run, { imported }: Health): string {
  const { records = 0, matched = 0, turnover } = report?.figures ?? {};
  if (trigger === "geocode")
    return `${counted(matched, "record")} of ${records.toLocaleString("en")} will have a pin, from the town's new files.`;
  const { missing = 0, lookalikes = 0 } = turnover ?? {};
  const atOnce = imported ? missing : report?.complete ? lookalikes : 0;
  const sentences = [
    `Its ${counted(records, "record")} go on the map, and later runs are measured against it.`,
    atOnce > 0 && `It removes ${counted(atOnce, "record")} from the map at once. Their history is kept.`,
    missing > atOnce &&
      `It lacks ${counted(missing - atOnce, "record")}, which will go once two complete runs have missed them.`,
    imported && !turnover && "Rows that it lacks are removed at once.",
    trigger === "repair" && "The source will use the repaired pattern from now on.",
  ];
  return sentences.filter(Boolean).join(" ");
}
