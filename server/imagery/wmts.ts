import type { Element } from "domhandler";
import type { TileService } from "../model/town/imagery.ts";
import { all, bestFormat, boundsFrom, type OfferedLayer, text, texts, WEB_MERCATOR } from "./capabilities.ts";
import { MAX_IMAGERY_ZOOM, WORLD_METRES } from "./grid.ts";
import { ogcRequest, respell } from "./tile-url.ts";

/** The standard's size of a pixel, by which a scale is given. */
const PIXEL_METRES = 0.00028;
// Services round their scales and corners.
const MAX_ZOOM_ERROR = 0.001;
const MAX_CORNER_ERROR_METRES = 1;

/** The layers of a WMTS, each with the way to its tiles if it has the usual Web Mercator grid. */
export function wmtsLayers(root: Element, url: string): OfferedLayer[] {
  const grids = new Map(all(root, "Contents/TileMatrixSet").map((set) => [text(set, "Identifier"), levelsOf(set)]));
  const attribution = text(root, "ServiceProvider/ProviderName") || text(root, "ServiceIdentification/Title");
  return all(root, "Contents/Layer").map((layer) => {
    const name = text(layer, "Identifier");
    const services = texts(layer, "TileMatrixSetLink/TileMatrixSet").flatMap((grid): TileService[] => {
      const levels = grids.get(grid) ?? {};
      const zooms = Object.keys(levels).map(Number);
      if (zooms.length === 0) return [];
      const corners = ["Lower", "Upper"].flatMap((corner) =>
        text(layer, `WGS84BoundingBox/${corner}Corner`).split(/\s+/),
      );
      const template = templateOf(layer, grid, url);
      return [
        { kind: "wmts", template, levels, layer: name, maxZoom: Math.max(...zooms), bounds: boundsFrom(corners) },
      ];
    });
    const [service] = services.sort((a, b) => b.maxZoom - a.maxZoom);
    return { name, title: text(layer, "Title") || name, attribution, service };
  });
}

/** The name of each matrix that is a zoom of the usual grid. A matrix's name says nothing of its zoom. */
function levelsOf(set: Element): Record<number, string> {
  if (!WEB_MERCATOR.test(text(set, "SupportedCRS"))) return {};
  const levels = all(set, "TileMatrix").flatMap((matrix) => {
    const tileMetres = Number(text(matrix, "ScaleDenominator")) * PIXEL_METRES * Number(text(matrix, "TileWidth"));
    const exact = Math.log2(WORLD_METRES / tileMetres);
    const zoom = Math.abs(Math.round(exact));
    const corner = text(matrix, "TopLeftCorner").split(/\s+/);
    const isAtCorner = corner.every(
      (edge) => Math.abs(Math.abs(Number(edge)) - WORLD_METRES / 2) < MAX_CORNER_ERROR_METRES,
    );
    const fits = isAtCorner && Math.abs(exact - zoom) < MAX_ZOOM_ERROR && zoom <= MAX_IMAGERY_ZOOM;
    return fits ? [[zoom, text(matrix, "Identifier")]] : [];
  });
  return Object.fromEntries(levels);
}

function templateOf(layer: Element, grid: string, url: string): string {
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
  if (rest) {
    const fill = (whole: string, name: string): string => chosen[name.toLowerCase()] ?? whole;
    return respell(rest.replace(/\{(\w+)\}/g, fill));
  }
  const tile = {
    format: bestFormat(texts(layer, "Format")) ?? "image/png",
    tilematrix: "{z}",
    tilerow: "{y}",
    tilecol: "{x}",
  };
  const parameters = Object.entries({ service: "WMTS", request: "GetTile", version: "1.0.0", ...chosen, ...tile });
  return ogcRequest(url, Object.fromEntries(parameters.map(([name, value]) => [name.toUpperCase(), value])));
}
