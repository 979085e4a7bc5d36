import { Accordion, Alert, Button, Group, Stack, Text, Title } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { bbox } from "@turf/bbox";
import { type ReactNode, useEffect } from "react";
import type { Answer, LayerPreview, ReferenceReport } from "../../server/contract/town.ts";
import type { Bounds } from "../../server/model/layer/bounds.ts";
import { overlap } from "../../server/model/layer/bounds.ts";
import type { StoredLayer } from "../../server/model/town/reference.ts";
import { fileOf } from "../../server/model/town/reference.ts";
import { upload, useAction } from "../api.ts";
import { isQuestion } from "../parts/faults.ts";
import { Failure } from "../parts/states.tsx";
import { useMapSetup } from "../parts/town.ts";
import { counted } from "../parts/wording.ts";
import { DraftItem } from "./draft-item.tsx";
import { type Drafts, isUsable, type TownFields } from "./drafts.ts";
import { forTheScreen } from "./words.ts";

/** About 20 km. */
const NEAR_DEGREES = 0.2;

interface Props {
  drafts: Drafts;
  town?: TownFields;
  stored: StoredLayer[];
  /** The layer that is open, and alone on the map. */
  opened: string | null;
  onOpen(name: string | null): void;
}

/** The dropped files, which are stored only when the analyst has seen them and says so. */
export function DraftList({ drafts, town, stored, opened, onOpen }: Props): ReactNode {
  const usable = drafts.all.filter(isUsable);
  const isReading = drafts.all.some((draft) => draft.isReading);
  const add = useAction(
    async (answer: Answer) => {
      const files = Object.assign({}, ...usable.map(({ corrections }) => corrections));
      const mapping = JSON.stringify({ files, leaveOut: usable.flatMap(({ leftOut }) => leftOut) });
      const report = await upload<ReferenceReport>(
        "/api/reference",
        usable.flatMap((draft) => draft.files),
        { ...town, ...answer, mapping },
      );
      drafts.discard(usable);
      onOpen(null);
      announce(report);
    },
    { quiet: true },
  );
  // An answer holds only for the files that it was asked about.
  const asked = JSON.stringify(usable.map(({ key, corrections, leftOut }) => [key, corrections, leftOut]));
  const { reset } = add;
  useEffect(() => () => void (asked && reset()), [asked, reset]);
  const [largest] = usable
    .flatMap(({ layers }) => layers)
    .filter(({ sample }) => sample.features.length)
    .sort((a, b) => b.entryCount - a.entryCount);
  const area = useMapSetup().data?.bounds ?? (largest && (bbox(largest.sample) as Bounds));
  const unusable = drafts.all.length - usable.length;
  return (
    <Stack gap="xs">
      <Title order={2} size="h5">
        Check before adding
      </Title>
      <Accordion
        variant="contained"
        chevronPosition="left"
        value={opened}
        onChange={onOpen}
        className="layer-list"
        keepMounted={false}
      >
        {drafts.all.flatMap((draft) =>
          (draft.layers.length ? draft.layers : [undefined]).map((layer) => (
            <DraftItem
              key={`${draft.key} ${layer?.name ?? draft.name}`}
              draft={draft}
              layer={layer}
              drafts={drafts}
              isAstray={Boolean(layer && area && isFarFrom(area, layer))}
              replaces={stored.some((one) => fileOf(one) === draft.name)}
            />
          )),
        )}
      </Accordion>
      {isQuestion(add.error) && (
        <Alert color="orange" title="Is this a newer copy?">
          {add.error.message}
          <Group gap="xs" mt="xs">
            <Button size="xs" variant="default" onClick={() => add.mutate({ keepBoth: true })}>
              Keep both
            </Button>
            <Button size="xs" color="red" onClick={() => add.mutate({ replace: true })}>
              Replace the stored one
            </Button>
          </Group>
        </Alert>
      )}
      {add.error && !isQuestion(add.error) && <Failure title="The files were not added" error={add.error} />}
      <Group gap="xs" className="draft-actions">
        <Button disabled={isReading || usable.length === 0} loading={add.isPending} onClick={() => add.mutate({})}>
          Add {counted(isReading ? drafts.all.length : usable.length, "file")}
        </Button>
        <Button variant="default" disabled={add.isPending} onClick={() => drafts.discard(drafts.all)}>
          Clear
        </Button>
        <Text size="xs" c="dimmed" role="status">
          {isReading && (town ? "Reading…" : "Name the town and its country first.")}
          {!isReading && unusable > 0 && `${counted(unusable, "file")} will not be added.`}
        </Text>
      </Group>
    </Stack>
  );
}

function announce({ layers, replaced, skipped, notes }: ReferenceReport): void {
  const files = [...new Set(layers.map(fileOf))];
  const lines = [
    replaced.length > 0 && `Replaced ${replaced.join(", ")}, which can be put back below.`,
    ...skipped.map((message) => `Left out: ${forTheScreen(message)}`),
    ...notes,
  ].filter(Boolean);
  notifications.show({
    title: `Added ${files.length === 1 ? files[0] : counted(files.length, "file")}`,
    message: lines.join(" ") || "Try an address to see how it matches.",
    autoClose: skipped.length || notes.length ? false : undefined,
  });
}

/** The sign of a wrong coordinate system, or of longitude and latitude changing places. */
function isFarFrom([west, south, east, north]: Bounds, { sample }: LayerPreview): boolean {
  const near: Bounds = [west - NEAR_DEGREES, south - NEAR_DEGREES, east + NEAR_DEGREES, north + NEAR_DEGREES];
  return sample.features.length > 0 && !overlap(near, bbox(sample) as Bounds);
}
