import { groupBy } from "../../lib/group-by.ts";
import { textsOf } from "../../model/record.ts";
import type { Figures, Run, RunReport, StoredRecord } from "../../model/source/run.ts";
import type { Sql } from "../../store/db/database.ts";
import { readingAhead } from "../../store/db/in-batches.ts";
import { readSetting } from "../../store/db/settings.ts";
import { countRejected, type NotedPage, notedPages, readProgress } from "../../store/runs/frontier.ts";
import { readGaps } from "../../store/runs/list-pages.ts";
import { keyRanges, readStaged, type StagedRecord } from "../../store/runs/staged-records.ts";
import { kindOf } from "../kinds/kinds.ts";
import { distinct, type KeyRule } from "./identity.ts";

const MAX_LISTED = 5;

/** Reports on a run that has read its pages. The gate has not spoken yet, so the only reasons are those of a failure. */
export async function measureRun(sql: Sql, run: Run, rule: KeyRule, superseded: number): Promise<RunReport> {
  const progress = await readProgress(sql, run.id);
  const noted = await notedPages(sql, run.id);
  const { figures, sharedKeys } = await countRecords(sql, run, rule, progress.records);
  // With nothing found and pages lost, the loss is the cause, and there is nothing that a person could publish.
  if (!figures.records && progress.pagesFailed) {
    return { figures, complete: false, reasons: notesOf(noted.filter((page) => page.failed)), warnings: [] };
  }
  const rejected = await countRejected(sql, run.id);
  const gaps = [
    ...(run.capped
      ? [`It stopped at the cap of ${run.settings.maxPages} pages. If the list is longer, raise maxPages.`]
      : []),
    ...notesOf(noted.filter((page) => page.failed)),
    ...fewOf(await readGaps(sql, run.id), "more doubts stand"),
  ];
  const warnings = [
    ...kindOf(run.settings).remarks(run.settings, progress.records - figures.records - superseded),
    ...(superseded ? [describeSuperseded(superseded)] : []),
    ...gaps,
    ...notesOf(noted.filter((page) => !page.failed)),
    ...rejected.map(
      ({ reason, count }) => `${count} ${count === 1 ? "record was" : "records were"} rejected: ${reason}.`,
    ),
    ...sharedKeys,
    ...((await readSetting(sql, "town"))
      ? []
      : ["No record has a pin, because the town is not set up yet. Add its address files with `reference add`."]),
  ];
  return {
    figures,
    complete: !gaps.length,
    ...(gaps.length && { gaps }),
    reasons: [],
    warnings,
    ...(rejected.length && { rejected }),
  };
}

async function countRecords(
  sql: Sql,
  run: Run,
  rule: KeyRule,
  rows: number,
): Promise<{ figures: Figures; sharedKeys: string[] }> {
  const figures = noFigures();
  const examples: string[] = [];
  let shared = 0;
  for await (const staged of readingAhead(keyRanges(rows), (range) => readStaged(sql, run.id, range))) {
    for (const group of groupBy(staged, (item) => item.keyHash).values()) {
      const found = distinct(group, rule.volatile);
      if (found.length > 1 && shared++ < MAX_LISTED) examples.push(describeSharedKey(found, rule));
      for (const item of found) addTo(figures, item);
    }
  }
  const more = shared > MAX_LISTED ? [`${shared - MAX_LISTED} more keys are shared.`] : [];
  return { figures: { ...figures, filled: { ...figures.filled } }, sharedKeys: [...examples, ...more] };
}

export function noFigures(): Figures {
  // A field may have any name, such as "constructor".
  return { records: 0, matched: 0, filled: Object.create(null) };
}

export function addTo(figures: Figures, { record, geocoding, shape }: StoredRecord): void {
  if (shape?.kind === "own") figures.shaped = (figures.shaped ?? 0) + 1;
  figures.records++;
  if (geocoding.status === "matched") figures.matched++;
  for (const field of Object.keys(record)) figures.filled[field] = (figures.filled[field] ?? 0) + 1;
}

function describeSuperseded(count: number): string {
  const listings = count === 1 ? "1 listing is of a case" : `${count.toLocaleString("en")} listings are of cases`;
  return `${listings} that came up again later. The latest is on the map, and the others are in its history.`;
}

function describeSharedKey(found: StagedRecord[], rule: KeyRule): string {
  const key = rule.fields.flatMap((field) => textsOf(found[0]?.record[field])).join(", ");
  return `${found.length} different records share the key "${key.slice(0, 100)}". All are kept; add a field to "key" to tell them apart.`;
}

function notesOf(pages: NotedPage[]): string[] {
  return fewOf(
    [...new Set(pages.map((page) => page.note))],
    `more pages ${pages[0]?.failed ? "failed" : "have remarks"}`,
  );
}

export function fewOf(sentences: string[], others: string): string[] {
  const more = sentences.length - MAX_LISTED;
  return more > 0 ? [...sentences.slice(0, MAX_LISTED), `${more} ${others}.`] : sentences;
}
