import { saysOutage } from "../../crawl/completeness/empty-page.ts";
import { withoutCredentials } from "../../crawl/credentials.ts";
import { FetchError } from "../../crawl/fetch-error.ts";
import { unreadable } from "../../crawl/fetch-one.ts";
import { linkResolver } from "../../crawl/links.ts";
import { pagingOf } from "../../crawl/paging.ts";
import { joinViews, viewsOf } from "../../crawl/render/views.ts";
import { readSitemap } from "../../crawl/sitemap.ts";
import { readRecordsXml, writeRecordsXml } from "../../formats/records/records-xml.ts";
import type { Decisions } from "../../geocode/decisions.ts";
import type { Gazetteer } from "../../geocode/index/gazetteer.ts";
import { digest } from "../../lib/digest.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { PageEvidence } from "../../model/source/list-page.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { FoundRecord } from "../../model/source/run.ts";
import { withoutSessionIds } from "../../model/source/session-ids.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import type { Page } from "../../page/page.ts";
import type { PageResult } from "../../store/runs/frontier.ts";
import type { CompiledExtraction } from "../kinds/extractor.ts";
import { contentOf, type KeyRule, keyHashOf } from "../publish/identity.ts";
import { timed } from "../stage-times.ts";
import { locateOne } from "./locate-one.ts";
import { readDetail } from "./read-detail.ts";

const ROW_DIGEST_LENGTH = 12;
const CLOSING_TAG = /<\/(html|([\w.-]+:)?(urlset|sitemapindex))\s*>/i;

/** All that turns a source's pages into located records. */
export interface Reader {
  settings: SourceSettings;
  extraction: CompiledExtraction;
  rule: KeyRule;
  gazetteer?: Gazetteer;
  decisions?: Decisions;
  /** The site's detail pages mention their listings, so one that does not is some other page. */
  detailsMention?: boolean;
  /** Hides the source's secrets, which a site may echo into what is exported. */
  mask?(text: string): string;
}

/** What a fetched page gives: its records, geocoded, and the pages that it leads to. */
export function readFetched(reader: Reader, request: PageRequest, fetched: FetchedPage): PageResult {
  const { settings, extraction } = reader;
  const sitemap = request.kind === "list" && readSitemap(fetched, settings.match);
  if (sitemap) return { fetched, records: [], follow: sitemap, evidence: evidenceOfSitemap(sitemap, fetched) };
  const fault = unreadable(fetched);
  if (fault && request.kind === "list") throw new FetchError(fault);
  if (fault) return readNothing(reader, request, fault);

  const views = viewsOf(fetched);
  const page = views.at(-1) as Page;
  if (request.parent) {
    const { records, isEmpty, ...rest } = readDetail(reader, request, request.parent, page);
    if (isEmpty) refuseOutage(page, fetched);
    return {
      fetched,
      follow: [],
      ...rest,
      records: locate(reader, page.url, records, rest.isForeign ? undefined : page),
    };
  }
  const extracted = timed("extract", () => views.map((view) => extraction.list.extract(view)));
  const { note, rejected, records: lastShown = [] } = extracted.at(-1) ?? {};
  const records = joinViews(
    extracted.map((view) => view.records),
    reader.rule.volatile,
  ).map(withoutSessionIds);
  if (request.kind === "entry" && !records.length) refuseOutage(page, fetched);
  const { whole, details } = splitByDetail(reader, records, page);
  const isList = request.kind === "list" && !settings.imported;
  const { headers } = fetched;
  const list = {
    request,
    page,
    records: lastShown.map(withoutSessionIds),
    volatile: reader.rule.volatile,
    link: headers.link,
    counted: headers,
  };
  const { next, stuck, foundBy: _, guessed: __, ...claims } = isList ? pagingOf(list, settings) : {};
  const evidence: PageEvidence = {
    ...claims,
    rows: isList ? records.map((record) => rowOf(contentOf(record, reader.rule.volatile))) : [],
    rejected: rejected?.length,
    leadsOn: Boolean(next),
    // A browser has pressed whatever controls a rendered page has.
    stuck: settings.render
      ? headers.cutShort
      : stuck && `${stuck} Try "render: true", or name its pages under "start".`,
    isClosed: page.kind === "html" ? CLOSING_TAG.test(page.source) : undefined,
  };
  const follow = [...(next ? [next] : []), ...details].map((to) => ({
    ...to,
    url: withoutCredentials(to.url, settings),
  }));
  return {
    fetched,
    records: locate(reader, page.url, whole, page),
    follow,
    note,
    rejected,
    evidence: isList ? evidence : undefined,
  };
}

/** For a page that cannot be read: a list's record stands without it. */
export function readNothing(reader: Reader, { url, parent }: PageRequest, note: string): PageResult {
  return { records: locate(reader, url, parent ? [parent] : []), follow: [], note };
}

/** Such a page is as good as a 503. Taken for the listing's, it would strip or end its feature. */
function refuseOutage(page: Page, { headers }: FetchedPage): void {
  if (headers.cutShort) throw new FetchError(`${page.url} gave no record. ${headers.cutShort}`, { passing: true });
  if (saysOutage(page)) throw new FetchError(`${page.url} says that the site is out of order.`, { passing: true });
}

function evidenceOfSitemap(entries: PageRequest[], { bytes }: FetchedPage): PageEvidence {
  const isXml = /<(\w+:)?loc\b/.test(bytes.toString("latin1", 0, 4096));
  const isClosed = isXml ? CLOSING_TAG.test(bytes.subarray(-4096).toString("latin1")) : undefined;
  return { rows: entries.map(({ url }) => rowOf(url)), total: entries.length ? undefined : 0, isClosed };
}

function rowOf(content: string): string {
  return digest(content).slice(0, ROW_DIGEST_LENGTH);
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
    details: linked.flatMap(({ parent, url }) =>
      url ? [{ kind: "detail" as const, url, parent, listedAt: page.url }] : [],
    ),
  };
}

/** Records pass through their XML form, so that a layer holds exactly what `extract` writes. */
function locate(reader: Reader, url: string, records: DataRecord[], page?: Page): FoundRecord[] {
  const pages = timed("xml", () => readRecordsXml(writeRecordsXml([{ page: url, records }])));
  const { mask } = reader;
  return (pages[0]?.records ?? []).map((read) => {
    const record: DataRecord = mask
      ? JSON.parse(JSON.stringify(read), (_, value) => (typeof value === "string" ? mask(value) : value))
      : read;
    const located = timed("geocode", () => locateOne(reader, record, page));
    return { keyHash: keyHashOf(record, located.query, reader.rule), record, ...located };
  });
}
