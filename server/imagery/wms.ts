import type { Element } from "domhandler";
import type { Bounds } from "../model/layer/bounds.ts";
import { all, bestFormat, boundsFrom, type OfferedLayer, text, texts, WEB_MERCATOR } from "./capabilities.ts";
import { ogcRequest } from "./tile-url.ts";

/** A WMS draws at any scale. This is as close as the map goes. */
const WMS_MAX_ZOOM = 21;

interface Inherited {
  systems: string[];
  attribution: string;
  bounds?: Bounds;
}

/** The named layers of a WMS 1.1 or 1.3. They are asked for at `url`: the one that it states is often an inner name. */
export function wmsLayers(root: Element, url: string): OfferedLayer[] {
  const version = root.attribs.version ?? "1.3.0";
  const format = bestFormat(texts(root, "Capability/Request/GetMap/Format")) ?? "image/png";

  function within(layer: Element, above: Inherited): OfferedLayer[] {
    const own: Inherited = {
      systems: [
        ...above.systems,
        ...[...texts(layer, "CRS"), ...texts(layer, "SRS")].flatMap((codes) => codes.split(/\s+/)),
      ],
      attribution: text(layer, "Attribution/Title") || above.attribution,
      bounds: boundsOf(layer) ?? above.bounds,
    };
    const below = all(layer, "Layer").flatMap((child) => within(child, own));
    const name = text(layer, "Name");
    if (!name) return below;
    const area = areaParameters(own.systems, version);
    const request = { SERVICE: "WMS", REQUEST: "GetMap", VERSION: version, LAYERS: name, STYLES: "", FORMAT: format };
    const picture = { WIDTH: "256", HEIGHT: "256", TRANSPARENT: /png/i.test(format) ? "TRUE" : "FALSE" };
    const template = ogcRequest(url, { ...request, ...picture, ...area });
    const service = area && { kind: "wms" as const, template, layer: name, maxZoom: WMS_MAX_ZOOM, bounds: own.bounds };
    return [{ name, title: text(layer, "Title") || name, attribution: own.attribution, service }, ...below];
  }

  const attribution =
    text(root, "Service/ContactInformation/ContactPersonPrimary/ContactOrganization") || text(root, "Service/Title");
  return all(root, "Capability/Layer").flatMap((layer) => within(layer, { systems: [], attribution }));
}

/** At a town's zooms, a tile drawn in degrees is within a pixel of one drawn in Web Mercator. */
function areaParameters(systems: string[], version: string): Record<string, string> | undefined {
  const isOld = version < "1.3";
  const choices: [RegExp, string][] = [
    [WEB_MERCATOR, "{metres}"],
    [/^CRS:84$/i, "{lonlat}"],
    // Since 1.3, this system has its latitude first.
    [/^EPSG:4326$/i, isOld ? "{lonlat}" : "{latlon}"],
  ];
  for (const [code, box] of choices) {
    const system = systems.find((offered) => code.test(offered));
    if (system) return { [isOld ? "SRS" : "CRS"]: system, BBOX: box };
  }
  return undefined;
}

function boundsOf(layer: Element): Bounds | undefined {
  const old = all(layer, "LatLonBoundingBox")[0]?.attribs;
  if (old) return boundsFrom([old.minx, old.miny, old.maxx, old.maxy]);
  const edges = ["westBoundLongitude", "southBoundLatitude", "eastBoundLongitude", "northBoundLatitude"];
  return boundsFrom(edges.map((edge) => text(layer, `EX_GeographicBoundingBox/${edge}`)));
}
