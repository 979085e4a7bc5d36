import { readGeoJson } from "../formats/read/read-geojson.ts";
import { FetchError } from "../model/source/fetch-error.ts";
import {
  type Answer,
  isRowList,
  type Lead,
  type Loose,
  oneOf,
  paramOf,
  type Query,
  type Rows,
  type Service,
  type Table,
  withParams,
} from "./service.ts";

const ITEMS_PATH = /\/collections\/[^/]+\/items(\.(geo)?json)?\/?$/;
const PAGE_SIZE = 1000;

/** OGC API Features. A page about a collection is told from any other site's only by its reply. */
export const OGC_FEATURES: Service = {
  name: "OGC API Features",
  fromLink: (link) => (ITEMS_PATH.test(link.pathname) ? { table: tableAt(link) } : undefined),
  fromReply(answer): Lead | undefined {
    const { json, url } = answer;
    if (!isRowList(json?.links) || json.features) return undefined;
    if (isRowList(json.collections)) {
      const withFeatures = json.collections.filter(({ itemType = "feature" }: Loose) => itemType === "feature");
      const itemsOf = (collection: Loose): string =>
        linkIn(collection, "items", url) ??
        `${url.origin}${url.pathname.replace(/\/$/, "")}/${encodeURIComponent(collection.id)}/items`;
      return oneOf(withFeatures.map((one: Loose) => ({ title: String(one.title ?? one.id), data: itemsOf(one) })));
    }
    const [items, collections] = [linkIn(json, "items", url), linkIn(json, "data", url)];
    if (items) return { table: { ...tableAt(new URL(items)), title: json.title } };
    return collections ? { url: collections } : undefined;
  },
  rowsIn({ json, text, url }: Answer, table): Rows | undefined {
    if (table && json?.code && json.description)
      throw new FetchError(`${url.origin}${url.pathname} answered: ${json.description}`);
    const total = json?.numberMatched ?? json?.totalFeatures;
    if (json?.type !== "FeatureCollection" || !(table ?? json.links ?? total)) return undefined;
    const set = readGeoJson(url.pathname, text) ?? { features: [] };
    const ids = set.features.flatMap(({ id }) => id ?? []);
    return {
      set: { ...set, idColumn: "id" },
      marks: ids.length === set.features.length ? ids : undefined,
      total: typeof total === "number" ? total : undefined,
      next: linkIn(json, "next", url) ?? false,
    };
  },
  pageUrl: (table, query) => itemsUrl(table, query, PAGE_SIZE),
  countUrl: (table, query) => itemsUrl(table, query, 1),
  countIn: ({ json }) => json?.numberMatched,
};

function tableAt(link: URL): Table {
  const f = paramOf(link, "f") === "html" ? "json" : paramOf(link, "f");
  const url = withParams(link, { f, offset: undefined, startindex: undefined, crs: undefined });
  return { url, title: /\/collections\/([^/]+)/.exec(link.pathname)?.[1], canClip: !paramOf(link, "bbox") };
}

function itemsUrl({ url }: Table, { box }: Query, limit: number): string {
  return withParams(url, { limit, ...(box && { bbox: String(box) }) });
}

function linkIn({ links }: Loose, rel: string, base: URL): string | undefined {
  const link = links?.find(
    (one: Loose) => one.rel === rel && /json/.test(one.type ?? "json") && !/ld\+/.test(one.type),
  );
  return link && URL.parse(link.href, base.href)?.href;
}
