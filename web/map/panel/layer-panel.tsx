import { SavedMaps } from "../saved/saved-maps.tsx";
import "./panel.css";
import { Alert, Anchor, Button, Group, Text } from "@mantine/core";
import { Layers } from "lucide-react";
import type { Map as MapLibre } from "maplibre-gl";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useCan } from "../../parts/session.tsx";
import { Empty } from "../../parts/states.tsx";
import type { MapSetup } from "../../parts/town.ts";
import type { Colouring } from "../colours.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { useView } from "../view.ts";
import { LayerCard } from "./layer-card.tsx";
import { SharedFilters } from "./shared-filters.tsx";

interface Props {
  map?: MapLibre;
  setup: MapSetup;
  layers: ShownLayer[];
  colourings: Map<string, Colouring>;
  failure: ReactNode;
  onDraw(): void;
}

/** The filters that all layers share, and a card for each layer. */
export function LayerPanel({ map, setup, layers, colourings, failure, onDraw }: Props): ReactNode {
  const [view, change] = useView();
  const isAllShown = layers.every((layer) => layer.isVisible);
  const isUnknown = view.layer && !layers.some(({ name }) => name === view.layer);

  function toggle(toggled: ShownLayer): void {
    const shown = layers.filter((layer) => layer.isVisible !== (layer === toggled));
    change({ layers: shown.length === layers.length ? undefined : shown.map(({ name }) => name).join() });
  }

  return (
    <aside className="map-panel" aria-label="Layers">
      {failure}
      {layers.length === 0 ? (
        <NoLayers hasTown={Boolean(setup.town)} />
      ) : (
        <>
          <SharedFilters map={map} layers={layers} onDraw={onDraw} />
          {isUnknown && (
            <Alert color="orange" m="sm" p="xs">
              There is no layer named “{view.layer}”. Choose one below.
            </Alert>
          )}
          <Group justify="space-between" px="md" pt="sm" pb={6}>
            <Text component="h2" className="eyebrow" flex={1}>
              Layers
            </Text>
            <SavedMaps map={map} />
            <Anchor component="button" size="xs" onClick={() => change({ layers: isAllShown ? "" : undefined })}>
              {isAllShown ? "Hide all" : "Show all"}
            </Anchor>
          </Group>
          {layers.map((layer) => (
            <LayerCard
              key={layer.name}
              map={map}
              layer={layer}
              layers={layers}
              colouring={colourings.get(layer.name)}
              onToggle={() => toggle(layer)}
            />
          ))}
        </>
      )}
    </aside>
  );
}

function NoLayers({ hasTown }: { hasTown: boolean }): ReactNode {
  if (!useCan("editor")) {
    return (
      <Empty icon={Layers} title="No layers yet">
        Ask an editor to teach a site or import a file. The layer appears here.
      </Empty>
    );
  }
  const action = (
    <Button component={Link} href={hasTown ? "/teach" : "/town"}>
      {hasTown ? "Teach a site" : "Set up the town"}
    </Button>
  );
  return (
    <Empty icon={Layers} title="No layers yet" action={action}>
      {hasTown ? (
        <>
          Show geoglean a few listings on a site, or{" "}
          <Anchor component={Link} href="/import" inherit underline="always">
            import a file
          </Anchor>
          . The layer appears here.
        </>
      ) : (
        "Start with the town's own address points or streets. Listings are pinned to them."
      )}
    </Empty>
  );
}
