import { digest } from "../../lib/digest.ts";
import type { Doubt, ListMemory, PageEvidence } from "../../model/source/list-page.ts";
import type { PageRequest } from "../../model/source/page-request.ts";
import type { EmptyLook } from "./empty-page.ts";

// A site may end its list in an odd way for good, and its closed listings must still go.
const THREE_RUNS = { runs: 3, days: 0 };
const A_WEEK = { runs: 3, days: 7 };
// A total that is further off than this is not explained by a few rows that the wrapper cannot read.
const MAX_UNREAD_SHARE = 0.1;
const NO_PAGE_AFTER = "last page";

export interface ReadPage extends PageEvidence {
  id: number;
  request: PageRequest;
  /** Of a page with no rows. */
  look?: EmptyLook;
  /** An ontology found it to be about something else. */
  isSkipped?: boolean;
  /** It is the first page of a search, and says in so many words that nothing was found. */
  foundNothing?: boolean;
}

export interface Verdict {
  /** Each with the pages that a second answer from might settle it. */
  doubts: (Doubt & { pages: ReadPage[] })[];
  /** Pages that no longer give or lead to what they did, which may be nothing but a shorter list. */
  surprises: ReadPage[];
  /** The last page that had records of its own. */
  reach: number;
  /** What to remember, if the list turns out whole. */
  memory: ListMemory;
}

interface List {
  pages: ReadPage[];
  /** Those with a record that no earlier page had. */
  full: ReadPage[];
  last?: ReadPage;
  /** The page that was asked for after the last, and gave nothing new. */
  end?: ReadPage;
  /** The run's pages that give the same total or page count: one list may be entered at several, unless it is a search's. */
  kin: ReadPage[];
  total?: number;
  before: ListMemory;
  isRunEmpty: boolean;
}

const CHECKS: ((list: List) => Verdict["doubts"])[] = [holes, ending, unlinked, unreached, cutOff, shortfall];

/** Weighs the evidence that one of a run's lists was read to its end. `before` is what the last run learned of it. */
export function judgeList(own: ReadPage[], all: ReadPage[], before: ListMemory = { reach: 0 }): Verdict {
  const pages = own.toSorted((a, b) => ordinalOf(a) - ordinalOf(b));
  const seen = new Set<string>();
  const full = pages.filter(({ rows }) => seen.size < rows.reduce((more, row) => more.add(row), seen).size);
  const last = full.at(-1);
  const reach = last ? ordinalOf(last) : 0;
  const end = pages.find((page) => ordinalOf(page) === reach + 1 && !page.request.isProbe);
  // A list that grows or shrinks while it is read gives several totals.
  const counted = (last ? full : pages.slice(0, 1)).filter((page) => page.total !== undefined);
  const total = counted.length
    ? counted.reduce((least, page) => Math.min(least, page.total ?? 0), Infinity)
    : undefined;
  const isKin = (page: ReadPage): boolean =>
    page.request.list === pages[0]?.request.list ||
    (!page.request.walk?.search &&
      (total === undefined ? last?.pages !== undefined && page.pages === last.pages : page.total === total));
  const isRunEmpty = all.every(({ rows }) => !rows.length);
  const list = { pages, full, last, end, kin: all.filter(isKin), total, before, isRunEmpty };
  const hasEndedEarly = last && reach < before.reach && !last.leadsOn;
  return {
    doubts: CHECKS.flatMap((check) => check(list)),
    surprises: [...(hasEndedEarly ? [last] : []), ...(end && hadRecords(list, end) ? [end] : [])],
    reach,
    memory: { reach, ending: end ? endingOf(end) : NO_PAGE_AFTER, isClosed: last?.isClosed },
  };
}

