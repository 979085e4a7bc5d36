import { Alert, Button, Card, Group, SimpleGrid } from "@mantine/core";
import { CircleAlert, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { labelOf } from "../../server/model/layer/label.ts";
import { isActive } from "../../server/model/source/run.ts";
import { withQuery } from "../api.ts";
import { forScreen } from "../parts/for-screen.ts";
import { Loaded } from "../parts/states.tsx";
import { Figure } from "../sources/figure.tsx";
import { type Run, sourceLink, useLiveRun } from "../sources/queries.ts";
import { RunProgress } from "../sources/run-progress.tsx";
import { forTheScreen } from "../town/words.ts";

export function ImportResult({ runId }: { runId: number }): ReactNode {
  return (
    <Loaded query={useLiveRun(runId)} what="the import">
      {(run) => {
        if (!isActive(run.status)) return run.status === "published" ? <Published run={run} /> : <Stopped run={run} />;
        return (
          <Card>
            <RunProgress runId={runId} cancellable />
          </Card>
        );
      }}
    </Loaded>
  );
}

function Published({ run: { settings, report } }: { run: Run }): ReactNode {
  const { records = 0, matched = 0 } = report?.figures ?? {};
  const { added = 0, changed = 0, moved = 0, gone = 0 } = report?.changes ?? {};
  const layer = settings.layer ?? settings.name;
  return (
    <>
      <Alert color="teal" icon={<CircleCheck />} title={`${labelOf(layer)} is on the map`}>
        {report?.warnings.map(forTheScreen).join(" ")}
      </Alert>
      <SimpleGrid cols={{ base: 2, sm: 5 }}>
        <Figure label="Records" value={records} />
        <Figure label="With no pin" value={records - matched} />
        <Figure label="Added" value={added} />
        <Figure label="Changed or moved" value={changed + moved} />
        <Figure label="Gone" value={gone} />
      </SimpleGrid>
      <Group gap="xs">
        <Button component={Link} href={withQuery("/", { layer })}>
          See it on the map
        </Button>
        {records > matched && (
          <Button component={Link} href={withQuery("/review", { layer })} variant="default">
            Review those with no pin
          </Button>
        )}
        <Button component={Link} href={withQuery("/analysis", { register: layer })} variant="default">
          Compare a layer with it
        </Button>
      </Group>
    </>
  );
}

function Stopped({ run: { id, source, status, report } }: { run: Run }): ReactNode {
  return (
    <Alert color="orange" icon={<CircleAlert />} title={`${labelOf(status)}: the layer is as it was`}>
      {report?.reasons.map(forScreen).join(" ")}
      <Button
        component={Link}
        href={sourceLink(source, id)}
        size="xs"
        variant="default"
        display="block"
        w="fit-content"
        mt="xs"
      >
        {status === "held" ? "Look at it, and publish or discard it" : "Open the source"}
      </Button>
    </Alert>
  );
}
