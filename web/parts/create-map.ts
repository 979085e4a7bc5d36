import "maplibre-gl/dist/maplibre-gl.css";
import {
  Map as MapLibre,
  type MapOptions,
  NavigationControl,
  ScaleControl,
  setMaxParallelImageRequests,
  setWorkerUrl,
} from "maplibre-gl";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url";
import type { Bounds } from "../../server/model/layer/bounds.ts";

setWorkerUrl(workerUrl);
// A browser opens six connections to one server. Slow imagery must leave some for the pins and the rest of the app.
setMaxParallelImageRequests(4);

export const FIT = { padding: 24, maxZoom: 17 };

/** A north-up map, whose container is `aria-busy` while it loads. Throws where the browser has no WebGL. */
export function createMap(container: HTMLElement, bounds?: Bounds, options: Partial<MapOptions> = {}): MapLibre {
  const map = new MapLibre({ container, attributionControl: false, maxZoom: 20, dragRotate: false, ...options });
  if (bounds && map.getZoom() < 1) map.fitBounds(bounds, { ...FIT, animate: false });
  map.addControl(new NavigationControl({ showCompass: false })).addControl(new ScaleControl());
  map.on("dataloading", () => container.setAttribute("aria-busy", "true"));
  map.on("idle", () => container.setAttribute("aria-busy", "false"));
  return map;
}
