import type { Element } from "domhandler";
import type { TileService } from "../model/town/imagery.ts";
import { all, bestFormat, boundsFrom, type OfferedLayer, text, texts, WEB_MERCATOR } from "./capabilities.ts";
import { zoomOfLevel } from "./grid.ts";
import { ogcRequest, respell, withKeyOf } from "./tile-url.ts";

/** The standard's size of a pixel, by which a scale is given. */
const PIXEL_METRES = 0.00028;

/** The layers of a WMTS, each with the way to its tiles if it has the usual Web Mercator grid. */
export function wmtsLayers(root: Element, url: string): OfferedLayer[] {
  const grids = new Map(all(root, "Contents/TileMatrixSet").map((set) => [text(set, "Identifier"), levelsOf(set)]));
  const attribution = text(root, "ServiceProvider/ProviderName") || text(root, "ServiceIdentification/Title");
  return all(root, "Contents/Layer").map((layer) => {
    const name = text(layer, "Identifier");
    const services = all(layer, "TileMatrixSetLink").flatMap((link): TileService[] => {
      const grid = text(link, "TileMatrixSet");
      const levels = limited(grids.get(grid) ?? {}, texts(link, "TileMatrixSetLimits/TileMatrixLimits/TileMatrix"));
      const zooms = Object.keys(levels).map(Number);
      if (zooms.length === 0) return [];
      const corners = ["Lower", "Upper"].flatMap((corner) =>
        text(layer, `WGS84BoundingBox/${corner}Corner`).split(/\s+/),
      );
      const common = { levels, layer: name, maxZoom: Math.max(...zooms), bounds: boundsFrom(corners) };
      return templatesOf(layer, grid, url, tileAddress(root)).map((template) => ({
        kind: "wmts",
        template,
        ...common,
      }));
    });
    const [service, ...others] = services.sort((a, b) => b.maxZoom - a.maxZoom);
    const fallbacks = others.filter(({ levels }) => levels === service?.levels);
    return { name, title: text(layer, "Title") || name, attribution, service, fallbacks };
  });
}

/** The name of each matrix that is a zoom of the usual grid. A matrix's name says nothing of its zoom. */
function levelsOf(set: Element): Record<number, string> {
  if (!WEB_MERCATOR.test(text(set, "SupportedCRS"))) return {};
  const levels = all(set, "TileMatrix").flatMap((matrix) => {
    const tileMetres = Number(text(matrix, "ScaleDenominator")) * PIXEL_METRES * Number(text(matrix, "TileWidth"));
    const zoom = zoomOfLevel(tileMetres, text(matrix, "TopLeftCorner").split(/\s+/).map(Number));
    return zoom === undefined ? [] : [[zoom, text(matrix, "Identifier")]];
  });
  return Object.fromEntries(levels);
}

/** A layer that lists its limits has only the matrices that they name. */
function limited(levels: Record<number, string>, named: string[]): Record<number, string> {
  const kept = Object.entries(levels).filter(([, matrix]) => named.includes(matrix));
  return kept.length ? Object.fromEntries(kept) : levels;
}

/** Where the service says that tiles are asked for by parameters. */
function tileAddress(root: Element): string | undefined {
  const operation = all(root, "OperationsMetadata/Operation").find(({ attribs }) => attribs.name === "GetTile");
  const get = all(operation, "DCP/HTTP/Get").find((one) => {
    const encodings = texts(one, "Constraint/AllowedValues/Value");
    return encodings.length === 0 || encodings.includes("KVP");
  });
  return Object.entries(get?.attribs ?? {}).find(([name]) => /(^|:)href$/.test(name))?.[1];
}

/** Another site is sent the address's key only if it gives no picture without, and never by a step down to http. */
function keyed(template: string, url: string): string[] {
  if (!URL.canParse(template)) return [];
  const [tiles, own] = [new URL(template), new URL(url)];
  if (tiles.origin === own.origin) return [withKeyOf(url, template)];
  return own.protocol === "https:" && tiles.protocol !== "https:" ? [template] : [template, withKeyOf(url, template)];
}

/** The ways to a layer's tiles, the likeliest first. An address that a service states may be an inner name. */
function templatesOf(layer: Element, grid: string, url: string, stated = ""): string[] {
  const styles = all(layer, "Style");
  const chosen: Record<string, string> = {
    layer: text(layer, "Identifier"),
    style: text(styles.find(({ attribs }) => attribs.isDefault === "true") ?? styles[0], "Identifier"),
    tilematrixset: grid,
  };
  for (const dimension of all(layer, "Dimension"))
    chosen[text(dimension, "Identifier").toLowerCase()] = text(dimension, "Default") || text(dimension, "Value");
  const resources = all(layer, "ResourceURL")
    .map(({ attribs }) => attribs)
    .filter(({ resourceType }) => resourceType === "tile");
  const best = bestFormat(resources.map(({ format = "" }) => format));
  const rest = resources.find(({ format }) => format === best)?.template;
  const fill = (whole: string, name: string): string => chosen[name.toLowerCase()] ?? whole;
  const byPath = rest ? keyed(respell(rest.replace(/\{(\w+)\}/g, fill)), url) : [];
  const tile = {
    format: bestFormat(texts(layer, "Format")) ?? "image/png",
    tilematrix: "{z}",
    tilerow: "{y}",
    tilecol: "{x}",
  };
  const parameters = Object.entries({ service: "WMTS", request: "GetTile", version: "1.0.0", ...chosen, ...tile });
  const asked = Object.fromEntries(parameters.map(([name, value]) => [name.toUpperCase(), value]));
  const byParameters = URL.canParse(stated) ? keyed(ogcRequest(stated, asked), url) : [];
  return [...new Set([...byPath, ...byParameters, ogcRequest(url, asked)])];
}
