// Stand-ins for data services, written from each one's documentation. Each serves `table.rows` as they are when asked.
import { doorAt, escapeHtml } from "./northby.ts";

export const PAGE_SIZE = 7;
const ITEM = "0123456789abcdef0123456789abcdef";

/** Permits at doors of Mill Rd. */
export function permits(count, from = 1) {
  return Array.from({ length: count }, (_, at) => {
    const id = from + at;
    const number = ((id - 1) % 200) + 1;
    const kind = id % 2 ? "Roof" : "Deck";
    return {
      id,
      name: `Permit ${id}`,
      address: `${number} Mill Rd`,
      kind,
      issued: "2026-01-01",
      point: doorAt(number, 0),
    };
  });
}

/** The same doors with no names, as a town's address points have. */
export const addressPoints = (count) => permits(count).map((row) => ({ ...row, name: null }));

const number = (url, name, fallback = 0) => Number(url.searchParams.get(name) ?? fallback);
const slice = (rows, offset, limit, size = PAGE_SIZE) => rows.slice(offset, offset + Math.min(limit, size));
const inBox = (rows, [west, south, east, north]) =>
  rows.filter(({ point: [x, y] = [] }) => x >= west && x <= east && y >= south && y <= north);
const xml = (body) => ({ headers: { "content-type": "application/xml" }, body });
const toMercator = ([lon, lat]) => ({
  x: (lon * Math.PI * 6378137) / 180,
  y: Math.log(Math.tan(Math.PI / 4 + (lat * Math.PI) / 360)) * 6378137,
});

export function arcgis(table, { canPage = true, pageSize = PAGE_SIZE, token = undefined, isMercator = false } = {}) {
  const kinds = { type: "codedValue", codedValues: ["Roof", "Deck"].map((name) => ({ code: name[0], name })) };
  const fields = [
    { name: "OBJECTID", type: "esriFieldTypeOID" },
    ...["name", "address"].map((name) => ({ name, type: "esriFieldTypeString" })),
    { name: "kind", type: "esriFieldTypeString", domain: kinds },
    { name: "issued", type: "esriFieldTypeDate" },
  ];
  const feature = ({ id, point, kind, issued, ...row }) => ({
    attributes: { OBJECTID: id, ...row, kind: kind[0], issued: Date.parse(issued) },
    geometry: point && (isMercator ? toMercator(point) : { x: point[0], y: point[1] }),
  });
  return ({ url }) => {
    const asked = (name) => url.searchParams.get(name);
    const service = `${url.origin}/arcgis/rest/services/Permits/FeatureServer`;
    if (url.pathname.endsWith(`/items/${ITEM}`)) return { json: { id: ITEM, type: "Feature Service", url: service } };
    if (url.pathname === "/api/v3/datasets") return { json: { data: [{ attributes: { url: `${service}/0` } }] } };
    if (!url.pathname.includes("FeatureServer")) return undefined;
    if (token && asked("token") !== token) return { json: { error: { code: 499, message: "Token Required" } } };
    if (url.pathname.endsWith("Server")) return { json: { layers: table.layers ?? [{ id: 0, name: "Permits" }] } };
    if (!url.pathname.endsWith("/query")) {
      const paging = { maxRecordCount: pageSize, advancedQueryCapabilities: { supportsPagination: canPage } };
      return { json: { name: "Permits", type: "Feature Layer", geometryType: "esriGeometryPoint", fields, ...paging } };
    }
    const [kind, ids] = [/kind = '(\w)'/.exec(asked("where"))?.[1], asked("objectIds")?.split(",")];
    const inArea = asked("geometry") ? inBox(table.rows, asked("geometry").split(",")) : table.rows;
    const rows =
      kind || ids ? inArea.filter((row) => (kind ? row.kind[0] === kind : ids.includes(`${row.id}`))) : inArea;
    if (asked("returnCountOnly")) return { json: { count: rows.length } };
    if (asked("returnIdsOnly")) return { json: { objectIdFieldName: "OBJECTID", objectIds: rows.map(({ id }) => id) } };
    if (asked("resultOffset") && !canPage)
      return { json: { error: { code: 400, message: "Pagination is not supported." } } };
    const offset = number(url, "resultOffset");
    const features = slice(rows, offset, number(url, "resultRecordCount", pageSize), pageSize).map(feature);
    const spatialReference = isMercator ? { wkid: 102100, latestWkid: 3857 } : { wkid: 4326 };
    return { json: { spatialReference, features, exceededTransferLimit: offset + features.length < rows.length } };
  };
}

