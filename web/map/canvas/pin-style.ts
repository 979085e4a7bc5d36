import type { ExpressionSpecification, LayerSpecification, SourceSpecification } from "maplibre-gl";
import { MAX_TILE_ZOOM } from "../../../server/model/layer/tiles.ts";
import { absolute, at, withQuery } from "../../api.ts";
import { INK } from "../../parts/base-style.ts";
import { type Colouring, HEAT_RAMP } from "../colours.ts";
import type { ShownLayer } from "../shown-layers.ts";

export const HEAT_RADIUS_PX = 34;
/** From here a heat map has its pins on top. */
const HEAT_PINS_ZOOM = 17;
export const FADED = 0.4;
export const PINS = "pins:";

const count: ExpressionSpecification = ["get", "pin_count"];
const isPoint: ExpressionSpecification = ["==", ["geometry-type"], "Point"];
const isBlurred: ExpressionSpecification = ["has", "pin_blur"];
const isCluster: ExpressionSpecification = ["all", isPoint, ["==", ["get", "pin_cluster"], true]];

export function sourceIdOf(layer: string): string {
  return PINS + layer;
}

export function pinSource({ name, filter, show, colourBy, revision }: ShownLayer): SourceSpecification {
  const path = `${at`/tiles/${name}`}/{z}/{x}/{y}.pbf`;
  const query = { ...filter, show: show === "lots" ? "pins" : show, colour: colourBy?.key, properties: "no", revision };
  return { type: "vector", tiles: [absolute(withQuery(path, query))], maxzoom: MAX_TILE_ZOOM };
}

/**
 * A disc for each place, with a count where it holds several. A cluster has a halo too. Pins that are coloured by a
 * field have a white rim, which tells them from another layer's of the same colour. Faded pins stand back.
 */
export function pinLayers(
  { name, colour, show }: ShownLayer,
  colouring: Colouring | undefined,
  isFaded: boolean,
): LayerSpecification[] {
  const from = { source: sourceIdOf(name), "source-layer": name, minzoom: show === "heat" ? HEAT_PINS_ZOOM : 0 };
  const fill = colouring?.expression ?? colour;
  const opacity = isFaded ? FADED : 1;
  const rim = colouring ? 1.5 : 0;
  const disc = (id: string, extraPx: number, paint: object): LayerSpecification & { type: "circle" } => ({
    ...from,
    id,
    type: "circle",
    filter: isPoint,
    layout: { "circle-sort-key": count },
    paint: { "circle-radius": radius(extraPx), ...paint },
  });
  return [
    disc(`shadows:${name}`, 5 + rim, {
      "circle-color": INK,
      "circle-blur": 0.8,
      "circle-opacity": isFaded ? 0 : ["case", isBlurred, 0, 0.55],
      "circle-translate": [0, 1],
    }),
    { ...disc(`halos:${name}`, 6, { "circle-color": fill, "circle-opacity": 0.45 * opacity }), filter: isCluster },
    ...(colouring ? [disc(`rims:${name}`, 1.2 + rim, { "circle-color": "#ffffff" })] : []),
    disc(PINS + name, 0, {
      "circle-color": fill,
      "circle-stroke-color": INK,
      "circle-stroke-width": 1.2,
      // A solid disc would say that the place is there.
      "circle-opacity": ["case", isBlurred, 0.35 * opacity, opacity],
      "circle-stroke-opacity": opacity,
    }),
    {
      ...from,
      id: `counts:${name}`,
      type: "symbol",
      filter: ["all", isPoint, [">", count, 1]],
      layout: {
        "text-field": ["number-format", count, { locale: "en" }],
        "text-size": 11,
        // No font has this name. MapLibre takes the weight from it, and falls back on the browser's sans-serif.
        "text-font": ["Any Bold"],
        "text-allow-overlap": true,
        "text-ignore-placement": true,
      },
      paint: { "text-color": INK, "text-opacity": opacity },
    },
  ];
}

/** `peak` is how many pins the fullest patch in view has. */
export function heatLayer({ name }: ShownLayer, peak: number): LayerSpecification {
  const stops = HEAT_RAMP.flatMap((colour, index) => [0.1 + (0.9 * index) / (HEAT_RAMP.length - 1), colour]);
  return {
    id: `heat:${name}`,
    type: "heatmap",
    source: sourceIdOf(name),
    "source-layer": name,
    paint: {
      "heatmap-weight": count,
      // MapLibre's kernel is 0.4 at its centre, and a patch's pins are not all there.
      "heatmap-intensity": 4 / peak,
      "heatmap-radius": HEAT_RADIUS_PX,
      "heatmap-opacity": 0.8,
      "heatmap-color": ["interpolate", ["linear"], ["heatmap-density"], 0, `${HEAT_RAMP[0]}00`, ...stops],
    },
  } as LayerSpecification;
}

function radius(extraPx: number): ExpressionSpecification {
  const sized = (lonePx: number): ExpressionSpecification => [
    "+",
    extraPx,
    ["step", count, lonePx, 2, 8.5, 10, 10.5, 100, 14, 1000, 18, 10_000, 22],
  ];
  return ["interpolate", ["linear"], ["zoom"], 12, sized(4), 17, sized(7)];
}
