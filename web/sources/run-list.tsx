import { Card, NavLink, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { CHANGES } from "../../server/model/source/run.ts";
import { counted, dateAndTime } from "../parts/wording.ts";
import { RunBadge } from "./badges.tsx";
import type { Run } from "./queries.ts";

interface Props {
  runs: Run[];
  chosenId: number;
  onChoose(id: number): void;
}

const REREADINGS: Partial<Record<Run["trigger"], string>> = {
  replay: "read again",
  repair: "repair",
  geocode: "geocoded again",
};

export function RunList({ runs, chosenId, onChoose }: Props): ReactNode {
  return (
    <Card p={0}>
      <Title order={2} size="h5" p="md" pb="xs">
        Runs
      </Title>
      <div style={{ maxHeight: 520, overflowY: "auto" }}>
        {runs.map((run) => (
          <NavLink
            key={run.id}
            component="button"
            active={run.id === chosenId}
            aria-current={run.id === chosenId}
            onClick={() => onChoose(run.id)}
            px="md"
            label={dateAndTime(run.startedAt)}
            description={summaryOf(run)}
            rightSection={<RunBadge run={run} />}
            styles={{ description: { color: "var(--mantine-color-dimmed)", opacity: 1 } }}
          />
        ))}
      </div>
    </Card>
  );
}

function summaryOf({ id, trigger, report }: Run): string {
  const { changes, unseen } = report ?? {};
  const changed = CHANGES.flatMap((change) =>
    changes?.[change] ? `${changes[change].toLocaleString("en")} ${change}` : [],
  );
  const notSeen = (unseen?.missed ?? 0) + (unseen?.unread ?? 0);
  if (notSeen) changed.push(`${notSeen.toLocaleString("en")} not seen`);
  const outcome = changes ? changed.join(", ") || "no change" : report && counted(report.figures.records, "record");
  return [`Run ${id}`, REREADINGS[trigger], outcome].filter(Boolean).join(" · ");
}
