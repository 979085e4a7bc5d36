import { groupBy } from "../lib/group-by.ts";
import { withTimeLimit } from "../lib/time-limit.ts";
import { UsageError } from "../model/errors.ts";
import { isRecognised } from "../model/layer/field-names.ts";
import type { DataRecord } from "../model/record.ts";
import { excerptOf } from "../page/excerpt.ts";
import type { Page } from "../page/page.ts";
import { viewOf } from "../page/view.ts";
import { shareOf } from "./collections.ts";
import { findRows } from "./discovering/find-rows.ts";
import type { Row } from "./discovering/row.ts";
import { nestSpannedRows } from "./discovering/spanned-rows.ts";
import { withoutHiddenEmails } from "./hidden-emails.ts";
import type { ExamplePage } from "./learning/lesson.ts";
import { fieldNames } from "./learning/lesson.ts";
import { relearn } from "./relearn.ts";
import { hintsInOriginal } from "./view-offsets.ts";
import type { Wrapper } from "./wrapper.ts";

export interface Discovery {
  wrapper: Wrapper;
  /** What it was learned from, one record to an entry, on an excerpt of a long page. A person can correct these and learn again. */
  examples: ExamplePage[];
}

/** Pages are compared with each other, so all of them are in memory at once. */
export const MAX_DISCOVERY_PAGES = 500;
const TIME_LIMIT_MS = 120_000;
const MAX_LEARNED_FIELDS = 12;
const MIN_FILL_TO_LEARN = 0.4;
const MAX_ROUNDS = 2;
/** In characters: some sixty short records, which show a list's fields as well as thousands do. */
const EXCERPT_LENGTH = 6000;

/** Finds records with no examples. Gives those of each page, in order. */
export function discoverRecords(pages: Page[]): DataRecord[][] {
  const byPage = groupBy(rowsOn(pages), ({ page }) => page);
  return pages.map((page) => byPage.get(page)?.map(({ record }) => record) ?? []);
}

/** Learns a wrapper from the records that `discoverRecords` finds. Gives nothing if none are regular enough. */
export function discoverWrapper(pages: Page[]): Discovery | undefined {
  const rows = rowsOn(pages.map((page) => excerptOf(page, EXCERPT_LENGTH)));
  const usual = fieldNames(rows.map(({ record }) => record)).filter(
    (name) => shareOf(rows, ({ record }) => record[name]) >= MIN_FILL_TO_LEARN,
  );
  const recognised = usual.filter(isRecognised);
  const spare = usual
    .filter((name) => !isRecognised(name))
    .slice(0, Math.max(MAX_LEARNED_FIELDS - recognised.length, 0));
  for (const names of spare.length ? [[...recognised, ...spare], recognised] : [recognised]) {
    const learned = relearn(examplesOf(rows, names), MAX_ROUNDS);
    if (learned) return learned;
  }
}

function rowsOn(pages: Page[]): Row[] {
  checkPageCount(pages.length);
  const views = new Map(pages.map((page) => viewOf(page)).map((view) => [view.page, view]));
  const rows = withTimeLimit(
    TIME_LIMIT_MS,
    () => groupBy(findRows([...views.keys()]), ({ page }) => page),
    () => `Looking for records was stopped after ${TIME_LIMIT_MS / 1000} s. Give fewer or smaller pages.`,
  );
  return [...views.values()].flatMap((view) =>
    nestSpannedRows(rows.get(view.page) ?? [], view).map(({ record, hints }) => ({
      page: view.original,
      record: withoutHiddenEmails(record),
      hints: hintsInOriginal(view, hints),
    })),
  );
}

export function checkPageCount(count: number): void {
  if (count <= MAX_DISCOVERY_PAGES) return;
  throw new UsageError(
    `Records can be discovered on at most ${MAX_DISCOVERY_PAGES} pages at once. Run "geoglean learn --auto" on a few, and extract the rest with that wrapper.`,
  );
}

function examplesOf(rows: Row[], names: string[]): ExamplePage[] {
  return rows.flatMap(({ page, record, hints }) => {
    const kept = Object.entries(record).filter(([name]) => names.includes(name));
    const own = hints.filter(({ field }) => names.includes(field));
    return kept.length ? [{ page, records: [Object.fromEntries(kept)], hints: own }] : [];
  });
}
