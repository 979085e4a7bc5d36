import { ActionIcon, Button, Group, SegmentedControl, Select, Tooltip } from "@mantine/core";
import { ChartColumn, Focus, Palette, Scan } from "lucide-react";
import type { Map as MapLibre } from "maplibre-gl";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { LayerCount } from "../../../server/contract/layers.ts";
import { useApi, withQuery } from "../../api.ts";
import { showBounds } from "../canvas/camera.ts";
import { fieldChoices } from "../fields.ts";
import { ExportButton } from "../share/export-button.tsx";
import { UseLayerButton } from "../share/use-layer-button.tsx";
import { hasShapes, layerPath, type ShownLayer } from "../shown-layers.ts";
import { lookChange, type Show, useView } from "../view.ts";

export function LayerStyle({ layer }: { layer: ShownLayer }): ReactNode {
  const [, change] = useView();
  return (
    <>
      <SegmentedControl
        size="xs"
        aria-label="Show as"
        data={showsOf(layer)}
        value={layer.show}
        onChange={(show) => change(lookChange(layer.name, { show }))}
      />
      {layer.show !== "heat" && (
        <Select
          size="xs"
          aria-label="Colour by"
          placeholder="Colour by a field"
          leftSection={<Palette size={14} />}
          clearable
          clearButtonProps={{ "aria-label": "Use one colour", "aria-hidden": false, tabIndex: 0 }}
          data={fieldChoices(layer.fields)}
          value={layer.colourBy?.key ?? null}
          onChange={(key) => change(lookChange(layer.name, { colour: key ?? undefined }))}
        />
      )}
    </>
  );
}

export function LayerActions({ map, layer }: { map?: MapLibre; layer: ShownLayer }): ReactNode {
  const [view, change] = useView();
  const bounds = useApi<LayerCount>(layerPath(layer, "/count"), { keepPrevious: true }).data?.bounds;
  const isAlone = view.layers?.join() === layer.name;
  const tool = (label: string, icon: ReactNode, act: (() => void) | undefined): ReactNode => (
    <Tooltip label={label}>
      <ActionIcon variant="default" size={30} aria-label={label} disabled={!act} onClick={act}>
        {icon}
      </ActionIcon>
    </Tooltip>
  );
  return (
    <Group gap={6} wrap="nowrap">
      <ExportButton layer={layer} label="Export" />
      <UseLayerButton layer={layer} />
      {tool("Zoom to its pins", <Scan size={15} />, map && bounds ? () => showBounds(map, bounds) : undefined)}
      {tool(isAlone ? "Show all layers" : "Show only this layer", <Focus size={15} />, () =>
        change({ layers: isAlone ? undefined : layer.name }),
      )}
    </Group>
  );
}

/** Opens the counts with the layer's filters, by the areas that the map shows. */
export function CountButton({ layer }: { layer: ShownLayer }): ReactNode {
  const [, navigate] = useLocation();
  const [{ areas }] = useView();
  const { asOf, geometry: _, ...filter } = layer.filter;
  const asked = { job: "counts", layer: layer.name, areas: areas[0], asOf, filter: withQuery("", filter).slice(1) };
  return (
    <Button
      size="xs"
      variant="default"
      justify="flex-start"
      fw={400}
      leftSection={<ChartColumn size={14} />}
      onClick={() => navigate(withQuery("/analysis", asked))}
    >
      Count its records
    </Button>
  );
}

function showsOf(layer: ShownLayer): { value: Show; label: string }[] {
  return [
    { value: "pins", label: hasShapes(layer) ? "Shapes" : "Pins" },
    ...(layer.hasLots ? [{ value: "lots" as const, label: "Lots" }] : []),
    { value: "clusters", label: "Clusters" },
    { value: "heat", label: "Heat map" },
  ];
}
