import "./map.css";
import { Paper, Text, VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";
import { useApi } from "../api.ts";
import { useSession } from "../parts/session.tsx";
import { Loaded } from "../parts/states.tsx";
import { type MapSetup, useMapSetup } from "../parts/town.ts";
import { DetailsPanel } from "./details/details-panel.tsx";
import { LayerFacts } from "./panel/layer-facts.tsx";
import { Legend, Swatch } from "./panel/legend.tsx";
import { type ShownLayer, useShownLayers } from "./shown-layers.ts";
import { useStage } from "./use-stage.tsx";
import { useView } from "./view.ts";

/** The map alone, for a frame in another site. It reads only what a visitor may read of a public layer. */
export function EmbeddedMap(): ReactNode {
  const [view] = useView();
  const setup = useMapSetup();
  const { listed, layers } = useShownLayers(view);
  const asked = view.layers ?? (view.layer ? [view.layer] : layers.map(({ name }) => name));
  const caller = useSession().data;
  const isVisitor = caller?.kind === "visitor";
  const histories = useApi<string[]>(view.asOf && isVisitor ? "/api/public-histories" : undefined).data;
  const whyNot = (name: string): string | undefined => {
    if (!layers.some((layer) => layer.name === name)) return "it is not public, or there is no such layer";
    return histories?.includes(name) === false
      ? "this map is of an earlier date, and its history is not public"
      : undefined;
  };
  const shown = layers.filter(({ name }) => asked.includes(name) && !whyNot(name));
  const missing = asked.flatMap((name) => (name && whyNot(name) ? `“${name}” is not shown: ${whyNot(name)}.` : []));
  const isKnown = !view.asOf || (caller && (!isVisitor || histories));
  return (
    <main className="map-screen embedded">
      <VisuallyHidden component="h1">Map</VisuallyHidden>
      {setup.data && listed.data ? (
        <Embedded setup={setup.data} layers={isKnown ? shown : []} missing={missing} />
      ) : (
        <Loaded<unknown> query={setup.data ? listed : setup} what="the map">
          {() => null}
        </Loaded>
      )}
    </main>
  );
}

interface Props {
  setup: MapSetup;
  layers: ShownLayer[];
  /** Why each layer that was asked for and is not shown is not. */
  missing: string[];
}

function Embedded({ setup, layers, missing }: Props): ReactNode {
  // The page around the frame must still scroll.
  const { map, stage, colourings } = useStage({
    setup,
    layers,
    options: { cooperativeGestures: window !== window.top },
  });
  return (
    <>
      <section className="map-stage" aria-label="The map and its legend">
        {stage}
        <Paper
          component="details"
          open={window.innerWidth > 560 || missing.length > 0}
          className="embedded-legend"
          shadow="md"
          p="xs"
        >
          <summary>Legend</summary>
          {missing.map((why) => (
            <Text key={why} size="sm" role="alert">
              {why}
            </Text>
          ))}
          {layers.length + missing.length === 0 && <Text size="sm">This map has no public layer.</Text>}
          {layers.map((layer) => (
            <section key={layer.name} aria-label={layer.label}>
              <Text component="h2" size="sm" fw={600}>
                {!colourings.has(layer.name) && layer.show !== "heat" && <Swatch colour={layer.colour} />} {layer.label}
              </Text>
              <LayerFacts layer={layer} />
              <Legend layer={layer} colouring={colourings.get(layer.name)} />
            </section>
          ))}
        </Paper>
      </section>
      <DetailsPanel map={map} layers={layers} isPublic />
    </>
  );
}
