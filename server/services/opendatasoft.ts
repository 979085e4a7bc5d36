import type { RawFeature } from "../formats/read/feature-set.ts";
import { isRowList, type Lead, type Loose, paramOf, pointAt, type Rows, type Service, withParams } from "./service.ts";

const PAGE_PATH = /^\/explore\/(?:dataset|assets)\/([^/]+)(?:\/(?!download)[^/]*)?\/?$/;
const V2_PATH = /^(.*\/api\/(?:explore\/)?v2(?:\.\d)?\/catalog\/datasets\/[^/]+)(?:\/records)?\/?$/;
const V1_PATH = /\/api\/records\/1\.0\/search\/?$/;
const PAGE_SIZE = { v1: 1000, v2: 100 };
/** No page may reach past this row. A longer dataset is to be had only as an export. */
const MAX_PAGED = 10_000;

export const OPENDATASOFT: Service = {
  name: "Opendatasoft",
  fromLink(link): Lead | undefined {
    if (V1_PATH.test(link.pathname)) return { table: { url: link.href, title: paramOf(link, "dataset") } };
    const [dataset, id] = [V2_PATH.exec(link.pathname)?.[1], PAGE_PATH.exec(link.pathname)?.[1]];
    if (dataset)
      return { table: { url: `${link.origin}${dataset}/records${link.search}`, title: dataset.split("/").at(-1) } };
    if (!id) return undefined;
    // The facets that were ticked on the page.
    const ticked = [...link.searchParams].flatMap(([name, value]): [string, string][] =>
      name.startsWith("refine.") ? [["refine", `${name.slice("refine.".length)}:${value}`]] : [],
    );
    return {
      table: {
        url: `${link.origin}/api/explore/v2.1/catalog/datasets/${id}/records?${new URLSearchParams(ticked)}`,
        title: id,
      },
    };
  },
  rowsIn({ json, url }, table): Rows | undefined {
    const isExport = table && Array.isArray(json);
    const total = json?.nhits ?? json?.total_count;
    const listed = isExport ? json : total === undefined ? undefined : (json.results ?? json.records);
    if (!isRowList(listed)) return undefined;
    if (table && total + PAGE_SIZE.v1 > MAX_PAGED)
      return { set: { features: [] }, total, next: false, parts: [{ url: exportUrl(url), table }] };
    const rows = listed.map((row) => row.record ?? row);
    // These ids are digests of a row's values, and change with them.
    const marks = rows.every((row) => row.fields && (row.recordid ?? row.id))
      ? rows.map((row) => row.recordid ?? row.id)
      : undefined;
    return { set: { features: rows.map((row) => featureOf(row.fields ?? row, row.geometry)) }, marks, total };
  },
  pageUrl: ({ url }, { offset }) =>
    withParams(
      url,
      V1_PATH.test(new URL(url).pathname) ? { rows: PAGE_SIZE.v1, start: offset } : { limit: PAGE_SIZE.v2, offset },
    ),
};

function exportUrl(page: URL): string {
  const url = new URL(withParams(page, { rows: undefined, start: undefined, limit: undefined, offset: undefined }));
  const isV1 = V1_PATH.test(url.pathname);
  url.pathname = url.pathname.replace(/\/(search|records)\/?$/, isV1 ? "/download/" : "/exports/json");
  return withParams(url, isV1 ? { format: "json" } : {});
}

function featureOf(fields: Record<string, Loose>, own?: Loose): RawFeature {
  const feature = { geometry: own?.coordinates ? own : null, properties: {} as Record<string, unknown> };
  for (const [name, value] of Object.entries(fields)) {
    const shape =
      value?.geometry ?? (value?.coordinates ? value : value?.lon !== undefined && pointAt(value.lon, value.lat));
    if (shape) feature.geometry ??= shape;
    else feature.properties[name] = value;
  }
  return feature;
}
