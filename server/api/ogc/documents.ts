import { VERSION } from "../../lib/version.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { type ColumnType, columnsOf, type LayerColumn } from "../../model/layer/layer-columns.ts";
import { formsGiven } from "../../model/layer/layer-shapes.ts";
import { type Form, GEOMETRY_CHOICES } from "../../model/layer/shape.ts";
import { summarise } from "../routes/layers.ts";

export interface Link {
  rel: string;
  type: string;
  href: string;
}

export const TYPES = {
  json: "application/json",
  geojson: "application/geo+json",
  schema: "application/schema+json",
  openapi: "application/vnd.oai.openapi+json;version=3.0",
};
export const PAGE_LIMITS = { default: 1000, maximum: 10_000 };
export const CRS84 = "http://www.opengis.net/def/crs/OGC/1.3/CRS84";
export const CONFORMS_TO = [
  ...["core", "oas30", "geojson"].map((name) => `http://www.opengis.net/spec/ogcapi-features-1/1.0/conf/${name}`),
  ...["schemas", "returnables-and-receivables", "queryables"].map(
    (name) => `http://www.opengis.net/spec/ogcapi-features-5/1.0/conf/${name}`,
  ),
];
/** A column of one of these names cannot also be a parameter. */
export const STANDARD_PARAMETERS = ["limit", "offset", "bbox", "datetime", "f", "asOf", "cursor", "geometry"];

const OGC_RELATION = "http://www.opengis.net/def/rel/ogc/1.0";
const GEOMETRY_TYPES: Record<Form, string[]> = {
  point: ["Point"],
  line: ["LineString", "MultiLineString"],
  polygon: ["Polygon", "MultiPolygon"],
};
const JSON_TYPES: Record<ColumnType, object> = {
  text: { type: "string" },
  number: { type: "number" },
  date: { type: "string", format: "date" },
  datetime: { type: "string", format: "date-time" },
  timestamp: { type: "string", format: "date-time" },
};

/** Every link is absolute: QGIS and GDAL do not follow a relative one, and say nothing. */
export function landingPage(root: string): object {
  const links: Link[] = [
    { rel: "self", type: TYPES.json, href: root },
    { rel: "service-desc", type: TYPES.openapi, href: `${root}/api` },
    { rel: "conformance", type: TYPES.json, href: `${root}/conformance` },
    { rel: "data", type: TYPES.json, href: `${root}/collections` },
  ];
  return { title: "geoglean", description: "Listings from the web, as geocoded layers", links };
}

export function collectionUrl(root: string, layer: Layer): string {
  return `${root}/collections/${encodeURIComponent(layer.name)}`;
}

export function describeCollection(root: string, layer: Layer): object {
  const { name, bounds, features } = summarise(layer);
  const url = collectionUrl(root, layer);
  const links: Link[] = [
    { rel: "self", type: TYPES.json, href: url },
    { rel: "items", type: TYPES.geojson, href: `${url}/items` },
    { rel: `${OGC_RELATION}/schema`, type: TYPES.schema, href: `${url}/schema` },
    { rel: `${OGC_RELATION}/queryables`, type: TYPES.schema, href: `${url}/queryables` },
    { rel: "describedby", type: TYPES.schema, href: `${url}/feature-schema` },
    { rel: "enclosure", type: TYPES.geojson, href: `${url}/whole.geojson` },
  ];
  const extent = bounds ? { spatial: { bbox: [bounds], crs: CRS84 } } : undefined;
  return { id: name, title: name, itemType: "feature", itemCount: features, crs: [CRS84], extent, links };
}

/** The columns side by side with the geometry, as Part 5 has it. */
export function columnSchema(url: string, layer: Layer, columns: LayerColumn[]): object {
  const geometry = { format: geometryOf(layer).format, "x-ogc-role": "primary-geometry" };
  const name = columns.some(({ key }) => key === "geometry") ? "pin_geometry" : "geometry";
  return { ...schemaHead(url, layer), properties: { [name]: geometry, ...propertiesOf(columns) } };
}

/** The shape of a whole GeoJSON feature, which is what GDAL reads. */
export function featureSchema(url: string, layer: Layer): object {
  const properties = {
    type: { type: "string", enum: ["Feature"] },
    id: { type: "string" },
    geometry: {
      oneOf: [
        { type: "null" },
        ...geometryOf(layer).types.map((type) => ({ $ref: `https://geojson.org/schema/${type}.json` })),
      ],
    },
    properties: { type: "object", properties: propertiesOf(columnsOf(layer)) },
  };
  return { ...schemaHead(url, layer), required: ["type", "geometry", "properties"], properties };
}

/** The columns that can be given as parameters. */
export function queryablesOf(layer: Layer): LayerColumn[] {
  return columnsOf(layer).filter(({ key }) => !STANDARD_PARAMETERS.includes(key));
}

/** OpenAPI 3.0, with a path for each layer: clients learn from it the size of a page and what they may filter by. */
export function describeService(root: string, layers: Layer[]): object {
  const query = (name: string, schema: object): object => ({
    name,
    in: "query",
    style: "form",
    explode: false,
    schema,
  });
  const get = (summary: string, type: string, parameters: object[] = []): object => ({
    get: { summary, parameters, responses: { 200: { description: summary, content: { [type]: {} } } } },
  });
  const parameters = {
    limit: query("limit", { type: "integer", minimum: 1, ...PAGE_LIMITS }),
    offset: query("offset", { type: "integer", minimum: 0, default: 0 }),
    bbox: query("bbox", { type: "array", minItems: 4, maxItems: 6, items: { type: "number" } }),
    datetime: query("datetime", { type: "string" }),
    asOf: query("asOf", { type: "string" }),
    cursor: query("cursor", { type: "string" }),
    geometry: query("geometry", { type: "string", enum: GEOMETRY_CHOICES }),
  };
  const featureId = { name: "featureId", in: "path", required: true, schema: { type: "string" } };
  const paths = layers.flatMap((layer) => {
    const path = collectionUrl("", layer);
    const filters = queryablesOf(layer).map(({ key, type }) => query(key, JSON_TYPES[type]));
    return [
      [path, get(`The layer ${layer.name}`, TYPES.json)],
      [`${path}/items`, get("Its features", TYPES.geojson, [...Object.values(parameters), ...filters])],
      [`${path}/items/{featureId}`, get("One feature", TYPES.geojson, [featureId])],
    ];
  });
  return {
    openapi: "3.0.3",
    info: { title: "geoglean", version: VERSION },
    servers: [{ url: root }],
    paths: {
      "/": get("The landing page", TYPES.json),
      "/conformance": get("The standards that are met", TYPES.json),
      "/collections": get("The layers", TYPES.json),
      ...Object.fromEntries(paths),
    },
    components: { parameters },
  };
}

function geometryOf(layer: Layer): { format: string; types: string[] } {
  const forms = formsGiven(layer);
  const types = forms.flatMap((form) => GEOMETRY_TYPES[form]);
  return { format: `geometry-${forms.length > 1 ? "any" : types.join("-or-").toLowerCase()}`, types };
}

function schemaHead(url: string, layer: Layer): object {
  return { $schema: "https://json-schema.org/draft/2020-12/schema", $id: url, title: layer.name, type: "object" };
}

function propertiesOf(columns: LayerColumn[]): object {
  return Object.fromEntries(
    columns.map(({ key, type }, index) => [key, { ...JSON_TYPES[type], "x-ogc-propertySeq": index + 1 }]),
  );
}
