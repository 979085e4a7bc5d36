import { digest } from "../lib/digest.ts";
import type { DataRecord } from "../model/record.ts";
import type { Claims } from "../model/source/list-page.ts";
import type { FetchedPage, FoundBy, PageRequest } from "../model/source/page-request.ts";
import type { SearchForm } from "../model/source/search-form.ts";
import type { SourceSettings } from "../model/source/source.ts";
import type { Page } from "../page/page.ts";
import { findPostback } from "./forms/find-postback.ts";
import { nameOfPage } from "./forms/walk.ts";
import { htmlClaims } from "./html-claims.ts";
import { type Entry, entryAt, envelopeOf, jsonClaims, looksLikeLink, nextEntries } from "./json-paging.ts";
import { linkResolver } from "./links.ts";
import { findChosenLink, findNextLink, findScriptedControl } from "./next-link.ts";
import { type Address, findParameter, PARAMETERS, withParameter } from "./page-parameters.ts";

const PLACEHOLDER = /\{(page|cursor)\}/g;
const ROWS_SAMPLED = 15;
/** Tried in turn on a reply that says that there is more, and not how to ask for it. */
const USUAL_PARAMETERS = ["offset", "page", "skip", "start", "$skip", "startIndex"];

export interface ListPage {
  request: PageRequest;
  page: Page;
  records: DataRecord[];
  /** Fields that may differ from one fetch of a record to the next. */
  volatile?: string[];
  /** The reply's `Link` header. */
  link?: string;
  /** What the reply's other headers say. */
  counted?: Pick<FetchedPage["headers"], "total" | "pages">;
}

export interface Paging extends Claims {
  next?: PageRequest;
  foundBy?: FoundBy;
  /** Nothing promised the next page, so an empty or repeated one only means that the list has ended. */
  guessed?: boolean;
  /** The page offers more in a way that cannot be followed. */
  stuck?: string;
  /** The site ignored a parameter that we made up. This is no page of the list, and `next` asks for it in another way. */
  isMiss?: boolean;
}

type PagingSettings = Pick<SourceSettings, "next" | "paging" | "body"> & { render?: boolean };
/** With no address, the page has said in this way that nothing follows. */
type Step = { foundBy: FoundBy; to?: Address; untried?: Address[] };
type Reading = ListPage & { claims: Claims; envelope: Entry[]; settings: PagingSettings };

/** The first that has anything to say decides. */
const WAYS: ((reading: Reading) => Step | undefined)[] = [
  bySeries,
  byChoice,
  byHeader,
  byLink,
  byPostback,
  byKey,
  byAddress,
];

export function startRequests(settings: Pick<SourceSettings, "start" | "body" | "paging" | "form">): PageRequest[] {
  const { form } = settings;
  if (form) return settings.start.flatMap((url) => searchesAt(url, form));
  return settings.start.map((template) => {
    const request: PageRequest = { kind: "list", ...fill(template, settings, 1), ordinal: 1, list: template };
    return `${template} ${JSON.stringify(settings.body)}`.match(PLACEHOLDER) ? { ...request, template } : request;
  });
}

/** Each value's results are a list of their own. */
function searchesAt(start: string, { each = {} }: SearchForm): PageRequest[] {
  const searches = Object.entries(each).flatMap(([field, values]) => values.map((value) => ({ [field]: value })));
  return (searches.length ? searches : [{}]).map((search) => {
    const walk = { start: { url: start }, search };
    const url = nameOfPage(walk, 1);
    return { kind: "list", url, ordinal: 1, list: url, walk };
  });
}