/** Pages with nothing, before a page with something. */
function holes(list: List): Verdict["doubts"] {
  const full = new Set(list.full);
  const reach = list.last ? ordinalOf(list.last) : 0;
  return list.pages
    .filter((page) => ordinalOf(page) < reach && !full.has(page) && !isOffTopic(list, page))
    .map((page) => ({
      key: `hole ${ordinalOf(page)} ${formOf(page)}`,
      text: `${describe(page)}, though later pages have some.`,
      patience: page.look === "outage" ? undefined : hadRecords(list, page) || page.refusal ? A_WEEK : THREE_RUNS,
      pages: [page],
    }));
}

/** The page after the last: is it the site's way to end a list, or a fault where records should be? */
function ending(list: List): Verdict["doubts"] {
  const { end, last, before, total } = list;
  if (!end || end.foundNothing || isOffTopic(list, end)) return [];
  const had = hadRecords(list, end);
  const isPromised = end.request.guessed === false;
  const hasFailed = end.look === "outage" || (end.refusal !== undefined && !meansNoSuchPage(end.refusal.status));
  const isStrange = end.look?.startsWith("strange");
  const doubt = (patience: Doubt["patience"]): Verdict["doubts"] => {
    const why = had ? ", though it had some last time" : isPromised ? ", though the page before leads to it" : "";
    return [{ key: `end ${ordinalOf(end)} ${formOf(end)}`, text: `${describe(end)}${why}.`, patience, pages: [end] }];
  };
  const isCounted = last?.isLast || (total !== undefined && list.full.length > 1 && countRows(list.kin) >= total);
  if (!had && (isCounted || (isShort(list) && !(isPromised && (hasFailed || isStrange))))) return [];
  // Nothing is known of what lies past a list that used to end where its links did, or has never been seen to end.
  const isTrial =
    !isPromised && ordinalOf(end) > 1 && (before.ending === NO_PAGE_AFTER || (!before.ending && !isStrange));
  if (hasFailed)
    return doubt(isTrial && end.request.foundBy === "address" && ordinalOf(end) === 2 ? THREE_RUNS : undefined);
  if (isCounted || isTrial || before.ending === endingOf(end) || (!had && !isPromised)) return [];
  if (isStrange || (isPromised && end.refusal)) return doubt(A_WEEK);
  // Some lists have a next link on every page, and the gate holds a run that finds nothing at all.
  if (list.isRunEmpty || (!had && end.leadsOn && !before.ending)) return [];
  return doubt(THREE_RUNS);
}

/** A page that is still there, with records of its own, though nothing leads to it. */
function unlinked({ full }: List): Verdict["doubts"] {
  return full.flatMap((page, index) => {
    const previous = full[index - 1];
    if (!page.request.isProbe || !previous || previous.leadsOn) return [];
    const text = `${previous.request.url} no longer leads on, though ${page.request.url} still has records.`;
    return [{ key: `unlinked ${ordinalOf(page)}`, text, patience: A_WEEK, pages: [previous] }];
  });
}

/** The last page that was read says itself that it is not the last. */
function unreached({ pages, last, end, kin, total }: List): Verdict["doubts"] {
  const isCounted = kin.some((page) => page.isLast && page.rows.length);
  const stuck = pages.filter((page) => page.stuck && !isCounted && !page.request.isProbe);
  const doubts = stuck.map((page) => ({
    key: `stuck ${ordinalOf(page)}`,
    text: `${page.request.url} has more than was read. ${page.stuck}`,
    pages: [page],
  }));
  const saysMore = last?.isLast === false || (last?.hasMore && (!end || end.rows.length > 0 || end.refusal));
  if (!last || !saysMore || isCounted || doubts.length || countRows(kin) >= (total ?? Infinity)) return doubts;
  const claim = last.pages ? `the list has ${last.pages} pages` : "the list goes on";
  const text = `${last.request.url} says that ${claim}, but no more could be read.`;
  return [{ key: "unreached", text, pages: [end ?? last] }];
}

/** A server that fails while it writes a page still answers 200. */
function cutOff({ full, before }: List): Verdict["doubts"] {
  if (!before.isClosed && !full.some((page) => page.isClosed)) return [];
  return full
    .filter((page) => page.isClosed === false)
    .map((page) => ({
      key: `cut ${ordinalOf(page)}`,
      text: `${page.request.url} breaks off before its end.`,
      patience: A_WEEK,
      pages: [page],
    }));
}