function socrata(table) {
  const columns = ["name", "address", "kind", "note"].map((fieldName) => ({ fieldName, dataTypeName: "text" }));
  return ({ url }) => {
    if (url.pathname === "/api/views/abcd-1234.json")
      return { json: { name: "Permits", columns: [...columns, { fieldName: "location", dataTypeName: "point" }] } };
    if (url.pathname !== "/resource/abcd-1234.json") return undefined;
    if (url.searchParams.get("$select") === "count(*)") return { json: [{ count: `${table.rows.length}` }] };
    const ordered = url.searchParams.get("$order") ? table.rows : table.rows.toSorted(() => Math.random() - 0.5);
    const row = ({ id, point, issued, ...own }) => ({
      ":id": `row-${id}`,
      ":updated_at": new Date().toISOString(),
      ...own,
      issued: `${issued}T00:00:00.000`,
      location: { type: "Point", coordinates: point },
      // A key that is null is left out.
      ...(id === 20 && { note: "Only here" }),
    });
    return { json: slice(ordered, number(url, "$offset"), number(url, "$limit", 1000)).map(row) };
  };
}

function ckan(table) {
  const reply = (result) => ({ json: { success: true, result } });
  const resources = [
    { id: "r1", name: "Permits", format: "CSV", url: "unused", datastore_active: true },
    { id: "r2", name: "About", format: "PDF", url: "unused" },
  ];
  return ({ url }) => {
    if (url.pathname === "/api/3/action/package_show") return reply({ name: "permits", title: "Permits", resources });
    if (url.pathname !== "/api/3/action/datastore_search") return undefined;
    const page = slice(table.rows, number(url, "offset"), number(url, "limit", 100));
    return reply({ total: table.rows.length, records: page.map(({ id, point: _, ...row }) => ({ _id: id, ...row })) });
  };
}

function opendatasoft(table) {
  return ({ url }) => {
    if (url.pathname !== "/api/explore/v2.1/catalog/datasets/permits/records") return undefined;
    const page = slice(table.rows, number(url, "offset"), number(url, "limit", 10));
    const results = page.map(({ point: [lon, lat], ...row }) => ({ ...row, geo_point_2d: { lon, lat } }));
    return { json: { total_count: table.rows.length, results } };
  };
}

function ogc(table) {
  return ({ url }) => {
    const links = (rel, href) => [{ rel, href, type: "application/geo+json" }];
    if (url.pathname === "/collections/permits")
      return { json: { id: "permits", links: links("items", "permits/items") } };
    if (url.pathname !== "/collections/permits/items") return undefined;
    const offset = number(url, "offset");
    const features = slice(table.rows, offset, number(url, "limit", 10)).map(({ id, point, ...properties }) => ({
      type: "Feature",
      id,
      properties,
      geometry: { type: "Point", coordinates: point },
    }));
    const next =
      offset + features.length < table.rows.length ? links("next", `?offset=${offset + features.length}`) : [];
    return { json: { type: "FeatureCollection", numberMatched: table.rows.length, features, links: next } };
  };
}

