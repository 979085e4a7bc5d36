import { saysOutage } from "../../../crawl/completeness/empty-page.ts";
import { withoutCredentials } from "../../../crawl/credentials.ts";
import { namesDocument } from "../../../crawl/document-links.ts";
import { linkResolver } from "../../../crawl/links.ts";
import { pagingOf } from "../../../crawl/paging.ts";
import { joinViews, viewsOf } from "../../../crawl/render/views.ts";
import { readSitemap } from "../../../crawl/sitemap.ts";
import { type PagePoint, pointsOf } from "../../../geocode/locate/page-points.ts";
import { digest } from "../../../lib/digest.ts";
import { documentFormatOf } from "../../../model/file-formats.ts";
import { type DataRecord, textsOf } from "../../../model/record.ts";
import { FetchError } from "../../../model/source/fetch-error.ts";
import type { PageEvidence } from "../../../model/source/list-page.ts";
import type { FetchedPage, PageRequest } from "../../../model/source/page-request.ts";
import { withoutSessionId, withoutSessionIds } from "../../../model/source/session-ids.ts";
import { Page, unreadable } from "../../../page/page.ts";
import { contentOf } from "../../publish/identity.ts";
import type { Known, Lookups, Reply } from "../kind.ts";
import { dateAtHead, indexOn, notADocument, openDocument } from "./documents.ts";
import type { Site } from "./extractor.ts";
import { readDetail } from "./read-detail.ts";

const ROW_DIGEST_LENGTH = 12;
const CLOSING_TAG = /<\/(html|([\w.-]+:)?(urlset|sitemapindex))\s*>/i;

/** What a site's page gives: its records, and the pages that it leads to. */
export async function readSitePage(
  site: Site & Known & { locale?: string },
  request: PageRequest,
  fetched: FetchedPage,
  lookups: Lookups,
): Promise<Reply> {
  const { list, detail } = site.extraction;
  if (documentFormatOf(fetched.bytes)) {
    const opened = await openDocument(request, fetched, request.parent ? detail : list, lookups);
    if (!(opened instanceof Page)) return opened;
    const reply = readViews(site, request, fetched, [opened]);
    const isEmpty = !reply.records.length && !reply.follow.length;
    const note = reply.note ?? (isEmpty ? `${fetched.url} gave no records.` : undefined);
    return { ...reply, note, dated: dateAtHead(opened, site.locale) };
  }
  const sitemap = request.kind === "list" && readSitemap(fetched, site.settings.match);
  if (sitemap) return { records: [], follow: sitemap, evidence: evidenceOfSitemap(sitemap, fetched) };
  const fault = unreadable(fetched.url, fetched.bytes, fetched.headers.contentType);
  if (fault && (request.kind === "list" || (request.isDocument && namesDocument(request.url))))
    throw new FetchError(fault);
  if (fault) return withoutPage(request, fault);

  const views = viewsOf(fetched);
  const indexes = request.kind === "list" ? views.map((view) => indexOn(view, site.settings, list)) : [];
  if (indexes.at(-1)) return readIndex(site, request, fetched, views.at(-1) as Page, indexes);
  return (request.isDocument && notADocument(request, list)) || readViews(site, request, fetched, views);
}

/** Its links stand for its records, so that its pages are followed and judged as any list's are. */
function readIndex(
  site: Site & Known,
  request: PageRequest,
  fetched: FetchedPage,
  page: Page,
  linksOfViews: (string[] | undefined)[],
): Reply {
  const urls = [...new Set(linksOfViews.flatMap((links) => links ?? []))];
  const shown = (linksOfViews.at(-1) ?? []).map((url) => ({ url: withoutSessionId(url) }));
  const { next, isMiss, claims } = readList(site, request, fetched, page, shown);
  const documents = isMiss ? [] : urls.map((url): PageRequest => ({ kind: "entry", url, isDocument: true }));
  const follow = [...(next ? [next] : []), ...documents].map((to) => withoutSecrets(to, site));
  if (isMiss && next) return { records: [], follow };
  const note =
    urls.length || (request.ordinal ?? 1) > 1 ? undefined : `${fetched.url} links to no document that is wanted.`;
  // What an index counts, such as meetings, is seldom its documents.
  const evidence = {
    ...claims,
    total: undefined,
    figures: undefined,
    rows: urls.map((url) => rowOf(withoutSessionId(url))),
  };
  return { records: [], follow, note, evidence };
}

