import { Chip, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { labelOf } from "../../../server/model/layer/label.ts";
import { useDistricts } from "../use-districts.ts";
import { useView } from "../view.ts";

/** A switch for each of the town's sets of areas, which draws it with its labels. */
export function AreaToggles(): ReactNode {
  const [view, change] = useView();
  const sets = new Map(useDistricts().flatMap(({ role, file, set }) => (role === "areas" ? [[file, set]] : [])));
  if (sets.size === 0) return null;
  return (
    <Group gap={6} role="group" aria-label="Areas on the map">
      <Text size="xs" c="dimmed">
        Show
      </Text>
      <Chip.Group multiple value={view.areas} onChange={(areas) => change({ areas })}>
        {[...sets].map(([file, set]) => (
          <Chip key={file} value={file} size="xs" variant="outline">
            {labelOf(set)}
          </Chip>
        ))}
      </Chip.Group>
    </Group>
  );
}
