import { leadingFeatures } from "../../app/layers/leading-features.ts";
import { readSelection, type SelectionParams, selectionParams } from "../../app/layers/query/selection.ts";
import { featureWriter } from "../../formats/layer/geojson.ts";
import { cellOf } from "../../formats/layer/values.ts";
import { validate } from "../../lib/validate.ts";
import { UsageError } from "../../model/errors.ts";
import type { Layer, LayerFeature } from "../../model/layer/layer.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import { featuresById } from "../../store/layers/features.ts";
import { indexOf } from "../../store/layers/layer-index.ts";
import type { ApiContext } from "../http/route.ts";
import { cursorFor, momentOfCursor } from "./cursor.ts";
import { collectionUrl, type Link, queryablesOf, STANDARD_PARAMETERS, TYPES } from "./documents.ts";

const FILTER_PARAMETERS = Object.keys(selectionParams.shape).filter((name) => name !== "layer" && name !== "asOf");

const CURSOR_JOINT = "~";

interface Paging {
  layer: string;
  limit: number;
  offset: number;
  asOf?: Date;
  merged?: boolean;
  cursor?: string;
}

/** One page of a collection, as GeoJSON text. `url` is the request's. */
export async function pageOfItems(context: ApiContext, root: string, url: URL, paging: Paging): Promise<string> {
  const { db } = context;
  const { offset, limit } = paging;
  const { layer: present } = await readSelection(context, { layer: paging.layer, merged: paging.merged });
  // After its runs, a cursor names the features that lead, which a new grant or set of areas would otherwise change.
  const [runs, ...led] = paging.cursor?.split(CURSOR_JOINT) ?? [];
  const begun = runs && !paging.asOf ? await momentOfCursor(context, present, runs) : undefined;
  const asOf = paging.asOf ?? begun;
  const { layer, filter } = await readSelection(context, { ...readQuery(present, url.searchParams), asOf });
  const isPast = asOf !== undefined && asOf < new Date();
  const index = await indexOf(db, layer);
  const passing = await index.rows(filter);
  const isWhole = passing.length === index.ids.length;
  const leaders = runs || !isWhole ? led : (await leadingFeatures(db, layer, filter.geometry)).ids;
  const rows = withFirst(
    passing,
    leaders.map((id) => index.rowOf(id)),
  );
  const cursor = isPast ? paging.cursor : [await cursorFor(db, layer), ...leaders].join(CURSOR_JOINT);
  const features = await featuresById(db, layer, index.idsOf(rows.subarray(offset, offset + limit)), filter.geometry);

  function pageAt(rel: string, start: number): Link {
    const other = new URL(url);
    if (!isPast) other.searchParams.delete("asOf");
    if (cursor) other.searchParams.set("cursor", cursor);
    other.searchParams.set("offset", String(start));
    return { rel, type: TYPES.geojson, href: other.href };
  }
  const links: Link[] = [
    { rel: "self", type: TYPES.geojson, href: url.href },
    { rel: "collection", type: TYPES.json, href: collectionUrl(root, layer) },
    ...(offset + limit < rows.length ? [pageAt("next", offset + limit)] : []),
    ...(offset ? [pageAt("prev", Math.max(offset - limit, 0))] : []),
  ];
  const counts = { numberMatched: rows.length, numberReturned: features.length };
  const head = JSON.stringify({ type: "FeatureCollection", ...counts, timeStamp: new Date(), links });
  return `${head.slice(0, -1)},"features":[\n${features.map(itemWriter(layer)).join(",\n")}\n]}`;
}

function withFirst(rows: Uint32Array, wanted: (number | undefined)[]): Uint32Array {
  if (!wanted.length) return rows;
  const first = new Set(wanted);
  const ordered = new Uint32Array(rows.length);
  const leading = rows.filter((row) => first.has(row));
  ordered.set(leading);
  ordered.set(
    rows.filter((row) => !first.has(row)),
    leading.length,
  );
  return ordered;
}

/** The schema says that a record's fields are text, so lists are joined. */
export function itemWriter(layer: Layer): (feature: LayerFeature) => string {
  return featureWriter(layer, columnsOf(layer), cellOf);
}

/** Turns the standard's parameters into the layer filter's, which may be given too. A column's name comes first. */
function readQuery(layer: Layer, query: URLSearchParams): SelectionParams {
  const keys = queryablesOf(layer).map((column) => column.key);
  const given: Record<string, string | string[]> = { layer: layer.name };
  const where: string[] = [];
  for (const name of new Set(query.keys())) {
    const values = query.getAll(name);
    if (keys.includes(name)) where.push(...values.map((value) => `${name}=${value}`));
    else if (name === "where") where.push(...values);
    else if (name === "datetime") where.push(...values.flatMap(seenDuring));
    else if (name === "bbox") given.bbox = flatBox(values.join());
    else if (FILTER_PARAMETERS.includes(name)) given[name] = values.length > 1 ? values : values.join();
    else if (!STANDARD_PARAMETERS.includes(name)) {
      const known = new Set([...STANDARD_PARAMETERS, ...FILTER_PARAMETERS, ...keys]);
      throw new UsageError(`There is no parameter "${name}". The parameters are: ${[...known].join(", ")}.`);
    }
  }
  return validate(selectionParams, { ...given, where }, "The request");
}

/** A feature's time runs from when it was first seen to when it was last seen. */
function seenDuring(datetime: string): string[] {
  // A plus sign that was not escaped arrives as a space.
  const ends = datetime.replaceAll(" ", "+").split("/");
  const [start, end] = [ends[0], ends.at(-1)].map((time) => (time === ".." ? "" : time));
  if (ends.length > 2 || !(start || end) || ![start, end].every((time) => !time || /^\d{4}-\d\d-\d\d/.test(time))) {
    throw new UsageError('"datetime" must be a time such as 2026-03-31T09:00:00Z, or two with a slash; ".." is open.');
  }
  return [...(start ? [`src_last_seen>=${start}`] : []), ...(end ? [`src_first_seen<=${end}`] : [])];
}

/** Drops heights, and takes in a box that a GIS has drawn wider than the world. */
function flatBox(bbox: string): string {
  const edges = bbox.split(",").map((edge) => (edge.trim() ? Number(edge) : Number.NaN));
  const flat = edges.length === 6 ? edges.filter((_, index) => index % 3 < 2) : edges;
  return flat.map((edge, index) => Math.sign(edge) * Math.min(Math.abs(edge), index % 2 ? 90 : 180)).join();
}