function readViews(site: Site & Known, request: PageRequest, fetched: FetchedPage, views: Page[]): Reply {
  const page = views.at(-1) as Page;
  const pointsOnPage = (): PagePoint[] | undefined =>
    site.country && !page.isDocument ? pointsOf(page, site.country) : undefined;
  if (request.parent) {
    const { isEmpty, ...detailed } = readDetail(site, request, request.parent, page);
    if (isEmpty) refuseOutage(page, fetched);
    return { ...detailed, follow: [], points: detailed.isForeign ? undefined : pointsOnPage() };
  }
  const extracted = views.map((view) => site.extraction.list.extract(view));
  const { note, rejected } = extracted.at(-1) ?? {};
  const shown = extracted.map((view) => view.records.map(withoutSessionIds));
  const records = joinViews(shown, site.volatile);
  if (request.kind === "entry" && !records.length && !page.isDocument) refuseOutage(page, fetched);
  const { whole, details } = splitByDetail(site, records, page);
  const list = request.kind === "list" ? readList(site, request, fetched, page, shown.at(-1) ?? []) : undefined;
  if (list?.isMiss && list.next) return { records: [], follow: [withoutSecrets(list.next, site)] };
  const follow = [...(list?.next ? [list.next] : []), ...details];
  return {
    records: whole,
    points: whole.length ? pointsOnPage() : undefined,
    follow: follow.map((to) => withoutSecrets(to, site)),
    note: note ?? (isSearch(request) && !records.length ? `The search ${request.url} gave no records.` : undefined),
    rejected,
    evidence: list && {
      ...list.claims,
      rows: records.map((record) => rowOf(contentOf(record, site.volatile))),
      rejected: rejected?.length,
    },
  };
}

function isSearch({ walk, ordinal }: PageRequest): boolean {
  return Boolean(walk?.search) && ordinal === 1;
}

function withoutSecrets(request: PageRequest, { settings }: Site): PageRequest {
  const bare = <To extends { url: string }>(to: To): To => ({ ...to, url: withoutCredentials(to.url, settings) });
  const { walk } = request;
  return bare(walk?.to ? { ...request, walk: { ...walk, to: bare(walk.to) } } : request);
}

/** For a page that cannot be read: a list's record stands without it. */
export function withoutPage({ parent }: PageRequest, note: string): Reply {
  return { records: parent ? [parent] : [], follow: [], note, isUnreadable: true };
}

/** The list's next page, and what this one says of the whole list. */
function readList(
  { settings, volatile }: Site & Known,
  request: PageRequest,
  { headers }: FetchedPage,
  page: Page,
  shown: DataRecord[],
): { next?: PageRequest; isMiss?: boolean; claims: Omit<PageEvidence, "rows"> } {
  // A document is whole, and what it says of pages and totals is about itself.
  if (page.isDocument && !request.template) return { claims: { leadsOn: false, isLast: true } };
  const list = { request, page, records: shown, volatile, link: headers.link, counted: headers };
  const { next, isMiss, stuck, foundBy: _, guessed: __, ...claims } = pagingOf(list, settings);
  const advised = stuck && (settings.form ? stuck : `${stuck} Try "render: true", or name its pages under "start".`);
  return {
    next,
    isMiss,
    claims: {
      ...claims,
      leadsOn: Boolean(next),
      // A browser has pressed whatever controls a rendered page has.
      stuck: settings.render ? headers.cutShort : advised,
      isClosed: page.kind === "html" && !page.isDocument ? CLOSING_TAG.test(page.source) : undefined,
    },
  };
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
  { extraction }: Site,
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
