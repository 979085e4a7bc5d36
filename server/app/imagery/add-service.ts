import type { AddedService } from "../../contract/imagery.ts";
import { chooseLayer, findLayers } from "../../imagery/find-layers.ts";
import { tileAtCentre } from "../../imagery/grid.ts";
import type { Bounds } from "../../model/layer/bounds.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { TileService } from "../../model/town/imagery.ts";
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

/** Adds an XYZ, WMTS or WMS service, once one of its tiles has been tried in the middle of the town. */
export async function addService(
  library: ImageryLibrary,
  request: ServiceRequest,
  town?: Bounds,
): Promise<AddedService> {
  const layers = await findLayers(request.url, (url) => library.relay.read(url));
  const layer = chooseLayer(layers, request.url, request.layer);
  const service = { ...layer.service, maxZoom: Math.min(request.maxZoom ?? Infinity, layer.service.maxZoom) };
  const fault = await tryService(library, service, town);
  const title = layer.title || new URL(service.template).hostname;
  const added = await library.put({ ...service, fault }, { ...request, title, ownAttribution: layer.attribution });
  return { ...added, warning: fault };
}

/** Why the service gives no picture of the town, where that may pass. A lasting fault is thrown. */
export async function tryService(
  { relay }: ImageryLibrary,
  service: TileService,
  town?: Bounds,
): Promise<string | undefined> {
  const area = town ?? service.bounds;
  try {
    const picture = await relay.tile(service, area ? tileAtCentre(area, TRIAL_ZOOM) : { z: 0, x: 0, y: 0 }, true);
    if (picture || !area) return undefined;
    return "The service has no picture of the middle of the town. Check the address, and the order of {x} and {y}.";
  } catch (error) {
    if (error instanceof FetchError && error.circumstances.passing) return error.message;
    throw error;
  }
}
