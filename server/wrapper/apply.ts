import { groupBy } from "../lib/group-by.ts";
import { withTimeLimit } from "../lib/time-limit.ts";
import type { DataRecord } from "../model/record.ts";
import type { Page } from "../page/page.ts";
import { type View, viewOf } from "../page/view.ts";
import { findJsonRecords } from "./apply-json.ts";
import { type FoundObject, findObjects } from "./assemble.ts";
import { unique } from "./collections.ts";
import { hiddenEmailsRemark, withoutHiddenEmails } from "./hidden-emails.ts";
import { whyNoListing } from "./notices.ts";
import { mayRunAway } from "./rules/runaway.ts";
import { pageScope } from "./rules/scope.ts";
import { isRepeat } from "./view-offsets.ts";
import type { JsonPattern, Wrapper } from "./wrapper.ts";

/** Ample for the largest page allowed, on a busy machine. */
const TIME_LIMIT_MS = 10_000;
/** Starting the watchdog takes as long as parsing a small page, so plain paths on such a page go without. */
const MAX_UNWATCHED_LENGTH = 100_000;

export interface ApplyOptions {
  /** How long the wrapper's patterns may run on the page. */
  timeLimitMs?: number;
}

/** A page's records, and whole sentences on what was left out of them. */
export interface Applied {
  records: DataRecord[];
  remarks: string[];
}

export function applyWrapper(wrapper: Wrapper, page: Page, options: ApplyOptions = {}): DataRecord[] {
  return applyWithRemarks(wrapper, page, options).records;
}

export function applyWithRemarks(wrapper: Wrapper, page: Page, options: ApplyOptions = {}): Applied {
  const { found, remarks } = findRecords(wrapper, page, options);
  return { records: found.map(({ record }) => record), remarks };
}

/** The records with their places in the text of the wrapper's view of the page. Values from JSON have no place. */
export function findRecords(
  wrapper: Wrapper,
  page: Page,
  options: ApplyOptions = {},
): { found: FoundObject[]; view: View; remarks: string[] } {
  const view = viewOf(page, wrapper.tidy ?? []);
  const matched = matchPatterns(wrapper, view, options);
  const isDetail = wrapper.record && !wrapper.record.each;
  const notice = isDetail && matched[0] && whyNoListing(wrapper, view.page, matched[0]);
  if (notice) return { found: [], view, remarks: [notice] };
  const found = matched.map((one) => ({ ...one, record: withoutHiddenEmails(one.record) }));
  const hidesEmails = found.some(({ record }, n) => record !== matched[n]?.record);
  return { found, view, remarks: hidesEmails ? [hiddenEmailsRemark(page.url)] : [] };
}

function matchPatterns({ record, json }: Wrapper, view: View, options: ApplyOptions): FoundObject[] {
  const { timeLimitMs = TIME_LIMIT_MS } = options;
  // The page is read first, so that the limit is on the patterns alone.
  const scope = record && pageScope(view.page);
  const data = json ? view.original.json : null;
  const match = (): FoundObject[] => {
    const hidden = json ? findJsonRecords(json, data) : [];
    if (!record || !scope) return hidden.map((found) => ({ record: found, start: 0, end: 0, parts: new Map() }));
    const shown = findObjects(record, scope).filter((found) => !repeatsRowAbove(found, view));
    return json ? withHiddenFields(shown, hidden, json) : shown;
  };
  if (record && !json && view.page.source.length <= MAX_UNWATCHED_LENGTH && !mayRunAway(record)) return match();
  return withTimeLimit(
    timeLimitMs,
    match,
    () =>
      `The wrapper was stopped after ${timeLimitMs / 1000} s on ${view.page.url}: one of its patterns runs away. ` +
      "Simplify any pattern that was written by hand, or learn the wrapper again.",
  );
}

/** Where every field spans several rows, those rows are one record. */
function repeatsRowAbove({ parts }: FoundObject, view: View): boolean {
  return view.repeats.size > 0 && [...parts.values()].flat().every((part) => isRepeat(view, part));
}

/** What the page shows wins, and a record that two different objects could belong to takes neither. */
function withHiddenFields(shown: FoundObject[], hidden: DataRecord[], { joinOn }: JsonPattern): FoundObject[] {
  const keyOf = (record: DataRecord): unknown => (joinOn === undefined ? "" : record[joinOn]);
  const byKey = groupBy(hidden, keyOf);
  return shown.map((found) => {
    const key = keyOf(found.record);
    const partners = key === undefined ? [] : (byKey.get(key) ?? []);
    if (unique(partners.map((partner) => JSON.stringify(partner))).length !== 1) return found;
    return { ...found, record: { ...found.record, ...partners[0], ...found.record } };
  });
}
