import { isDeepStrictEqual } from "node:util";
import type { DataRecord } from "../../model/record.ts";
import type { Figures, Run } from "../../model/source/run.ts";
import type { Page } from "../../page/page.ts";
import type { Sql } from "../../store/db/database.ts";
import { publishedRecords, readKnown } from "../../store/features/versions.ts";
import { readProgress } from "../../store/runs/frontier.ts";
import { getRun } from "../../store/runs/runs.ts";
import { firstFetches } from "../../store/runs/saved-pages.ts";
import { keyRanges, readStaged } from "../../store/runs/staged-records.ts";
import { getSource, readExtraction } from "../../store/sources/sources.ts";
import { applyWrapper } from "../../wrapper/apply.ts";
import { repairWrapper } from "../../wrapper/repair.ts";
import { fieldsOf, type Wrapper } from "../../wrapper/wrapper.ts";
import { pageOrDocument } from "../documents.ts";
import type { Extraction } from "../kinds/site/extractor.ts";
import { inPool, LEARNING } from "../threads.ts";

/** A repaired extraction to try, or why there is none where one was sought. */
export interface Mending {
  extraction?: Extraction;
  refusal?: string;
}

const PAGES_TRIED = { list: 3, detail: 8 };
const KNOWN_RECORDS = 2000;
const MIN_SHARE_KEEPING_IDS = 0.5;

/** Tries to repair the wrapper of a run that the gate has stopped, where what it lost looks like a redesign. */
export const mend = inPool(import.meta.url, tryRepair, LEARNING);

async function tryRepair(sql: Sql, run: Run, lost: { records: boolean; fields: string[] }): Promise<Mending> {
  if (!run.settings.repair || run.trigger === "replay") return {};
  const extraction = (await readExtraction(sql, run.extractionId)) as Extraction;
  const { wrapper, detail } = extraction;
  const lostIn = (part?: Wrapper): boolean =>
    Boolean(part && fieldsOf(part).some((name) => lost.fields.includes(name)));
  const isRepair = run.trigger === "repair";
  // Records that went with failed pages were lost to the network, not to a redesign.
  const lostRecords = lost.records && !run.capped && !(await readProgress(sql, run.id)).pagesFailed;

  if (wrapper && !isRepair && (lostRecords || (lostIn(wrapper) && !lostIn(detail?.wrapper)))) {
    const { repaired, refusal } = await repair(sql, run, wrapper, "list");
    return { refusal, extraction: repaired && { ...extraction, wrapper: repaired } };
  }
  // Redesigned detail pages come to light only once the list is repaired, so a repair may have one of its own.
  const mayChain = !isRepair || (await getRun(sql, run.basisRunId ?? run.id)).trigger !== "repair";
  if (!detail?.wrapper || !lostIn(detail.wrapper) || !mayChain) return {};
  const { repaired, refusal } = await repair(sql, run, detail.wrapper, "detail");
  return { refusal, extraction: repaired && { ...extraction, detail: { ...detail, wrapper: repaired } } };
}

async function repair(
  sql: Sql,
  run: Run,
  wrapper: Wrapper,
  kind: keyof typeof PAGES_TRIED,
): Promise<{ repaired?: Wrapper; refusal?: string }> {
  const kinds = kind === "list" ? (["list", "entry"] as const) : [kind];
  const fetches = await firstFetches(sql, run, [...kinds], PAGES_TRIED[kind], Boolean(wrapper.documents));
  const urls = fetches.map(({ request }) => request.url);
  const known = await publishedRecords(sql, run.sourceId, urls, KNOWN_RECORDS);
  if (!fetches.length || !known.length) return {};
  const pages: Page[] = [];
  for (const { url, bytes, headers } of fetches) pages.push(await pageOrDocument(sql, url, bytes, headers.contentType));
  const fields = fieldsOf(wrapper);
  const own = (record: DataRecord): DataRecord =>
    Object.fromEntries(Object.entries(record).filter(([name]) => fields.includes(name)));
  const result = repairWrapper(wrapper, pages, known.map(own));
  if (result.status === "refused") return { refusal: `${result.reason}` };
  // A wrapper that reads these pages as the old one does mends nothing: the site itself has less.
  const isSame = pages.every((page) =>
    isDeepStrictEqual(applyWrapper(result.wrapper, page), applyWrapper(wrapper, page)),
  );
  return isSame ? {} : { repaired: result.wrapper };
}

/** What stops a repair that passes the gate from being adopted unseen. */
export async function doubtsAboutRepair(sql: Sql, run: Run, figures: Figures): Promise<string[]> {
  const source = await getSource(sql, run.source);
  let [found, kept] = [0, 0];
  for (const range of keyRanges(figures.records)) {
    const known = new Set((await readKnown(sql, source, range)).map(({ keyHash }) => keyHash));
    const keys = new Set((await readStaged(sql, run.id, range)).map(({ keyHash }) => keyHash));
    found += keys.size;
    kept += [...keys].filter((key) => known.has(key)).length;
  }
  if (kept >= found * MIN_SHARE_KEEPING_IDS) return [];
  return [`Only ${kept} of the ${found} records that the repaired pattern finds were in the layer before.`];
}
