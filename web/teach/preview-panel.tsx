import { Anchor, Code, Group, Tabs, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { FoundRecord, Preview } from "../../server/contract/teaching.ts";
import { Loading } from "../parts/states.tsx";
import { useMapSetup } from "../parts/town.ts";
import type { Draft } from "./draft.ts";
import { PreviewMap } from "./preview-map.tsx";
import { PreviewRecords } from "./preview-records.tsx";
import type { Change } from "./use-draft.ts";
import type { Previewing } from "./use-preview.ts";

interface Props {
  draft: Draft;
  previewing: Previewing;
  change: Change;
  onShow(record: FoundRecord): void;
}

/** What a crawl would make of the open pages. */
export function PreviewPanel({ draft, previewing: { preview, error }, change, onShow }: Props): ReactNode {
  const setup = useMapSetup().data;
  if (!preview)
    return error ? (
      <Text p="sm" size="sm">
        There is no preview: {error.message}
      </Text>
    ) : (
      <Loading what="the preview" />
    );
  return (
    <>
      <Figures preview={preview} />
      {preview[draft.level]?.remarks?.map((remark) => (
        <Text key={remark} size="sm" px="sm" pb="xs" c="orange.9" role="note">
          {remark}
        </Text>
      ))}
      {setup?.town ? (
        <PreviewMap records={preview.records} bounds={setup.bounds ?? undefined} />
      ) : (
        <Text size="sm" px="sm" pb="xs">
          Records get pins once you{" "}
          <Anchor component={Link} href="/town" inherit underline="always">
            set up the town
          </Anchor>
          . This work will wait here.
        </Text>
      )}
      <Tabs defaultValue="records" keepMounted={false} className="teach-tabs">
        <Tabs.List grow>
          <Tabs.Tab value="records">Records</Tabs.Tab>
          <Tabs.Tab value="pattern">Pattern</Tabs.Tab>
          <Tabs.Tab value="xml">XML</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="records" className="teach-scroll">
          <PreviewRecords draft={draft} preview={preview} change={change} onShow={onShow} />
        </Tabs.Panel>
        <Tabs.Panel value="pattern" className="teach-scroll" tabIndex={0}>
          <Code block>{preview[draft.level]?.pattern ?? "Nothing has been learned yet."}</Code>
        </Tabs.Panel>
        <Tabs.Panel value="xml" className="teach-scroll" tabIndex={0}>
          <Code block>{preview.xml}</Code>
        </Tabs.Panel>
      </Tabs>
    </>
  );
}

function Figures({ preview: { records, list } }: { preview: Preview }): ReactNode {
  const tried = records.filter(({ located }) => located);
  const pins = tried.filter(({ located }) => located?.geocoding.status === "matched").length;
  const figures = [
    [`${records.length.toLocaleString("en")}${list.isPartial ? "+" : ""}`, records.length === 1 ? "record" : "records"],
    [pins.toLocaleString("en"), pins === 1 ? "pin" : "pins"],
    [
      tried.length ? `${Math.floor((100 * pins) / tried.length)}%` : "–",
      tried.length && tried.length < records.length ? `matched, of ${tried.length} tried` : "matched",
    ],
  ];
  return (
    <Group justify="space-around" p="xs" gap="xs" role="group" aria-label="Figures">
      {figures.map(([figure, what]) => (
        <Text key={what} size="sm" c="dimmed">
          <Text span size="xl" fw={700} c="dark">
            {figure}
          </Text>{" "}
          {what}
        </Text>
      ))}
    </Group>
  );
}
