import type { TileAddress } from "../formats/tiles/vector-tile.ts";
import { UsageError } from "../model/errors.ts";
import type { TileService } from "../model/town/imagery.ts";
import { inDegrees, tileMetres } from "./grid.ts";

/** How Leaflet, ArcGIS and WMTS documents spell the parts of a template. */
const SPELLINGS: [RegExp, string][] = [
  [/\$?\{(z|zoom|level|tilematrix)\}/gi, "{z}"],
  [/\$?\{(x|col|column|tilecol)\}/gi, "{x}"],
  [/\$?\{(y|row|tilerow)\}/gi, "{y}"],
  [/\{-y\}/gi, "{-y}"],
  [/\{s\}/gi, "a"],
  [/\{r\}/gi, ""],
];

/** Where a service has a tile. Nothing at a zoom that it lacks. */
export function tileUrl({ template, levels }: TileService, tile: TileAddress): string | undefined {
  const level = levels ? levels[tile.z] : tile.z;
  if (level === undefined) return undefined;
  const [west, south, east, north] = inDegrees(tileMetres(tile));
  const values: Record<string, unknown> = {
    z: encodeURIComponent(level).replaceAll("%3A", ":"),
    x: tile.x,
    y: tile.y,
    "-y": 2 ** tile.z - 1 - tile.y,
    metres: tileMetres(tile),
    lonlat: [west, south, east, north],
    latlon: [south, west, north, east],
  };
  return template.replace(/\{([\w-]+)\}/g, (whole, name) => String(Object.hasOwn(values, name) ? values[name] : whole));
}

/** A pasted address as an XYZ template, if it has placeholders at all. */
export function xyzTemplate(url: string): string | undefined {
  const pasted = url.replace(/%7B([\w-]+)%7D/gi, "{$1}");
  if (!pasted.includes("{")) return undefined;
  const template = respell(pasted);
  const unknown = /\{(?!(?:z|x|-?y)\})[^}]*\}?/.exec(template)?.[0];
  if (unknown)
    throw new UsageError(`The address has ${unknown} in it. Put its value there: only {z}, {x} and {y} are filled in.`);
  if (![/\{z\}/, /\{x\}/, /\{-?y\}/].every((part) => part.test(template)))
    throw new UsageError("An XYZ address needs all of {z}, {x} and {y} in it.");
  return template;
}

export function respell(template: string): string {
  return SPELLINGS.reduce((text, [spelling, usual]) => text.replace(spelling, usual), template);
}

const OGC_PARAMETER =
  /^(service|request|version|layers?|styles?|[cs]rs|bbox|width|height|format|transparent|tile(matrix(set)?|row|col))$/i;

/** An OGC request to a service. Whatever else its address holds, such as a key or a map's name, is kept. */
export function ogcRequest(address: string, parameters: Record<string, string>): string {
  const url = new URL(address);
  const query = String(new URLSearchParams([...ownParameters(url), ...Object.entries(parameters)]));
  return `${url.origin}${url.pathname}?${query.replace(/%7B(z|x|y|metres|lonlat|latlon)%7D/g, "{$1}")}`;
}

/** A template with the key, and any other parameter of its own, that an address has and it lacks. */
export function withKeyOf(address: string, template: string): string {
  const present = [...new URLSearchParams(template.split("?")[1]).keys()].map((name) => name.toLowerCase());
  const lacking = ownParameters(new URL(address)).filter(([name]) => !present.includes(name.toLowerCase()));
  if (lacking.length === 0) return template;
  return `${template}${template.includes("?") ? "&" : "?"}${new URLSearchParams(lacking)}`;
}

function ownParameters(url: URL): [string, string][] {
  return [...url.searchParams].filter(([name]) => !OGC_PARAMETER.test(name));
}
