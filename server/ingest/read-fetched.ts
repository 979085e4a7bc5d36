import { withoutCredentials } from "../crawl/credentials.ts";
import { FetchError } from "../crawl/fetch-error.ts";
import { unreadable } from "../crawl/fetch-one.ts";
import { linkResolver } from "../crawl/links.ts";
import { pagingOf } from "../crawl/paging.ts";
import { readSitemap } from "../crawl/sitemap.ts";
import { readRecordsXml, writeRecordsXml } from "../formats/records-xml.ts";
import type { Decisions } from "../geocode/decisions.ts";
import type { Gazetteer } from "../geocode/gazetteer.ts";
import { locateRecord } from "../geocode/locate-record.ts";
import type { Geocoding } from "../model/geocoding.ts";
import type { FetchedPage, PageRequest } from "../model/page-request.ts";
import { type DataRecord, textsOf } from "../model/record.ts";
import type { SourceSettings } from "../model/source.ts";
import { type Page, readPage } from "../page/page.ts";
import type { PageResult } from "../store/frontier.ts";
import type { FoundRecord } from "../store/staged-records.ts";
import type { CompiledExtraction } from "./extractor.ts";
import { type KeyRule, keyHashOf } from "./identity.ts";
import { locateRow } from "./import/imported-pages.ts";
import { locatingPart } from "./ontology-extractor.ts";
import { timed } from "./stage-times.ts";

const NO_REFERENCE: Geocoding = { status: "unmatched", reason: "no-reference", score: 0, evidence: [] };

/** All that turns a source's pages into located records. */
export interface Reader {
  settings: SourceSettings;
  extraction: CompiledExtraction;
  rule: KeyRule;
  gazetteer?: Gazetteer;
  decisions?: Decisions;
}

/** What a fetched page gives: its records, geocoded, and the pages that it leads to. */
export function readFetched(reader: Reader, request: PageRequest, fetched: FetchedPage): PageResult {
  const entries = request.kind === "list" && readSitemap(fetched, reader.settings.match);
  if (entries) return { fetched, records: [], follow: entries };
  const fault = unreadable(fetched);
  if (fault && request.kind === "list") throw new FetchError(fault);
  if (fault)
    return { records: locate(reader, fetched.url, request.parent ? [request.parent] : []), follow: [], note: fault };

  const page = readPage(fetched.url, fetched.bytes, fetched.headers.contentType);
  if (request.parent) return { fetched, follow: [], ...readDetail(reader, request.parent, page) };
  const { records, note, rejected } = timed("extract", () => reader.extraction.list.extract(page));
  const { whole, details } = splitByDetail(reader, records, page);
  const next =
    request.kind === "list" && pagingOf({ request, page, records, link: fetched.headers.link }, reader.settings).next;
  const follow = [...(next ? [next] : []), ...details].map((to) => ({
    ...to,
    url: withoutCredentials(to.url, reader.settings),
  }));
  return { fetched, records: locate(reader, page.url, whole, page), follow, note, rejected };
}

/** Where the two pages give the same field, the detail page's stands: lists cut values short. */
function readDetail(reader: Reader, parent: DataRecord, page: Page): Pick<PageResult, "records" | "note" | "rejected"> {
  const { records = [], note, rejected } = timed("extract", () => reader.extraction.detail?.extract(page)) ?? {};
  if (records.length)
    return {
      records: locate(
        reader,
        page.url,
        records.map((more) => ({ ...parent, ...more })),
        page,
      ),
      note,
      rejected,
    };
  return {
    records: locate(reader, page.url, [parent]),
    note: note ?? `${page.url} has no details, so the list's record stands alone.`,
    rejected,
  };
}

function splitByDetail(
  { extraction }: Reader,
  records: DataRecord[],
  page: Page,
): { whole: DataRecord[]; details: PageRequest[] } {
  const link = extraction.detail?.link;
  if (!link) return { whole: records, details: [] };
  const resolve = linkResolver(page);
  const linked = records.map((parent) => ({ parent, url: resolve(textsOf(parent[link])[0] ?? "") }));
  return {
    whole: linked.filter(({ url }) => !url).map(({ parent }) => parent),
    details: linked.flatMap(({ parent, url }) => (url ? [{ kind: "detail" as const, url, parent }] : [])),
  };
}

/** Records pass through their XML form, so that a layer holds exactly what `extract` writes. */
function locate(
  { settings, extraction, rule, gazetteer, decisions }: Reader,
  url: string,
  records: DataRecord[],
  page?: Page,
): FoundRecord[] {
  const pages = timed("xml", () => readRecordsXml(writeRecordsXml([{ page: url, records }])));
  return (pages[0]?.records ?? []).map((record) => {
    const { part, addressFields = settings.address } = locatingPart(
      record,
      settings.address ? [] : extraction.searched,
    );
    const located =
      gazetteer &&
      timed("geocode", () =>
        settings.imported
          ? locateRow(gazetteer, record, settings.imported.columns, addressFields)
          : locateRecord(gazetteer, part, { addressFields, page }),
      );
    const { query, geocoding } = located ?? { query: "", geocoding: NO_REFERENCE };
    return {
      keyHash: keyHashOf(record, query, rule),
      record,
      query,
      geocoding: decisions?.apply(query, geocoding) ?? geocoding,
    };
  });
}
