import type { ExpressionSpecification, LayerSpecification } from "maplibre-gl";
import { INK } from "../../parts/base-style.ts";
import type { Colouring } from "../colours.ts";
import type { ShownLayer } from "../shown-layers.ts";
import { FADED, sourceIdOf } from "./pin-style.ts";

export const POLYGONS = "polygons:";
export const LINES = "lines:";

/** At zoom 0, on the equator. */
const METRES_PER_PX = 78_271.517;
/** Further out, a circle is no larger than a pin. */
const CIRCLES_ZOOM = 12;
const LAST_ZOOM = 24;

/** A layer's polygons, which let the ground show through, and the circles of its blurred pins. */
export function areaStyles(
  layer: ShownLayer,
  colouring: Colouring | undefined,
  isFaded: boolean,
): LayerSpecification[] {
  const { name, bounds } = layer;
  const colour = colouring?.expression ?? layer.colour;
  const opacity = isFaded ? FADED : 1;
  const polygons = ofType(name, "Polygon");
  const pxAt = (zoom: number): ExpressionSpecification => [
    "*",
    ["get", "pin_blur"],
    2 ** zoom / (METRES_PER_PX * Math.cos(((bounds?.[1] ?? 0) * Math.PI) / 180)),
  ];
  return [
    {
      ...polygons,
      id: POLYGONS + name,
      type: "fill",
      paint: { "fill-color": colour, "fill-opacity": byZoom(0.75 * opacity, (colouring ? 0.55 : 0.3) * opacity) },
    },
    {
      ...polygons,
      id: `outlines:${name}`,
      type: "line",
      // The squares that stand for many small polygons make one surface.
      filter: ["all", polygons.filter, ["!", ["get", "pin_cluster"]]],
      layout: { "line-join": "round" },
      paint: { "line-color": INK, "line-width": byZoom(0.3, 1.2), "line-opacity": 0.7 * opacity },
    },
    {
      ...ofType(name, "Point"),
      id: `circles:${name}`,
      type: "circle",
      minzoom: CIRCLES_ZOOM,
      filter: ["has", "pin_blur"],
      paint: {
        "circle-radius": ["interpolate", ["exponential", 2], ["zoom"], 0, pxAt(0), LAST_ZOOM, pxAt(LAST_ZOOM)],
        "circle-pitch-alignment": "map",
        "circle-color": colour,
        "circle-opacity": 0.1 * opacity,
        "circle-stroke-color": colour,
        "circle-stroke-width": 1.5,
        "circle-stroke-opacity": opacity,
      },
    },
  ];
}

/** Its lines, with a dark edge that sets them off from streets and imagery. */
export function lineStyles(
  layer: ShownLayer,
  colouring: Colouring | undefined,
  isFaded: boolean,
): LayerSpecification[] {
  const line = (id: string, colour: string | ExpressionSpecification, extraPx: number): LayerSpecification => ({
    ...ofType(layer.name, "LineString"),
    id,
    type: "line",
    layout: { "line-join": "round", "line-cap": "round" },
    paint: {
      "line-color": colour,
      "line-width": byZoom(2 + extraPx, 5 + extraPx),
      "line-opacity": isFaded ? FADED : 1,
    },
  });
  return [line(`casings:${layer.name}`, INK, 1.8), line(LINES + layer.name, colouring?.expression ?? layer.colour, 0)];
}

function ofType(
  name: string,
  type: string,
): { source: string; "source-layer": string; filter: ExpressionSpecification } {
  return { source: sourceIdOf(name), "source-layer": name, filter: ["==", ["geometry-type"], type] };
}

/** From the whole town to a block. */
function byZoom(far: number, near: number): ExpressionSpecification {
  return ["interpolate", ["linear"], ["zoom"], 12, far, 17, near];
}
