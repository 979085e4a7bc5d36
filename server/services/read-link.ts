import { digest } from "../lib/digest.ts";
import type { Bounds } from "../model/layer/bounds.ts";
import { FetchError } from "../model/source/fetch-error.ts";
import type { LinkChoice, LinkStep, RowCondition } from "../model/source/link.ts";
import type { PageEvidence } from "../model/source/list-page.ts";
import type { PageRequest } from "../model/source/page-request.ts";
import type { Answer, Lead, Query, Rows, Service, Table } from "./service.ts";
import { firstAmong, SERVICES } from "./services.ts";

/** What is wanted of a link. */
export interface Wish {
  conditions: RowCondition[];
  /** The town, with a margin. */
  box?: Bounds;
}

/** What one reply comes to. */
export interface Progress {
  follow: PageRequest[];
  rows?: Rows;
  choices?: LinkChoice[];
  evidence?: PageEvidence;
  note?: string;
}

const MAX_HOPS = 6;
/** A table with this share of its rows in the town is the town's own. Its other rows more likely lack a position than lie elsewhere. */
const OWN_TABLE_SHARE = 0.5;
/** A table with no row in the town may only have no positions, so it is read whole up to this size. */
const MAX_UNPLACED_ROWS = 50_000;

/** The first request for a link. Where its path was taken for a service's and is not, the link itself is asked for. */
export function openLink(link: string, wish: Wish, at: Date, hops = 0): PageRequest {
  const itself: PageRequest = { kind: "list", url: link.replace(/#.*/, ""), step: { stage: "find", hops } };
  const { service, found } = firstAmong((one) => one.fromLink?.(new URL(link), at)) ?? {};
  const request = service && found && requestFor(service, found, wish, hops);
  return request && request.url !== itself.url ? withLastResort(request, itself) : (request ?? itself);
}

/** Whether a link's path alone says that it is a service's. */
export function isServiceLink(link: string): boolean {
  return Boolean(firstAmong((service) => service.fromLink?.(new URL(link), new Date())));
}

/** Nothing, where the reply is no service's, and so a file or a page. */
export function advance(step: LinkStep, answer: Answer, wish: Wish): Progress | undefined {
  const service = SERVICES.find(({ name }) => name === step.service);
  if (!service || !step.table) return recognise(step, answer, wish);
  if (step.stage === "count" || step.stage === "count in town") return afterCount(service, step, answer, wish);
  const rows = service.rowsIn?.(answer, step.table);
  if (rows) return afterRows(service, step, rows, wish);
  if (step.stage === "rows" && !step.offset && step.total === undefined) return recognise(step, answer, wish);
  throw new FetchError(`${answer.url.origin}${answer.url.pathname} did not answer with rows.`, { passing: true });
}

/** Why a run that read these pages may not have every row. */
export function gapsIn(pages: PageEvidence[]): string[] {
  const total = pages.reduce((most, page) => Math.max(most, page.total ?? 0), 0);
  const read = new Set(pages.flatMap(({ rows }) => rows)).size;
  const [counted, found] = [total, read].map((count) => count.toLocaleString("en"));
  const short = read < total ? [`The service counts ${counted} rows, but ${found} were read.`] : [];
  return [...new Set(pages.flatMap(({ stuck }) => stuck ?? [])), ...short];
}

function recognise({ hops = 0 }: LinkStep, answer: Answer, wish: Wish): Progress | undefined {
  const lead = firstAmong((service) => service.fromReply?.(answer));
  if (lead && "choices" in lead.found) return { follow: [], choices: lead.found.choices };
  if (lead && hops >= MAX_HOPS)
    throw new FetchError(`${answer.link} leads from one description to another, and to no rows.`);
  if (lead) {
    const { service, found } = lead;
    const next =
      "url" in found ? openLink(found.url, wish, answer.at, hops + 1) : requestFor(service, found, wish, hops + 1);
    return { follow: next ? [next] : [] };
  }
  const rows = firstAmong((service) => service.rowsIn?.(answer));
  if (!rows) return undefined;
  const step = { stage: "rows" as const, service: rows.service.name, table: { url: answer.url.href } };
  // With no table to ask for more of, only a link in the reply can lead on.
  return afterRows(rows.service, step, { ...rows.found, next: rows.found.next ?? false }, wish);
}

function requestFor(service: Service, lead: Lead, wish: Wish, hops: number): PageRequest | undefined {
  if ("choices" in lead) return undefined;
  if ("url" in lead) {
    const orElse = lead.orElse && requestFor(service, lead.orElse, wish, hops);
    return { kind: "list", url: lead.url, step: { stage: "find", hops }, orElse };
  }
  const step: LinkStep = { stage: "count", service: service.name, table: lead.table };
  return service.countUrl ? countRequest(service, step, wish) : pageRequest(service, step, wish);
}

function withLastResort(request: PageRequest, last: PageRequest): PageRequest {
  return { ...request, orElse: request.orElse ? withLastResort(request.orElse, last) : last };
}

function queryOf({ table, box, offset = 0 }: LinkStep, { conditions }: Wish): Query {
  return { offset, box, conditions: (table as Table).canFilter ? conditions : [] };
}

/** A service that cannot count is read without. */
function countRequest(service: Service, step: LinkStep, wish: Wish): PageRequest {
  const url = service.countUrl?.(step.table as Table, queryOf(step, wish)) ?? "";
  return { kind: "list", url, step, orElse: pageRequest(service, { ...step, box: undefined, total: step.all }, wish) };
}

function pageRequest(service: Service, step: LinkStep, wish: Wish): PageRequest {
  const url = service.pageUrl?.(step.table as Table, queryOf(step, wish)) ?? "";
  return { kind: "list", url, step: { ...step, stage: "rows" } };
}

function afterCount(service: Service, step: LinkStep, answer: Answer, wish: Wish): Progress {
  const given = Number(service.countIn?.(answer) ?? Number.NaN);
  const count = Number.isInteger(given) ? given : undefined;
  const read = (more: Partial<LinkStep>): PageRequest[] => [
    pageRequest(service, { ...step, box: undefined, ...more }, wish),
  ];
  if (step.stage === "count") {
    if (!count || !wish.box || !(step.table as Table).canClip) return { follow: read({ total: count }) };
    return { follow: [countRequest(service, { ...step, stage: "count in town", all: count, box: wish.box }, wish)] };
  }
  const { all = 0, box } = step;
  if (count === undefined || count >= all * OWN_TABLE_SHARE || (!count && all <= MAX_UNPLACED_ROWS))
    return { follow: read({ total: all }) };
  const note = `Of the service's ${all.toLocaleString("en")} rows, only the ${count.toLocaleString("en")} that lie in or beside the town were fetched.`;
  return { follow: read({ total: count, box }), note };
}

/**
 * Each page that is asked for by its offset begins with the last row of the one before. If that row is not there, rows
 * went from the table meanwhile, and others may have slipped between the two pages.
 */
function afterRows(service: Service, step: LinkStep, rows: Rows, wish: Wish): Progress {
  const { offset = 0, lastMark, stage } = step;
  const { features } = rows.set;
  const total = rows.total ?? step.total;
  const marks = rows.marks ?? features.map((_, at) => `${offset + at}`);
  const ownMark = rows.marks ? marks.at(-1) : digest(features.at(0), features.at(-1), features.length);
  const isRepeat = marks.length > 0 && ownMark === lastMark;
  const isByOffset = rows.next === undefined && stage === "rows";
  const overlaps = isByOffset && rows.marks !== undefined && marks.length > 1;
  const seen = step.isOverlapping ? marks.indexOf(lastMark ?? "") + 1 : 0;
  const hasSlipped = step.isOverlapping && !seen;
  const end = offset + marks.length;
  const isOpenEnded = total === undefined || service.mayCapCount;
  const wantsMore = rows.hasMore === true || (isOpenEnded ? rows.hasMore !== false : end < total);
  const goesOn = stage === "rows" && marks.length > 0 && !isRepeat && (isByOffset ? wantsMore : Boolean(rows.next));
  const after = { ...step, total, offset: end - Number(overlaps), lastMark: ownMark, isOverlapping: overlaps };
  const next: PageRequest[] = !goesOn
    ? []
    : [rows.next ? { kind: "list", url: rows.next, step: after } : pageRequest(service, after, wish)];
  const parts = (rows.parts ?? []).map(
    ({ url, table }): PageRequest => ({ kind: "list", url, step: { stage: "part", service: service.name, table } }),
  );
  const isCutShort = rows.hasMore && !goesOn && stage === "rows" && !(isRepeat && marks.length === 1);
  const stuck = hasSlipped
    ? "The service's rows changed while they were being read, so some may have been passed over."
    : isCutShort
      ? "The service has more rows than it gave, and no way to ask for them was found."
      : undefined;
  return {
    follow: [...parts, ...next],
    rows: isRepeat ? undefined : { ...rows, set: { ...rows.set, features: features.slice(seen) } },
    evidence: { rows: features.length && !isRepeat ? marks : [], total, stuck },
  };
}
