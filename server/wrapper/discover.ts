import { groupBy } from "../lib/group-by.ts";
import { withTimeLimit } from "../lib/time-limit.ts";
import { UsageError } from "../model/errors.ts";
import { isRecognised } from "../model/layer/field-names.ts";
import type { DataRecord } from "../model/record.ts";
import type { Page } from "../page/page.ts";
import { shareOf } from "./collections.ts";
import { findRows } from "./discovering/find-rows.ts";
import type { Row } from "./discovering/row.ts";
import type { ExamplePage } from "./learning/lesson.ts";
import { fieldNames } from "./learning/lesson.ts";
import { relearn } from "./relearn.ts";
import type { Wrapper } from "./wrapper.ts";

export interface Discovery {
  wrapper: Wrapper;
  /** What it was learned from, one record to an entry. A person can correct these and learn again. */
  examples: ExamplePage[];
}

/** Pages are compared with each other, so all of them are in memory at once. */
export const MAX_DISCOVERY_PAGES = 500;
const TIME_LIMIT_MS = 120_000;
const MAX_LEARNED_FIELDS = 12;
const MIN_FILL_TO_LEARN = 0.4;
const MAX_ROUNDS = 2;

/** Finds records with no examples. Gives those of each page, in order. */
export function discoverRecords(pages: Page[]): DataRecord[][] {
  const byPage = groupBy(rowsOn(pages), ({ page }) => page);
  return pages.map((page) => byPage.get(page)?.map(({ record }) => record) ?? []);
}

/** Learns a wrapper from the records that `discoverRecords` finds. Gives nothing if none are regular enough. */
export function discoverWrapper(pages: Page[]): Discovery | undefined {
  const rows = rowsOn(pages);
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
  return withTimeLimit(
    TIME_LIMIT_MS,
    () => findRows(pages),
    () => `Looking for records was stopped after ${TIME_LIMIT_MS / 1000} s. Give fewer or smaller pages.`,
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
