import { withTimeLimit } from "../lib/time-limit.ts";
import type { DataRecord } from "../model/record.ts";
import type { Page } from "../page/page.ts";
import { findJsonRecords } from "./apply-json.ts";
import { type FoundObject, findObjects } from "./assemble.ts";
import { groupBy, unique } from "./collections.ts";
import { pageScope } from "./rules/scope.ts";
import type { JsonPattern, Wrapper } from "./wrapper.ts";

/** Ample for the largest page allowed, on a busy machine. */
const TIME_LIMIT_MS = 10_000;

export interface ApplyOptions {
  /** How long the wrapper's patterns may run on the page. */
  timeLimitMs?: number;
}

export function applyWrapper(wrapper: Wrapper, page: Page, options: ApplyOptions = {}): DataRecord[] {
  return findRecords(wrapper, page, options).map((found) => found.record);
}

/** The records with their places in the page's visible text. Values from JSON have no place. */
export function findRecords(wrapper: Wrapper, page: Page, options: ApplyOptions = {}): FoundObject[] {
  const { record, json } = wrapper;
  const { timeLimitMs = TIME_LIMIT_MS } = options;
  // The page is read first, so that the limit is on the patterns alone.
  const scope = record && pageScope(page);
  const data = json ? page.json : null;
  return withTimeLimit(
    timeLimitMs,
    () => {
      const hidden = json ? findJsonRecords(json, data) : [];
      if (!record || !scope) return hidden.map((found) => ({ record: found, start: 0, end: 0, parts: new Map() }));
      const shown = findObjects(record, scope);
      return json ? withHiddenFields(shown, hidden, json) : shown;
    },
    () =>
      `The wrapper was stopped after ${timeLimitMs / 1000} s on ${page.url}: one of its patterns runs away. ` +
      "Simplify any pattern that was written by hand, or learn the wrapper again.",
  );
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