export function wfs(table, { srsName = "urn:ogc:def:crs:EPSG::4326", isLatitudeFirst = true, most = Infinity } = {}) {
  const member = ({ id, point, ...row }) => {
    const values = Object.entries(row).map(([name, value]) => `<t:${name}>${escapeHtml(value)}</t:${name}>`);
    const position = (isLatitudeFirst ? point.toReversed() : point).join(" ");
    const shape = `<t:geom><gml:Point srsName="${srsName}"><gml:pos>${position}</gml:pos></gml:Point></t:geom>`;
    return `<wfs:member><t:permits gml:id="permits.${id}">${values.join("")}${shape}</t:permits></wfs:member>`;
  };
  return ({ url }) => {
    if (url.pathname !== "/wfs") return undefined;
    if (url.searchParams.get("request") === "GetCapabilities") {
      const type = "<FeatureType><Name>t:permits</Name><Title>Permits</Title></FeatureType>";
      return xml(
        `<wfs:WFS_Capabilities version="2.0.0"><FeatureTypeList>${type}</FeatureTypeList></wfs:WFS_Capabilities>`,
      );
    }
    const start = `<wfs:FeatureCollection numberMatched="${Math.min(most, table.rows.length)}" xsi:schemaLocation="t ${url.origin}/schema.xsd"`;
    if (url.searchParams.get("resultType") === "hits") return xml(`${start}/>`);
    const page = slice(table.rows, number(url, "startIndex"), number(url, "count", 1000));
    return xml(`${start}>${page.map(member).join("")}</wfs:FeatureCollection>`);
  };
}

function legistar(table) {
  return ({ url }) => {
    const [, event] = /^\/v1\/northby\/events(?:\/(\d+)\/eventitems)?$/.exec(url.pathname) ?? [undefined, null];
    if (event === null) return undefined;
    const item = ({ id, name, address }) => ({ EventItemId: id, EventItemTitle: `A variance for ${address}.`, name });
    if (event) return { json: table.rows.filter(({ id }) => id === Number(event)).map(item) };
    const meeting = ({ id, issued }) => ({ EventId: id, EventDate: `${issued}T00:00:00`, EventLocation: "1 Kent Ave" });
    return { json: slice(table.rows, number(url, "$skip"), number(url, "$top", 1000)).map(meeting) };
  };
}

function open311(table) {
  const request = ({ id, point: [long, lat], ...row }) => ({ service_request_id: `${id}`, lat, long, ...row });
  return ({ url }) =>
    url.pathname === "/open311/v2/requests.json"
      ? { json: slice(table.rows, (number(url, "page", 1) - 1) * PAGE_SIZE, PAGE_SIZE).map(request) }
      : undefined;
}

/** Each with a link as people copy it, and what marks a request for a page after the first. */
export const SERVICES = [
  {
    name: "an ArcGIS layer",
    serve: arcgis,
    link: "/arcgis/rest/services/Permits/FeatureServer/0",
    later: /resultOffset=[1-9]/,
  },
  {
    name: "an ArcGIS layer that cannot page",
    serve: (table) => arcgis(table, { canPage: false }),
    link: "/arcgis/rest/services/Permits/FeatureServer/0/query?where=1%3D1&outFields=name&f=pjson",
    later: /objectIds=(?!1%2C)/,
  },
  { name: "an ArcGIS item", serve: arcgis, link: `/home/item.html?id=${ITEM}`, later: /resultOffset=[1-9]/ },
  {
    name: "a Hub page",
    serve: arcgis,
    link: "/datasets/northby::permits/explore?location=1",
    later: /resultOffset=[1-9]/,
  },
  { name: "Socrata", serve: socrata, link: "/Housing/Permits/abcd-1234/about_data", later: /offset=[1-9]/ },
  { name: "CKAN", serve: ckan, link: "/dataset/permits", later: /offset=[1-9]/ },
  { name: "Opendatasoft", serve: opendatasoft, link: "/explore/dataset/permits/table/", later: /offset=[1-9]/ },
  { name: "OGC API Features", serve: ogc, link: "/collections/permits", later: /offset=[1-9]/ },
  { name: "WFS", serve: wfs, link: "/wfs?service=WFS&request=GetCapabilities", later: /startIndex=[1-9]/ },
  { name: "Legistar", serve: legistar, link: "/v1/northby/events", later: /skip=[1-9]/ },
  { name: "Open311", serve: open311, link: "/open311/v2/requests.json", later: /page=[2-9]/, hasNoCount: true },
];
