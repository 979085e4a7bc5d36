import type { Map as MapLibre, StyleSpecification } from "maplibre-gl";
import { pinOf } from "../../../server/model/layer/layer.ts";
import { MAX_PRINTED_ROWS, type PrintedMap } from "../../../server/model/layer/printed-map.ts";
import { request } from "../../api.ts";
import { INK } from "../../parts/base-style.ts";
import { counted } from "../../parts/wording.ts";
import { pinSource, sourceIdOf } from "../canvas/pin-style.ts";
import type { Field } from "../fields.ts";
import type { FeaturePage, FeatureView } from "../selection.ts";
import { layerPath, type ShownLayer } from "../shown-layers.ts";

/** Pins that are closer than this, in the screen's pixels, share a number, since two would be printed over each other. */
const CROWDED = { across: 14, down: 12 };
/** Numbers run from left to right in bands of this height. */
const BAND = 90;
const NUMBERS = "print-numbers";

interface Spot {
  at: [lon: number, lat: number];
  x: number;
  y: number;
  features: FeatureView[];
}

/** The layer's pins that are on the page, as a table, and the style with a number beside each. */
export async function numbered(
  map: MapLibre,
  style: StyleSpecification,
  layer: ShownLayer,
  fields: Field[],
): Promise<{ style: StyleSpecification; table: PrintedMap["table"] }> {
  const bbox = map.getBounds().toArray().join();
  const { total, features } = await request<FeaturePage>(
    layerPath(layer, "/features", { bbox, geometry: "pin", limit: MAX_PRINTED_ROWS }),
  );
  if (total > MAX_PRINTED_ROWS) {
    throw new Error(
      `${counted(total, "feature")} would be on the page, and the table holds ${MAX_PRINTED_ROWS}. Zoom in, or filter them.`,
    );
  }
  const spots = spotsOf(map, features);
  const rows = spots.flatMap((spot, n) =>
    spot.features.map((feature) => [String(n + 1), ...fields.map((field) => field.textIn(feature))]),
  );
  const shared = spots.length < rows.length ? " Those that stand together share a number." : "";
  const title = `${layer.label}: ${counted(rows.length, "feature")} on the map.${shared}`;
  return {
    style: withNumbers(style, layer, spots),
    table: { title, columns: ["No.", ...fields.map(({ label }) => label)], rows },
  };
}

function spotsOf(map: MapLibre, features: FeatureView[]): Spot[] {
  const spots: Spot[] = [];
  for (const feature of features) {
    const at = pinOf(feature.geocoding);
    if (!at) continue;
    const { x, y } = map.project(at);
    const near = spots.find((spot) => Math.abs(spot.x - x) < CROWDED.across && Math.abs(spot.y - y) < CROWDED.down);
    if (near) near.features.push(feature);
    else spots.push({ at, x, y, features: [feature] });
  }
  return spots.sort((a, b) => Math.floor(a.y / BAND) - Math.floor(b.y / BAND) || a.x - b.x);
}

/** The layer's clusters and counts give way to its pins, so that every figure on it is a row's number. */
function withNumbers(style: StyleSpecification, layer: ShownLayer, spots: Spot[]): StyleSpecification {
  const features = spots.map(({ at }, n) => ({
    type: "Feature" as const,
    geometry: { type: "Point" as const, coordinates: at },
    properties: { number: String(n + 1) },
  }));
  return {
    ...style,
    sources: {
      ...style.sources,
      ...(layer.show === "clusters" && { [sourceIdOf(layer.name)]: pinSource({ ...layer, show: "pins" }) }),
      [NUMBERS]: { type: "geojson", data: { type: "FeatureCollection", features } },
    },
    layers: [
      ...style.layers.filter(({ id }) => id !== `counts:${layer.name}`),
      {
        id: NUMBERS,
        type: "symbol",
        source: NUMBERS,
        layout: {
          "text-field": ["get", "number"],
          "text-size": 11,
          "text-font": ["Any Bold"],
          "text-anchor": "bottom",
          "text-offset": [0, -0.35],
          "text-allow-overlap": true,
        },
        paint: { "text-color": INK, "text-halo-color": "#ffffff", "text-halo-width": 1.8 },
      },
    ],
  };
}
