import { notifications } from "@mantine/notifications";
import type { Map as MapLibre, MapOptions, StyleSpecification } from "maplibre-gl";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { AbutterList } from "../../../server/contract/abutters.ts";
import type { Bounds } from "../../../server/model/layer/bounds.ts";
import type { District } from "../../../server/model/layer/layer-filter.ts";
import { useMap } from "../../parts/use-map.tsx";
import { LOTS, lotLayers, lotSource } from "../abutters/lot-style.ts";
import type { Colouring } from "../colours.ts";
import type { ShownLayer } from "../shown-layers.ts";
import type { View } from "../view.ts";
import { areaSetStyle } from "./area-style.ts";
import { heatPeak, LEAST_PEAK } from "./heat-peak.ts";
import { areaLayers, MARKS, type Marks, markSource, POINT_LAYERS } from "./marks.ts";
import { heatLayer, pinLayers, pinSource, sourceIdOf } from "./pin-style.ts";
import { areaStyles, lineStyles } from "./shape-style.ts";
import { useMapEvent } from "./use-map-event.ts";

interface Drawn {
  base: StyleSpecification;
  view: View;
  layers: ShownLayer[];
  colourings: Map<string, Colouring>;
  marks: Marks;
  districts: District[];
  lots?: DrawnLots;
}

export interface DrawnLots {
  list: AbutterList;
  /** The parcel under the pointer. */
  pointed?: string;
}

const LABEL = "Map. The arrow keys move it, plus and minus zoom, and Enter picks what is in the middle";

/** The map, with the layers that are switched on. The open layer is on top. */
export function useLayerMap(
  drawn: Drawn,
  bounds?: Bounds,
  options?: Partial<MapOptions>,
): { map?: MapLibre; canvas: ReactNode } {
  const [peaks, setPeaks] = useState<Record<string, number>>({});
  // Most renders change nothing on the map.
  const text = JSON.stringify(styleOf(drawn, peaks));
  const style = useMemo<StyleSpecification>(() => JSON.parse(text), [text]);
  const made = useMap(style, bounds, { hash: true, locale: { "Map.Title": LABEL }, fadeDuration: 0, ...options });
  const { map } = made;
  useEffect(() => map?.touchZoomRotate.disableRotation(), [map]);
  useMapEvent(map, "idle", ({ target }) => {
    const heated = drawn.layers.filter(({ name, show }) => show === "heat" && target.getSource(sourceIdOf(name)));
    if (heated.length) setPeaks(Object.fromEntries(heated.map(({ name }) => [name, heatPeak(target, name)])));
  });
  useMapEvent(map, "error", (event) => {
    const layer = drawn.layers.find(({ name }) => "sourceId" in event && event.sourceId === sourceIdOf(name));
    const message = "Some of them could not be loaded. Reload the page to try again.";
    if (layer)
      notifications.show({
        id: layer.name,
        color: "red",
        title: `Pins of ${layer.label} are missing`,
        message,
        autoClose: false,
      });
  });
  return made;
}

function styleOf(
  { base, view, layers, colourings, marks, lots, districts }: Drawn,
  peaks: Record<string, number>,
): StyleSpecification {
  const shown = layers
    .filter((layer) => layer.isVisible && layer.bounds)
    .sort((a, b) => Number(a.name === view.layer) - Number(b.name === view.layer));
  const sources = Object.fromEntries(shown.map((layer) => [sourceIdOf(layer.name), pinSource(layer)]));
  // The open layer's legend must not be read as explaining another layer's colour.
  const isFaded = ({ name }: ShownLayer): boolean =>
    Boolean(lots) || (colourings.has(view.layer ?? "") && !colourings.has(name));
  const sets = areaSetStyle(view, districts);
  return {
    ...base,
    sources: {
      ...base.sources,
      ...sets.sources,
      ...sources,
      [MARKS]: markSource(marks),
      ...(lots && { [LOTS]: lotSource(lots.list) }),
    },
    layers: [
      ...base.layers,
      ...sets.layers,
      ...shown.filter(({ show }) => show === "heat").map((layer) => heatLayer(layer, peaks[layer.name] ?? LEAST_PEAK)),
      ...[areaStyles, lineStyles].flatMap((styles) =>
        shown.flatMap((layer) =>
          layer.show === "heat" ? [] : styles(layer, colourings.get(layer.name), isFaded(layer)),
        ),
      ),
      // A district may be named with its file before it.
      ...areaLayers(view.district.flatMap((name) => [name, name.slice(name.indexOf("/") + 1)])),
      ...shown.flatMap((layer) => pinLayers(layer, colourings.get(layer.name), isFaded(layer))),
      ...(lots ? lotLayers(lots.pointed) : []),
      ...POINT_LAYERS,
    ],
  };
}
