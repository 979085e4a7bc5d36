import { UsageError } from "../model/errors.ts";
import type { TileService } from "../model/town/imagery.ts";
import { type OfferedLayer, WEB_MERCATOR } from "./capabilities.ts";
import { zoomOfLevel } from "./grid.ts";
import { ogcRequest } from "./tile-url.ts";

/** A service's description is checked as it is read, a key at a time. */
type Loose = ReturnType<typeof JSON.parse>;

const PATH = /^(.*\/([^/]+)\/(Map|Image)Server)(?:\/(\d+))?\/?$/i;
/** A service that draws on request does so at any scale. This is as close as the map goes. */
const DRAWN_MAX_ZOOM = 21;
const NEEDS_TOKEN = [498, 499];

/** The one layer of an ArcGIS map or image service, where the address is that of one and it answers as one. */
export async function arcgisLayer(
  address: string,
  read: (url: string) => Promise<string>,
): Promise<OfferedLayer | undefined> {
  const url = new URL(address);
  const [, path, name = "", type = "", sublayer] = PATH.exec(url.pathname) ?? [];
  if (!path) return undefined;
  url.searchParams.delete("f");
  const request = (operation: string, parameters: Record<string, string> = {}): string =>
    ogcRequest(`${url.origin}${path}${operation}${url.search}`, parameters);
  const about = jsonIn(await read(request("", { f: "json" })));
  if (about?.error) {
    const advice = NEEDS_TOKEN.includes(about.error.code) ? 'Add its token, as "?token=…".' : "Check the address.";
    throw new UsageError(`${url.host} answered with error ${Number(about.error.code)}. ${advice}`);
  }
  if (!about) return undefined;
  const isImage = /image/i.test(type);
  const canDraw = !/TilesOnly/i.test(about.capabilities ?? "");
  // A cache holds all of a map's layers as one picture.
  const levels = sublayer && canDraw ? {} : cachedLevels(about);
  const zooms = Object.keys(levels).map(Number);
  const cached: TileService = {
    kind: "arcgis",
    template: request("/tile/LEVEL").replace("/tile/LEVEL", "/tile/{z}/{y}/{x}").replace(/\?$/, ""),
    levels,
    maxZoom: Math.max(...zooms),
  };
  const area = { bbox: "{metres}", bboxSR: "3857", imageSR: "3857", size: "256,256", f: "image" };
  const template = isImage
    ? request("/exportImage", { ...area, format: "jpgpng" })
    : request("/export", {
        ...area,
        format: "png32",
        transparent: "true",
        ...(sublayer && { layers: `show:${sublayer}` }),
      });
  const drawn: TileService | undefined = canDraw ? { kind: "arcgis", template, maxZoom: DRAWN_MAX_ZOOM } : undefined;
  const [service, ...fallbacks] = [...(zooms.length ? [cached] : []), ...(drawn ? [drawn] : [])];
  const title = name.replace(/%20|_/g, " ");
  return { name: title, title, attribution: String(about.copyrightText ?? ""), service, fallbacks };
}

/** The level of the cache for each zoom of the usual grid. LERC tiles hold measurements, and no picture. */
function cachedLevels({ tileInfo, minLOD, maxLOD }: Loose): Record<number, string> {
  const { spatialReference: system, origin, cols, format, lods } = tileInfo ?? {};
  if (!WEB_MERCATOR.test(String(system?.latestWkid ?? system?.wkid)) || /lerc/i.test(format)) return {};
  const levels = (Array.isArray(lods) ? lods : []).flatMap(({ level, resolution }: Loose) => {
    const zoom = zoomOfLevel(resolution * cols, [origin?.x, origin?.y]);
    return zoom === undefined || level < (minLOD ?? 0) || level > (maxLOD ?? Infinity) ? [] : [[zoom, String(level)]];
  });
  return Object.fromEntries(levels);
}

function jsonIn(text: string): Loose {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
