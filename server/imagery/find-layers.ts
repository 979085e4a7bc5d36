import { UsageError } from "../model/errors.ts";
import { isAmong } from "../model/town/town.ts";
import { parseXml } from "../page/dom.ts";
import { arcgisLayer } from "./arcgis.ts";
import { localName, type OfferedLayer } from "./capabilities.ts";
import { ogcRequest, xyzTemplate } from "./tile-url.ts";
import { wmsLayers } from "./wms.ts";
import { wmtsLayers } from "./wmts.ts";

/** An XYZ service does not state its last level. One that ends sooner is stretched. */
const XYZ_MAX_ZOOM = 20;
const NAMES_IN_MESSAGE = 20;

/** What a pasted address offers. An XYZ template is one layer with no name, and needs no request. */
export async function findLayers(url: string, read: (url: string) => Promise<string>): Promise<OfferedLayer[]> {
  const template = xyzTemplate(url);
  if (template)
    return [{ name: "", title: "", attribution: "", service: { kind: "xyz", template, maxZoom: XYZ_MAX_ZOOM } }];
  const arcgis = await arcgisLayer(url, read);
  if (arcgis) return [arcgis];
  const services = /wmts/i.test(url) ? ["WMTS", "WMS"] : ["WMS", "WMTS"];
  const requests = services.map((SERVICE) => ogcRequest(url, { SERVICE, REQUEST: "GetCapabilities" }));
  for (const request of /\.xml(\?|$)/i.test(url) ? [url, ...requests] : requests) {
    const root = parseXml(await read(request), "The service's answer");
    const kind = root && localName(root);
    if (root && kind === "Capabilities") return wmtsLayers(root, url);
    if (root && (kind === "WMS_Capabilities" || kind === "WMT_MS_Capabilities")) return wmsLayers(root, url);
  }
  throw new UsageError(
    `${new URL(url).host} does not answer there as a WMS or a WMTS. Give the address of the service's capabilities, one that ends in MapServer or ImageServer, or an XYZ address with {z}, {x} and {y} in it.`,
  );
}

/** The layer of that name or title, or else the one that the address names, or else the only one. */
export function chooseLayer(layers: OfferedLayer[], url: string, given?: string): Required<OfferedLayer> {
  const wanted = ["xyz", "arcgis"].includes(layers[0]?.service?.kind ?? "") ? undefined : (given ?? layerNamedIn(url));
  const layer = wanted
    ? (layers.find(({ name }) => name === wanted) ?? layers.find(({ name, title }) => isAmong(wanted, [name, title])))
    : layers.length === 1 && layers[0];
  if (!layer) {
    const names = layers.slice(0, NAMES_IN_MESSAGE).map(({ name }) => name);
    const offered = `Choose one of: ${names.join(", ")}${layers.length > names.length ? "…" : "."}`;
    const fault = wanted ? `no layer "${wanted}"` : `${layers.length} layers`;
    throw new UsageError(`The service has ${fault}. ${layers.length ? offered : "Check its address."}`);
  }
  if (layer.service) return { fallbacks: [], ...layer, service: layer.service };
  throw new UsageError(
    `The layer "${layer.name}" is not offered in Web Mercator (EPSG:3857). If the service is also a WMS that has EPSG:4326, add that.`,
  );
}

export function layerNamedIn(url: string): string | undefined {
  return [...new URL(url).searchParams].find(([name]) => /^layers?$/i.test(name))?.[1];
}
