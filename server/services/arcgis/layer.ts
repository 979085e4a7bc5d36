import type { RawFeature } from "../../formats/read/feature-set.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import {
  type Answer,
  type Lead,
  type Loose,
  oneOf,
  paramOf,
  type Query,
  type Rows,
  type Service,
  type Table,
  withParams,
} from "../service.ts";
import { sqlWhere } from "../sql-where.ts";
import { crsOf, geometryOf } from "./geometry.ts";
import { type Schema, schemaOf, valuesOf } from "./schema.ts";

interface Layer extends Table, Schema {
  pageSize: number;
  canPage: boolean;
  /** Those of a query that was pasted which choose its rows. */
  filters: Record<string, string>;
}

const PATH = /^(.*\/(?:Feature|Map)Server)(?:\/(\d+))?(?:\/query)?\/?$/i;
const FILTERS = ["where", "time", "geometry", "geometryType", "inSR", "spatialRel", "distance", "units"];
const MAX_PAGE_SIZE = 2000;
/** IIS, which many of these servers stand behind, refuses a query string of over 2,048 characters. */
const MAX_IDS_LENGTH = 1200;
const NEEDS_TOKEN = [498, 499];

/** A layer or table of an ArcGIS FeatureServer or MapServer. */
export const ARCGIS: Service<Layer> = {
  name: "ArcGIS",
  fromLink(link): Lead<Layer> | undefined {
    const [, service, layer] = PATH.exec(link.pathname) ?? [];
    return service ? { url: `${link.origin}${service}${layer ? `/${layer}` : ""}?f=json` } : undefined;
  },
  fromReply(answer): Lead<Layer> | undefined {
    refuseError(answer);
    const { json, url } = answer;
    const service = PATH.exec(url.pathname)?.[1];
    if (!service || !json || json.features) return undefined;
    if (json.fields?.length) return { table: layerOf(answer) };
    const layers: Loose[] = [json.layers ?? json.subLayers ?? [], json.tables ?? []].flat();
    const withRows = layers.filter(({ type = "", subLayerIds }) => !subLayerIds?.length && !/Group|Raster/.test(type));
    return oneOf(withRows.map(({ id, name }) => ({ title: String(name), data: `${url.origin}${service}/${id}` })));
  },
  rowsIn(answer, layer): Rows<Layer> | undefined {
    refuseError(answer);
    const { json } = answer;
    if (layer && json && "objectIds" in json) return byIds(layer, json.objectIds ?? []);
    if (!Array.isArray(json?.features) || json.type || !(layer ?? json.fields ?? json.features[0]?.attributes))
      return undefined;
    const schema = layer ?? schemaOf(json);
    const features = json.features.map(
      ({ attributes = {}, geometry }: Loose): RawFeature => ({
        properties: valuesOf(attributes, schema),
        geometry: geometryOf(geometry),
      }),
    );
    const { objectId, globalId, columns } = schema;
    const id = globalId ?? objectId;
    return {
      set: {
        features,
        columns: columns.length ? columns.map(({ name }) => name) : undefined,
        crs: crsOf(json.spatialReference),
      },
      marks: objectId ? features.map(({ properties }: RawFeature) => String(properties?.[objectId])) : undefined,
      key: id ? [id] : undefined,
      hasMore: Boolean(json.exceededTransferLimit),
      next: layer?.canPage ? undefined : false,
    };
  },
  pageUrl(layer, query): string {
    const { canPage, objectId, pageSize } = layer;
    if (!canPage) return queryUrl(layer, query, { returnIdsOnly: "true" });
    return queryUrl(layer, query, {
      ...WHOLE,
      orderByFields: objectId,
      resultOffset: query.offset,
      resultRecordCount: pageSize,
    });
  },
  countUrl: (layer, query) => queryUrl(layer, query, { returnCountOnly: "true" }),
  countIn(answer): unknown {
    refuseError(answer, true);
    return answer.json?.count;
  },
};

const WHOLE = { outFields: "*", returnGeometry: "true", outSR: 4326 };

function layerOf({ json, url, link }: Answer): Layer {
  const given = FILTERS.flatMap((name) => (paramOf(link, name) ? [[name, paramOf(link, name)]] : []));
  const filters = Object.fromEntries(given);
  return {
    url: `${url.origin}${url.pathname.replace(/\/$/, "")}/query`,
    title: json.name,
    ...schemaOf(json),
    pageSize: Math.min(json.maxRecordCount || 1000, MAX_PAGE_SIZE),
    canPage: Boolean(json.advancedQueryCapabilities?.supportsPagination ?? json.supportsPagination),
    canClip: Boolean(json.geometryType) && !filters.geometry,
    canFilter: true,
    filters,
  };
}

function queryUrl(
  layer: Layer,
  { box, conditions }: Query,
  params: Record<string, string | number | undefined>,
): string {
  const where = sqlWhere([layer.filters.where], conditions, layer.columns, (day) => `DATE '${day}'`) ?? "1=1";
  const within = box && {
    geometry: String(box),
    geometryType: "esriGeometryEnvelope",
    inSR: 4326,
    spatialRel: "esriSpatialRelIntersects",
  };
  return withParams(layer.url, { ...layer.filters, where, ...within, ...params, f: "json" });
}

/** A server that cannot page still lists every id. */
function byIds(layer: Layer, ids: number[]): Rows<Layer> {
  const sorted = ids.toSorted((a, b) => a - b);
  const size = Math.min(layer.pageSize, Math.floor(MAX_IDS_LENGTH / `${sorted.at(-1)}%2C`.length));
  const parts = Array.from({ length: Math.ceil(ids.length / size) }, (_, n) => ({
    url: withParams(layer.url, { objectIds: String(sorted.slice(n * size, (n + 1) * size)), ...WHOLE, f: "json" }),
    table: layer,
  }));
  return { set: { features: [] }, total: ids.length, next: false, parts };
}

/** ArcGIS sends its errors with the status 200. With `unlessUnknown`, one that may only mean an old server passes. */
function refuseError({ json, url }: Answer, unlessUnknown = false): void {
  const { code, message, details } = json?.error ?? {};
  if (typeof code !== "number" || (unlessUnknown && code === 400)) return;
  const said = [...new Set([message, details ?? []].flat().filter(Boolean))].join(" ");
  const advice = NEEDS_TOKEN.includes(code)
    ? ' It needs a token: add "token" under the source\'s "query", or "?token=…" to the link.'
    : "";
  const where = url.protocol === "file:" ? "The service" : `${url.origin}${url.pathname}`;
  throw new FetchError(`${where} answered with error ${code}: ${said}${advice}`, {
    passing: code === 429 || code >= 500,
  });
}