/** What a list page says of its list, and the request for its next page. */
export function pagingOf(list: ListPage, settings: PagingSettings): Paging {
  const { page, records } = list;
  const { walk } = list.request;
  const request = walk ? { ...list.request, url: page.url } : list.request;
  if (settings.next === false && !request.template) return {};
  const envelope = page.kind === "json" ? envelopeOf(page.json) : [];
  const claims = settings.paging.total === false ? {} : claimsOf({ ...list, request }, envelope);
  // Past its end, a list gives its last page again, its first, or empty pages that all read alike.
  const rows = records
    .map((record) => digest(Object.entries(record).filter(([field]) => !list.volatile?.includes(field))))
    .sort();
  const content = digest(rows.length ? rows : page.visible.text.replace(/\d+/g, ""));
  if (content === request.previousDigest || content === request.firstDigest) return afterRepeat(request, claims);
  // A site that ignores a number which we made up may still change a featured record or two.
  const sample = request.previousRows ?? [];
  if (sample.filter((row) => rows.includes(row)).length > sample.length / 2) return afterRepeat(request, claims);

  const reading = { ...list, request, claims, envelope, settings };
  const { foundBy, to, untried } = WAYS.reduce<Step | undefined>((step, way) => step ?? way(reading), undefined) ?? {};
  if (!to) {
    const control = !foundBy && !claims.isLast && !isLed(request) && findScriptedControl(page);
    return control ? { ...claims, stuck: `Its control "${control}" works by a script or a form.` } : claims;
  }
  // In a session, a link to the page itself may turn the page, or may be all that a last page has.
  const isUnsure =
    /^(series|cursor|address)$/.test(foundBy ?? "") || (walk && foundBy === "link" && to.url === page.url);
  const guessed = !claims.hasMore && claims.isLast !== false && Boolean(isUnsure);
  const next: PageRequest = {
    kind: "list",
    ...(walk || foundBy === "postback" ? walkedTo(reading, foundBy === "postback" ? undefined : to) : to),
    list: request.list,
    template: request.template,
    ordinal: (request.ordinal ?? 1) + 1,
    recordsBefore: (request.recordsBefore ?? 0) + records.length,
    previousDigest: content,
    firstDigest: request.firstDigest ?? (records.length ? content : undefined),
    previousRows: foundBy === "address" && guessed ? rows.slice(0, ROWS_SAMPLED) : undefined,
    foundBy,
    guessed,
    untried: walk ? undefined : untried,
  };
  return { ...claims, next, foundBy, guessed };
}

function afterRepeat(request: PageRequest, claims: Claims): Paging {
  const [other, ...untried] = request.untried ?? [];
  return other ? { isMiss: true, next: { ...request, ...other, untried, isRepeated: false } } : claims;
}

/** Once a list has needed its session, all its later pages are asked for in it. */
function walkedTo({ request, settings }: Reading, to?: Address): Pick<PageRequest, "url" | "walk"> {
  const walk = { start: fill(request.list ?? request.url, settings, 1), ...request.walk, to };
  return { url: nameOfPage(walk, (request.ordinal ?? 1) + 1), walk };
}

function claimsOf({ request, page, records, counted }: ListPage, envelope: Entry[]): Claims {
  const pageNumber = Math.max(request.ordinal ?? 1, Number(findParameter(request, "page")?.value ?? 0));
  if (page.kind !== "json") return htmlClaims(page, records, request.recordsBefore ?? 0);
  const inHeaders = [
    { path: "", key: "totalcount", value: counted?.total ?? null },
    { path: "", key: "totalpages", value: counted?.pages ?? null },
  ];
  return jsonClaims([...inHeaders, ...envelope], records.length, pageNumber);
}

/** A list that has come this far by its own links ends where they do. */
function isLed({ foundBy }: PageRequest): boolean {
  return foundBy !== undefined && foundBy !== "address";
}

function bySeries({ request, page, records, claims, settings }: Reading): Step | undefined {
  if (!request.template) return undefined;
  const path = settings.paging.cursor;
  const cursor = path && page.kind === "json" ? textOf(entryAt(page.json, path)) : undefined;
  const goesOn = path ? cursor && records.length : records.length || claims.isLast === false;
  const to = goesOn ? fill(request.template, settings, (request.ordinal ?? 1) + 1, cursor) : undefined;
  return { foundBy: path ? "cursor" : "series", to };
}

function byChoice(reading: Reading): Step | undefined {
  const { page, settings } = reading;
  if (typeof settings.next !== "string") return undefined;
  if (page.kind === "json")
    return { foundBy: "chosen", ...stepTo(entryAt(page.json, settings.next), reading, "chosen") };
  const url = findChosenLink(page, settings.next);
  return url ? { foundBy: "chosen", to: { url } } : undefined;
}

