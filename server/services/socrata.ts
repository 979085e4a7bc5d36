import type { Geometry } from "geojson";
import type { RawFeature } from "../formats/read/feature-set.ts";
import { FetchError } from "../model/source/fetch-error.ts";
import {
  isRowList,
  type Lead,
  type Loose,
  pointAt,
  type Query,
  type Rows,
  type Service,
  type Table,
  withParams,
} from "./service.ts";
import { quoted, type SqlColumn, sqlWhere } from "./sql-where.ts";

interface Dataset extends Table {
  columns?: SqlColumn[];
  /** The publisher's own identifier of a row. Socrata's changes whenever the dataset is replaced. */
  idColumn?: string;
  placeColumn?: string;
}

const ID = "([a-z\\d]{4}-[a-z\\d]{4})";
const API_PATH = new RegExp(`^(.*?)/(?:resource|api/(?:v3/)?views|api/odata/v4)/${ID}(?:[./].*)?$`);
const PAGE_PATH = new RegExp(`^()/(?:d|[^/]+/[^/]+)/${ID}(?:/(?:data|about|about_data|data_preview|explore.*))?/?$`);
const PAGE_SIZE = 1000;
const PLACE_TYPE = /^(location|(multi)?(point|line|polygon))$/;
/** A pasted link's own paging, format and the like. Every other parameter chooses rows or columns, and is kept. */
const NOT_FILTERS = /^(\$limit|\$offset|\$order|accessType|date|api_foundry|bom|format|sorting|no_mobile)$/i;

export const SOCRATA: Service<Dataset> = {
  name: "Socrata",
  fromLink(link): Lead<Dataset> | undefined {
    const [, root, id] = API_PATH.exec(link.pathname) ?? PAGE_PATH.exec(link.pathname) ?? [];
    if (!id) return undefined;
    const table = { url: resourceUrl(link, `${link.origin}${root}`, id) };
    // Any site may have a page whose name ends as these ids do.
    return { url: `${link.origin}${root}/api/views/${id}.json`, orElse: { table } };
  },
  fromReply({ json, url, link }): Lead<Dataset> | undefined {
    const [, root, id] = API_PATH.exec(url.pathname) ?? [];
    if (!id || !isRowList(json?.columns)) return undefined;
    const own = json.columns.filter(({ fieldName }: Loose) => !fieldName.startsWith(":"));
    const placeColumn = own.find(({ dataTypeName }: Loose) => PLACE_TYPE.test(dataTypeName))?.fieldName;
    const columns = own.map(({ fieldName, name, dataTypeName }: Loose) => ({
      name: fieldName,
      label: name,
      type: /date|timestamp/.test(dataTypeName)
        ? "date"
        : /number|money|percent|double/.test(dataTypeName)
          ? "number"
          : "text",
    }));
    const idColumn = own.find((column: Loose) => column.id && column.id === json.rowIdentifierColumnId)?.fieldName;
    const table = {
      url: resourceUrl(link, `${url.origin}${root}`, id),
      title: json.name,
      columns,
      idColumn,
      placeColumn,
    };
    return { table: { ...table, canClip: Boolean(placeColumn), canFilter: true } };
  },
  rowsIn({ json, url }, dataset): Rows<Dataset> | undefined {
    if (json?.error === true && json.message)
      throw new FetchError(`${url.origin}${url.pathname} answered: ${json.message}`);
    if (!isRowList(json) || !(dataset ?? json.some((row) => Object.values(row).some(isLocation)))) return undefined;
    const marks = json.every((row) => row[":id"] !== undefined) ? json.map((row) => String(row[":id"])) : undefined;
    const features = json.map((row) => featureOf(row, Boolean(marks) && !dataset?.idColumn));
    const key = dataset?.idColumn ?? (marks && ROW_ID);
    return { set: { features }, marks, key: key ? [key] : undefined, hasMore: json.length >= PAGE_SIZE || undefined };
  },
  pageUrl: (dataset, query) =>
    queryUrl(dataset, query, {
      $$exclude_system_fields: "false",
      $order: ":id",
      $limit: PAGE_SIZE,
      $offset: query.offset,
    }),
  countUrl: (dataset, query) => queryUrl(dataset, query, { $select: "count(*)" }),
  countIn: ({ json }) =>
    json?.length === 1 ? Object.entries(json[0]).find(([name]) => /^count/i.test(name))?.[1] : undefined,
};

const ROW_ID = "row_id";

function resourceUrl(link: URL, root: string, id: string): string {
  const kept = link.pathname.includes("/resource/")
    ? [...link.searchParams].filter(([name]) => !NOT_FILTERS.test(name))
    : [];
  return withParams(`${root}/resource/${id}.json`, Object.fromEntries(kept));
}

function queryUrl(dataset: Dataset, { box, conditions }: Query, params: Record<string, string | number>): string {
  const [west, south, east, north] = box ?? [];
  const within = box && `within_box(${dataset.placeColumn}, ${north}, ${west}, ${south}, ${east})`;
  const given = new URL(dataset.url).searchParams.get("$where") ?? undefined;
  const $where = sqlWhere([given, within], conditions, dataset.columns ?? [], (day) => quoted(`${day}T00:00:00`));
  return withParams(dataset.url, { $where, ...params });
}

function isLocation(value: Loose): boolean {
  return typeof value?.latitude === "string" || typeof value?.human_address === "string";
}

/** A location gives the row's position, and leaves its address in the column. */
function featureOf(row: Record<string, Loose>, keepsId: boolean): RawFeature {
  let geometry: Geometry | null = null;
  const properties: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(row)) {
    if (name.startsWith(":")) continue;
    if (value?.coordinates && value.type) geometry ??= value;
    else if (isLocation(value)) {
      geometry ??= pointAt(value.longitude, value.latitude);
      const { address, city, state, zip } = JSON.parse(value.human_address ?? "{}");
      properties[name] = address && [address, city, [state, zip].join(" ").trim()].filter(Boolean).join(", ");
    } else
      properties[name] =
        typeof value === "string" ? value.replace(/^(\d{4}-\d\d-\d\d)T00:00:00(\.0+)?$/, "$1") : (value?.url ?? value);
  }
  return { geometry, properties: keepsId ? { ...properties, [ROW_ID]: row[":id"] } : properties };
}
