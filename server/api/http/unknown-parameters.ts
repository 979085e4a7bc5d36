import type { Request } from "express";
import { openLayer, type Viewer } from "../../app/layers/open-layer.ts";
import { selectionParams } from "../../app/layers/query/selection.ts";
import { UsageError } from "../../model/errors.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";

/** What browsers and tile clients add to get past a cache. A bare number is one too. */
const PAST_A_CACHE =
  /^(_+(t|ts|dc)?|v|t|ts|r|rev|revision|version|timestamp|rand(om)?|cb|(no_?)?cache(_?bust(er)?)?|fresh|[\d.]+)$/i;
/** ArcGIS adds `f` to any address that it is given. */
const JSON_FORMAT = /^(p?json|geojson)$/i;
/** GDAL, and so QGIS, sends the query of the address that it was given with every request. */
const OF_OGC_CLIENTS = [
  "f",
  "lang",
  "limit",
  "offset",
  "datetime",
  "crs",
  "bbox-crs",
  ...Object.keys(selectionParams.shape),
];

/** A layer's route that passed over a parameter would answer another question than the one asked, in silence. */
export async function refuseUnknownParameters(
  viewer: Viewer,
  path: string,
  taken: string[],
  request: Request,
): Promise<void> {
  // A page of OGC items reads its own query, by the standard's rules.
  if (!path.includes("{layer}") || path.endsWith("/items")) return;
  const known = taken.filter((name) => !path.includes(`{${name}}`));
  const isHarmless = (name: string): boolean =>
    PAST_A_CACHE.test(name) || (name === "f" && JSON_FORMAT.test(String(request.query.f)));
  let unknown = Object.keys(request.query).filter((name) => !known.includes(name) && !isHarmless(name));
  if (unknown.length && path.startsWith("/ogc/")) {
    const columns = columnsOf(await openLayer(viewer, String(request.params.layer))).map(({ key }) => key);
    unknown = unknown.filter((name) => !OF_OGC_CLIENTS.includes(name) && !columns.includes(name));
  }
  if (!unknown.length) return;
  const changes = unknown.includes("since")
    ? ` For what has changed, ask for /layers/${request.params.layer}/changes.csv?since=DATE.`
    : "";
  throw new UsageError(
    `There is no parameter "${unknown[0]}" here. This address takes${known.length ? `: ${known.join(", ")}` : " none"}.${changes}`,
  );
}