function byHeader({ page, link }: Reading): Step | undefined {
  const url = linkResolver(page)(/<([^<>]*)>[^,<]*;\s*rel="?next\b/i.exec(link ?? "")?.[1] ?? "");
  return url ? { foundBy: "header", to: { url } } : undefined;
}

function byLink({ request, page, settings }: Reading): Step | undefined {
  const url = page.kind === "html" && settings.next === true && findNextLink(page, request.ordinal ?? 1);
  return url ? { foundBy: "link", to: { url } } : undefined;
}

/** A browser has already pressed whatever controls a rendered page has. */
function byPostback({ request, page, records, claims, settings }: Reading): Step | undefined {
  if (settings.render || !records.length || claims.isLast) return undefined;
  const chosen = typeof settings.next === "string" ? settings.next : undefined;
  return findPostback(page, request.ordinal ?? 1, chosen) && { foundBy: "postback", to: { url: page.url } };
}

function byKey(reading: Reading): Step | undefined {
  const entries = nextEntries(reading.envelope);
  const step = entries.map((entry) => stepTo(entry, reading, "key")).find(Boolean);
  return step ?? (entries.some(({ value }) => !value) && !reading.claims.hasMore ? { foundBy: "key" } : undefined);
}

/** A key's value may be a link, the next page's number, its offset, or a cursor. */
function stepTo(
  entry: Entry,
  { request, page, records, claims, envelope }: Reading,
  foundBy: FoundBy,
): Step | undefined {
  const text = textOf(entry);
  if (!text) return undefined;
  if (looksLikeLink(text) || (foundBy === "chosen" && /ur[il]|link|href/.test(entry.key))) {
    const url = linkResolver(page)(text);
    return url ? { foundBy, to: { url } } : undefined;
  }
  if (!records.length || claims.isLast) return undefined;
  if (!/^\d+$/.test(text) || /cursor|token|after/.test(entry.key)) {
    const named = entry.path.split(".").at(-1) ?? "";
    const usual = entry.key === "endcursor" ? "after" : named.replace(/^next_?(.)/i, (_, first) => first.toLowerCase());
    const name = findParameter(request, "cursor")?.name ?? (usual === "next" ? "cursor" : usual);
    return { foundBy: "cursor", to: withParameter(request, name, text) };
  }
  const isOffset = /offset|start|skip/.test(entry.key) || (!/page/.test(entry.key) && findParameter(request, "offset"));
  const kind = isOffset ? "offset" : "page";
  const name = findParameter(request, kind)?.name ?? echoed(envelope, kind) ?? kind;
  return { foundBy, to: withParameter(request, name, Number(text)) };
}

/** Counts on from the address's own number. Where it has none and a reply says that there is more, tries the usual ones. */
function byAddress({ request, page, records, claims, envelope }: Reading): Step | undefined {
  const hasMore =
    claims.hasMore || claims.isLast === false || (claims.total ?? 0) > (request.recordsBefore ?? 0) + records.length;
  if (!records.length || claims.isLast || (isLed(request) && !hasMore)) return undefined;
  const [number, offset] = [findParameter(request, "page"), findParameter(request, "offset")];
  const step = Math.min(records.length, Number(findParameter(request, "size")?.value) || records.length);
  const go = (name: string, value: number): Step => ({ foundBy: "address", to: withParameter(request, name, value) });
  const own = number ?? offset;
  // `?p=1` and `?page=57` may name an article.
  const isSeries = own && (request.foundBy || hasMore || (Number(own.value) <= 1 && own.name !== "p"));
  if (isSeries) return go(own.name, Number(own.value) + (number ? 1 : step));
  if (!hasMore || page.kind !== "json") return undefined;
  if (envelope.some(({ key }) => key === "exceededtransferlimit")) return go("resultOffset", step);
  const offsetName = echoed(envelope, "offset");
  const current = envelope.find(({ key, value }) => PARAMETERS.page.test(key) && typeof value === "number");
  if (offsetName) return go(offsetName, step);
  if (current || claims.pages) return go(echoed(envelope, "page") ?? "page", Number(current?.value ?? 1) + 1);
  const [to, ...untried] = USUAL_PARAMETERS.map((name) => withParameter(request, name, name === "page" ? 2 : step));
  return { foundBy: "address", to, untried };
}

/** A reply often repeats the parameters that it took. */
function echoed(envelope: Entry[], kind: "page" | "offset"): string | undefined {
  const entry = envelope.find(({ key }) => PARAMETERS[kind].test(key) && !/^(current|from)/.test(key));
  return entry?.path.split(".").at(-1);
}

function fill(
  template: string,
  { body, paging }: Omit<PagingSettings, "next">,
  ordinal: number,
  cursor?: string,
): Address {
  const values = { page: paging.from + (ordinal - 1) * paging.step, cursor: cursor ?? null };
  const fillText = (text: string, encode: (value: string) => string): string =>
    text.replace(PLACEHOLDER, (_, name: keyof typeof values) => encode(String(values[name] ?? "")));
  // In JSON, a value that is a placeholder and nothing else keeps its type.
  const fillValue = (_: string, value: unknown): unknown => {
    if (value === "{page}" || value === "{cursor}") return value === "{page}" ? values.page : values.cursor;
    return typeof value === "string" ? fillText(value, String) : value;
  };
  const url = new URL(fillText(template, encodeURIComponent)).href;
  return { url, body: typeof body === "string" ? fillText(body, encodeURIComponent) : JSON.stringify(body, fillValue) };
}

function textOf({ value }: Entry): string | undefined {
  return (typeof value === "string" || typeof value === "number") && value ? String(value) : undefined;
}
