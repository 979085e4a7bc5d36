import "@mantine/charts/styles.css";
import { Sparkline } from "@mantine/charts";
import { Anchor, Button, Card, SimpleGrid, Table, Text } from "@mantine/core";
import { FileUp, Globe, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { labelOf } from "../../server/model/layer/label.ts";
import { useApi } from "../api.ts";
import { scheduleInWords } from "../parts/schedule.ts";
import { Screen } from "../parts/screen.tsx";
import { Allowed } from "../parts/session.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { ago } from "../parts/wording.ts";
import { AlertList } from "./alert-list.tsx";
import { StateBadge } from "./badges.tsx";
import { Figure, pinShare } from "./figure.tsx";
import { type Health, sourceLink, WATCH_MS } from "./queries.ts";
import { RunProgress } from "./run-progress.tsx";
import { RunNow } from "./source-actions.tsx";

const NEEDS_A_PERSON: Health["state"][] = ["held", "failed", "discarded", "incomplete", "shrinking", "overdue"];

export function SourcesScreen(): ReactNode {
  const sources = useApi<Health[]>("/api/sources", { refreshMs: WATCH_MS });
  const teach = (
    <Button component={Link} href="/teach" leftSection={<Plus size={16} />}>
      Teach a site
    </Button>
  );
  const upload = (
    <Button component={Link} href="/import" variant="default" leftSection={<FileUp size={16} />}>
      Import a file
    </Button>
  );
  return (
    <Screen
      title="Sources"
      about="The sites and files behind the layers, and how current each is."
      actions={
        <Allowed to="editor">
          {upload}
          {teach}
        </Allowed>
      }
    >
      <Loaded query={sources} what="the sources">
        {(all) =>
          all.length ? (
            <Overview sources={all} />
          ) : (
            <Empty icon={Globe} title="There are no sources yet" action={<Allowed to="editor">{teach}</Allowed>}>
              Show geoglean two or three listings on a site, and it keeps a layer of them all.
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Overview({ sources }: { sources: Health[] }): ReactNode {
  const troubled = sources.filter(({ state }) => NEEDS_A_PERSON.includes(state));
  const sum = (key: "features" | "pinned"): number => sources.reduce((total, source) => total + source[key], 0);
  return (
    <>
      <SimpleGrid cols={{ base: 2, sm: 4 }}>
        <Figure label="Sources" value={sources.length} />
        <Figure label="Need attention" value={troubled.length} alarming={troubled.length > 0} />
        <Figure label="Records" value={sum("features")} />
        <Figure label="With a pin" value={pinShare({ features: sum("features"), pinned: sum("pinned") })} />
      </SimpleGrid>
      <Card p={0}>
        <Table.ScrollContainer minWidth={860} type="native">
          <Table verticalSpacing="sm" horizontalSpacing="md" highlightOnHover>
            <Table.Thead>
              <Table.Tr>
                {["Source", "State", "Last good run", "Records", "With a pin", "Trend", "Schedule", "Run"].map(
                  (heading) => (
                    <Table.Th key={heading}>{heading}</Table.Th>
                  ),
                )}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {[...new Set([...troubled, ...sources])].map((source) => (
                <SourceRow key={source.name} source={source} />
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
      </Card>
      <AlertList />
    </>
  );
}

function SourceRow({ source }: { source: Health }): ReactNode {
  const { name, layer, state, lastRun, lastGoodRun, trend } = source;
  return (
    <Table.Tr>
      <Table.Td>
        <Anchor component={Link} href={sourceLink(name)} fw={600} size="sm">
          {labelOf(name)}
        </Anchor>
        {layer !== name && (
          <Text size="xs" c="dimmed">
            in {labelOf(layer)}
          </Text>
        )}
      </Table.Td>
      <Table.Td>
        {state === "running" && lastRun ? (
          <RunProgress key={lastRun.id} runId={lastRun.id} />
        ) : (
          <StateBadge state={state} />
        )}
      </Table.Td>
      <Table.Td>{lastGoodRun ? ago(lastGoodRun.observedAt) : "None"}</Table.Td>
      <Table.Td>{source.features.toLocaleString("en")}</Table.Td>
      <Table.Td>{pinShare(source)}</Table.Td>
      <Table.Td>
        {trend.length > 1 && (
          <div role="img" aria-label={`Records in recent runs: ${trend.join(", ")}`}>
            <Sparkline w={90} h={24} data={trend} color="teal.8" strokeWidth={1.5} inert />
          </div>
        )}
      </Table.Td>
      <Table.Td>{source.imported ? "An imported file" : scheduleInWords(source.schedule, source.timezone)}</Table.Td>
      <Table.Td>
        <RunNow source={source} size="xs" variant="default" />
      </Table.Td>
    </Table.Tr>
  );
}