function shortfall({ full, last, end, kin, pages, total: stated, before }: List): Verdict["doubts"] {
  const firstPages = new Map(full.toReversed().flatMap((page) => page.rows.map((row) => [row, page] as const)));
  const repeatsOf = (page: ReadPage): string[] => page.rows.filter((row) => firstPages.get(row) !== page);
  const repeats = full.flatMap(repeatsOf);
  // "30 pharmacies" is a total if the pages have just that many places for one.
  const places = full.reduce((sum, page) => sum + page.rows.length, 0);
  const total = stated ?? (repeats.length && full[0]?.figures?.includes(places) ? places : 0);
  const found = countRows(kin);
  if (found >= total) return [];
  // A last page with a round number of rows is more likely full than last.
  const hasEnded = last && (last.isLast || last.rows.length % 5 !== 0 || end !== undefined || full.length > 1);
  const isSlight = hasEnded && total - found <= Math.max(total * MAX_UNREAD_SHARE, 1);
  const isOdd = (page: ReadPage): boolean =>
    page.rows.length < (full[0]?.rows.length ?? 0) || repeatsOf(page).length > 0;
  const shown = repeats.length ? `, and shows ${repeats.length} of them on more than one page` : "";
  return [
    {
      key: `short ${digest(repeats.sort())}`,
      size: total - found,
      text: `${pages[0]?.request.url} counts ${total} records${shown}, but ${found} were read.`,
      patience: isSlight ? (before.ending || repeats.length ? A_WEEK : THREE_RUNS) : undefined,
      pages: [...full.filter((page) => page === last || isOdd(page)), ...(end ? [end] : [])],
    },
  ];
}

/** A record on two pages counts once. Two alike on one page are two to the site. */
function countRows(pages: ReadPage[]): number {
  const most = new Map<string, number>();
  for (const { rows } of pages) {
    const here = new Map<string, number>();
    for (const row of rows) here.set(row, (here.get(row) ?? 0) + 1);
    for (const [row, count] of here) most.set(row, Math.max(most.get(row) ?? 0, count));
  }
  return [...most.values(), ...pages.map((page) => page.rejected ?? 0)].reduce((sum, count) => sum + count, 0);
}

/** Its pages are all of a size, but for a smaller last one. */
function isShort({ full }: List): boolean {
  const sizes = full.map(({ rows }) => rows.length);
  const lastSize = sizes.pop() ?? 0;
  return new Set(sizes).size === 1 && lastSize < (sizes[0] ?? 0);
}

function isOffTopic(list: List, page: ReadPage): boolean {
  return Boolean(page.isSkipped) && page.look !== "outage" && !hadRecords(list, page);
}

function hadRecords({ before }: List, page: ReadPage): boolean {
  return ordinalOf(page) <= before.reach;
}

/** What sites answer past the end of a list. */
export function meansNoSuchPage(status: number | undefined): boolean {
  return [400, 404, 410, 416, 422].includes(status ?? 0);
}

function endingOf({ request, refusal, rows, look }: ReadPage): string {
  return `${request.guessed === false ? "promised" : "guessed"} ${refusal?.status ?? (rows.length ? "repeat" : look)}`;
}

/** Unlike its ending, this stays the same while a strange page's words change. */
function formOf(page: ReadPage): string {
  return endingOf(page).replace(/(?<=strange) .*/, "");
}

function describe({ request, refusal, rows, look }: ReadPage): string {
  if (refusal) return `${refusal.message.replace(/\.( .*)?$/, "")}, and gave no records`;
  if (look === "outage") return `${request.url} says that the site is out of order, and has no records`;
  return `${request.url} has no ${rows.length ? "new " : ""}records`;
}

function ordinalOf({ request }: ReadPage): number {
  return request.ordinal ?? 1;
}
