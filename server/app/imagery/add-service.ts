import type { AddedService } from "../../contract/imagery.ts";
import { chooseLayer, findLayers } from "../../imagery/find-layers.ts";
import { tileAtCentre } from "../../imagery/grid.ts";
import type { Bounds } from "../../model/layer/bounds.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import { firstZoomOf, type TileService } from "../../model/town/imagery.ts";
import type { ImageryLibrary } from "./library.ts";

export interface ServiceRequest {
  url: string;
  name?: string;
  layer?: string;
  attribution?: string;
  maxZoom?: number;
  replace?: boolean;
}

/** About a neighbourhood, which nearly every service draws. */
const TRIAL_ZOOM = 15;

/** Adds an ArcGIS, XYZ, WMTS or WMS service, once one of its tiles has been tried in the middle of the town. */
export async function addService(
  library: ImageryLibrary,
  request: ServiceRequest,
  town?: Bounds,
): Promise<AddedService> {
  const layers = await findLayers(request.url, (url) => library.relay.read(url));
  const layer = chooseLayer(layers, request.url, request.layer);
  const capped = (way: TileService): TileService => ({
    ...way,
    maxZoom: Math.min(request.maxZoom ?? Infinity, way.maxZoom),
  });
  const service = await firstWithPicture(library, capped(layer.service), layer.fallbacks.map(capped), town);
  const title = layer.title || new URL(service.template).hostname;
  const added = await library.put(service, { ...request, title, ownAttribution: layer.attribution });
  return { ...added, warning: service.fault };
}

/** If no way gives a picture, the first one's fault is the service's. */
async function firstWithPicture(
  library: ImageryLibrary,
  first: TileService,
  fallbacks: TileService[],
  town?: Bounds,
): Promise<TileService> {
  let firstFault: unknown;
  for (const way of [first, ...fallbacks]) {
    const fault = await tryService(library, way, town).catch((error) =>
      error instanceof FetchError ? error : Promise.reject(error),
    );
    if (!fault) return way;
    firstFault ??= fault;
  }
  if (typeof firstFault !== "string") throw firstFault;
  return { ...first, fault: firstFault };
}

/** Why the service gives no picture of the town, where that may pass. A lasting fault is thrown. */
export async function tryService(
  { relay }: ImageryLibrary,
  service: TileService,
  town?: Bounds,
): Promise<string | undefined> {
  const area = town ?? service.bounds;
  const zoom = Math.max(TRIAL_ZOOM, firstZoomOf(service));
  try {
    const picture = await relay.tile(service, area ? tileAtCentre(area, zoom) : { z: 0, x: 0, y: 0 }, true);
    if (picture || !area) return undefined;
    return "The service has no picture of the middle of the town. Check the address, and the order of {x} and {y}.";
  } catch (error) {
    if (error instanceof FetchError && error.circumstances.passing) return error.message;
    throw error;
  }
}
