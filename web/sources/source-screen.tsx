import { Anchor, Card, Grid, Group, SimpleGrid } from "@mantine/core";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { labelOf } from "../../server/model/layer/label.ts";
import { at, useApi, withQuery } from "../api.ts";
import { usePathName } from "../parts/path-name.ts";
import { scheduleInWords } from "../parts/schedule.ts";
import { Screen } from "../parts/screen.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { ago, dateAndTime } from "../parts/wording.ts";
import { StateBadge } from "./badges.tsx";
import { Figure, pinShare } from "./figure.tsx";
import { type Health, type Run, WATCH_MS } from "./queries.ts";
import { RunChart } from "./run-chart.tsx";
import { RunDetails } from "./run-details.tsx";
import { RunList } from "./run-list.tsx";
import { RunProgress } from "./run-progress.tsx";
import { RunNow, SourceActions } from "./source-actions.tsx";
import { Trouble } from "./trouble.tsx";

export function SourceScreen(): ReactNode {
  const name = usePathName();
  const health = useApi<Health>(at`/api/sources/${name}`, { refreshMs: WATCH_MS });
  const source = health.data;
  const about = (
    <Group gap="sm" mt={4}>
      {source && <StateBadge state={source.state} />}
      {source?.lastGoodRun && (
        <Anchor component={Link} href={withQuery("/", { layer: source.layer })} size="sm">
          Show on the map
        </Anchor>
      )}
      <Anchor component={Link} href="/sources" size="sm">
        All sources
      </Anchor>
    </Group>
  );
  return (
    <Screen title={labelOf(name)} about={about} actions={source && <SourceActions source={source} />}>
      <Loaded query={health} what="the source">
        {(source) => (
          <>
            {source.state === "running" && source.lastRun && (
              <Card>
                <RunProgress key={source.lastRun.id} runId={source.lastRun.id} cancellable />
              </Card>
            )}
            <Trouble source={source} />
            <Figures source={source} />
            <History source={source} />
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function Figures({ source }: { source: Health }): ReactNode {
  const { features, pinned, lastGoodRun, nextRunAt, paused, schedule, timezone } = source;
  const review = pinned < features && (
    <Anchor component={Link} href={withQuery("/review", { layer: source.layer })} inherit>
      Review the {(features - pinned).toLocaleString("en")} without
    </Anchor>
  );
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }}>
      <Figure label="Records" value={features} note={`in the layer ${labelOf(source.layer)}`} />
      <Figure label="With a pin" value={pinShare(source)} note={review} />
      <Figure
        label="Last good run"
        value={lastGoodRun ? ago(lastGoodRun.observedAt) : "None"}
        alarming={source.overdue}
        note={source.overdue ? "A good run is overdue" : lastGoodRun && dateAndTime(lastGoodRun.observedAt)}
      />
      <Figure
        label="Next run"
        value={nextRunAt ? dateAndTime(nextRunAt) : paused ? "Paused" : "Not scheduled"}
        note={schedule && scheduleInWords(schedule, timezone)}
      />
    </SimpleGrid>
  );
}

function History({ source }: { source: Health }): ReactNode {
  const runs = useApi<Run[]>(at`/api/sources/${source.name}/runs`, { refreshMs: WATCH_MS });
  const [search, setSearch] = useSearchParams();
  return (
    <Loaded query={runs} what="the runs">
      {(all) => {
        const chosen = all.find(({ id }) => String(id) === search.get("run")) ?? all[0];
        if (!chosen) {
          return (
            <Empty icon={Play} title="This source has not run yet" action={<RunNow source={source} />}>
              Run it now to put its records on the map, or wait for its schedule.
            </Empty>
          );
        }
        const choose = (id: number): void => setSearch({ run: String(id) }, { replace: true });
        return (
          <>
            <RunChart runs={all} />
            <Grid>
              <Grid.Col span={{ base: 12, md: 4 }}>
                <RunList runs={all} chosenId={chosen.id} onChoose={choose} />
              </Grid.Col>
              <Grid.Col span={{ base: 12, md: 8 }}>
                <RunDetails key={`${chosen.id} ${chosen.status}`} run={chosen} layer={source.layer} />
              </Grid.Col>
            </Grid>
          </>
        );
      }}
    </Loaded>
  );
}
