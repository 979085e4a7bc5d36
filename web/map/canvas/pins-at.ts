import type { Map as MapLibre } from "maplibre-gl";
import type { Position } from "./footprint.ts";
import { PINS } from "./pin-style.ts";
import { LINES, POLYGONS } from "./shape-style.ts";

export const SHAPE = "shape";

export interface Pin {
  layer: string;
  id: string;
  count: number;
  isCluster: boolean;
  at: Position;
  /** It is a line or a polygon, or else one of its feature's further properties, from 1. */
  part?: typeof SHAPE | number;
}

/** A finger or a shaky hand may miss by this much. */
const REACH_PX = 6;
/** Pins this close on screen hide one another. */
const OVERLAP_PX = 5;

type Point = { x: number; y: number };

/** What a point on screen picks: pins before lines, and lines before polygons. */
export function pinsAt(map: MapLibre, point: Point, reachPx = REACH_PX): Pin[] {
  const kinds = [
    (): Pin[] => nearestOf(map, drawnAt(map, point, reachPx, PINS), point),
    (): Pin[] => drawnAt(map, point, reachPx / 2, LINES),
    (): Pin[] => drawnAt(map, point, 0, POLYGONS),
  ];
  const pins = kinds.reduce((found: Pin[], find) => (found.length ? found : find()), []);
  const cluster = pins.find(({ isCluster }) => isCluster);
  // A shape comes once from each tile that it is in.
  return cluster ? [cluster] : [...new Map(pins.map((pin) => [`${pin.layer}/${pin.id}`, pin])).values()];
}

function drawnAt(map: MapLibre, { x, y }: Point, reachPx: number, prefix: string): Pin[] {
  const layers = map.getLayersOrder().filter((id) => id.startsWith(prefix));
  const found = map.queryRenderedFeatures(
    reachPx
      ? [
          [x - reachPx, y - reachPx],
          [x + reachPx, y + reachPx],
        ]
      : [x, y],
    { layers },
  );
  return found.map(({ layer, properties, geometry }) => ({
    layer: layer.id.slice(prefix.length),
    id: properties.pin_id,
    count: properties.pin_count,
    isCluster: properties.pin_cluster,
    at: (geometry.type === "Point" ? geometry.coordinates : map.unproject([x, y]).toArray()) as Position,
    part: prefix === PINS ? properties.pin_other : SHAPE,
  }));
}

/** The nearest pin, and after it those that it hides, of any layer. */
function nearestOf(map: MapLibre, pins: Pin[], { x, y }: Point): Pin[] {
  const distance = (pin: Pin, from: Point): number => {
    const drawn = map.project(pin.at);
    return Math.hypot(drawn.x - from.x, drawn.y - from.y);
  };
  const [nearest] = pins.sort((a, b) => distance(a, { x, y }) - distance(b, { x, y }));
  if (!nearest || nearest.isCluster) return pins.slice(0, 1);
  return pins.filter((pin) => !pin.isCluster && distance(pin, map.project(nearest.at)) <= OVERLAP_PX);
}
