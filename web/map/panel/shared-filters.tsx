import { Anchor, Button, Group, MultiSelect, Stack } from "@mantine/core";
import { Lasso, Search, X } from "lucide-react";
import type { Map as MapLibre } from "maplibre-gl";
import type { ReactNode } from "react";
import { groupBy } from "../../../server/lib/group-by.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { joinBounds } from "../../../server/model/layer/layer.ts";
import { showBounds } from "../canvas/camera.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { useDistricts } from "../use-districts.ts";
import { lookChange, NO_FILTERS, useView } from "../view.ts";
import { AreaToggles } from "./area-toggles.tsx";
import { withoutNear } from "./near-filter.tsx";
import { TypedText } from "./typed-text.tsx";

/** Words, districts and a drawn area, which narrow every layer. */
export function SharedFilters({
  map,
  layers,
  onDraw,
}: {
  map?: MapLibre;
  layers: ShownLayer[];
  onDraw(): void;
}): ReactNode {
  const [view, change] = useView();
  const clearAll = (): void =>
    change(
      Object.assign(
        {},
        NO_FILTERS,
        ...layers.map(({ name }) => ({ ...withoutNear(view, name), ...lookChange(name, { where: [] }) })),
      ),
    );
  return (
    <Stack component="search" gap="xs" p="md" className="shared-filters">
      <TypedText
        aria-label="Search the listings"
        placeholder="Search the listings"
        leftSection={<Search size={16} />}
        value={view.q}
        onChange={(q) => change({ q })}
      />
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <Districts map={map} />
        <Button
          size="xs"
          flex="none"
          variant={view.polygon ? "light" : "default"}
          leftSection={view.polygon ? <X size={14} /> : <Lasso size={14} />}
          disabled={!map}
          onClick={view.polygon ? () => change({ polygon: undefined }) : onDraw}
        >
          {view.polygon ? "Remove area" : "Draw an area"}
        </Button>
      </Group>
      <AreaToggles />
      {layers.some((layer) => layer.isFiltered) && (
        <Anchor component="button" size="xs" ta="left" onClick={clearAll}>
          Clear all filters
        </Anchor>
      )}
    </Stack>
  );
}

function Districts({ map }: { map?: MapLibre }): ReactNode {
  const [view, change] = useView();
  const listed = useDistricts();
  if (listed.length === 0) return null;
  const namesakes = groupBy(listed, ({ name }) => name.toLowerCase());
  const districts = listed
    .toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .map(({ name, file, role, set, bounds }) => {
      const isAlone = role === "districts" && namesakes.get(name.toLowerCase())?.length === 1;
      // A bare "1" or "AE" does not say what it is one of.
      const label = role === "areas" ? `${labelOf(set)}: ${name}` : name;
      return { value: isAlone ? name : `${file}/${name}`, label, heading: labelOf(set), bounds };
    });
  const files = [...groupBy(districts, ({ heading }) => heading)].sort(([a], [b]) => a.localeCompare(b));

  function choose(district: string[]): void {
    change({ district });
    const bounds = districts
      .flatMap((one) => (district.includes(one.value) ? [one.bounds] : []))
      .reduce(joinBounds, null);
    if (map && bounds) showBounds(map, bounds);
  }

  return (
    <MultiSelect
      flex={1}
      miw={0}
      size="xs"
      searchable
      aria-label="Districts"
      placeholder={view.district.length ? undefined : "Any district"}
      nothingFoundMessage="No such district"
      data={files.length > 1 ? files.map(([group, items]) => ({ group, items })) : districts}
      comboboxProps={{ width: 240, position: "bottom-start", shadow: "md" }}
      value={view.district}
      onChange={choose}
    />
  );
}
