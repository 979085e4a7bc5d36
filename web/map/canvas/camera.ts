import type { Map as MapLibre, PaddingOptions } from "maplibre-gl";
import { type Bounds, overlap } from "../../../server/model/layer/bounds.ts";
import { FIT } from "../../parts/create-map.ts";
import type { Footprint, Position } from "./footprint.ts";

const MARGIN_PX = 56;
const STREET_ZOOM = 17;

export function showBounds(map: MapLibre, bounds: Bounds, maxZoom = FIT.maxZoom): void {
  map.fitBounds(bounds, { maxZoom, padding: paddingOf(map), maxDuration: 1200 });
}

/** Moves the map only if the point is out of sight, or if `closely`. */
export function showPoint(map: MapLibre, at: Position, closely = false): void {
  const { left, top, right, bottom } = paddingOf(map);
  const { clientWidth, clientHeight } = map.getContainer();
  const { x, y } = map.project(at);
  if (!closely && x > left && y > top && x < clientWidth - right && y < clientHeight - bottom) return;
  const zoom = closely ? Math.max(map.getZoom(), STREET_ZOOM) : map.getZoom();
  map.easeTo({ center: at, zoom, offset: [(left - right) / 2, 0] });
}

/** Moves the map only if none of a feature is in sight, or if `closely`. */
export function showFootprint(map: MapLibre, { bounds }: Footprint, closely = false): void {
  const [west, south, east, north] = bounds;
  if (west === east && south === north) showPoint(map, [west, south], closely);
  else if (closely || !overlap(bounds, boundsInSight(map)))
    showBounds(map, bounds, Math.max(map.getZoom(), STREET_ZOOM));
}

function boundsInSight(map: MapLibre): Bounds {
  const { left, top, right, bottom } = paddingOf(map);
  const { clientWidth, clientHeight } = map.getContainer();
  return [
    ...map.unproject([left, clientHeight - bottom]).toArray(),
    ...map.unproject([clientWidth - right, top]).toArray(),
  ];
}

/** On a wide screen, a feature's panel lies over the right of the map. */
function paddingOf(map: MapLibre): Required<PaddingOptions> {
  const own = map.getContainer().getBoundingClientRect();
  const panel = document.querySelector(".map-details")?.getBoundingClientRect();
  const covered = panel && panel.left > own.left ? own.right - panel.left : 0;
  const margin = Math.min(MARGIN_PX, own.height / 6, (own.width - covered) / 6);
  return { left: margin, top: margin, bottom: margin, right: margin + covered };
}
