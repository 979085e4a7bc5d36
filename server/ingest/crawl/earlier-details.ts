import { mentionsListing } from "../../crawl/detail-page.ts";
import { viewsOf } from "../../crawl/render/views.ts";
import { documentFormatOf } from "../../model/file-formats.ts";
import type { Sql } from "../../store/db/database.ts";
import type { PendingPage } from "../../store/runs/frontier.ts";
import { findFetch, firstFetches } from "../../store/runs/saved-pages.ts";
import { readExtraction } from "../../store/sources/sources.ts";
import type { Extraction } from "../kinds/site/extractor.ts";
import { inPool, READING_A_PAGE } from "../threads.ts";
import { type Reading, readFetched } from "./read-fetched.ts";
import type { Crawl } from "./reader.ts";

const PAGES_SAMPLED = 5;

/** Whether the first detail pages, of the last good run or else of this one, all but one mention their listings. */
export const doDetailsMention = inPool(import.meta.url, sampleDetails, READING_A_PAGE);

async function sampleDetails(sql: Sql, { run, lastGoodRunId }: Crawl): Promise<boolean | undefined> {
  const saved = await firstFetches(sql, { ...run, id: lastGoodRunId ?? run.id }, ["detail"], PAGES_SAMPLED);
  if (!saved.length) return undefined;
  if (saved.some(({ bytes }) => documentFormatOf(bytes))) return false;
  const link = ((await readExtraction(sql, run.extractionId)) as Extraction).detail?.link ?? "";
  const mentioning = saved.filter(({ request: { parent: listed = {}, url }, ...fetched }) =>
    viewsOf(fetched).some((page) => mentionsListing({ listed, link, url, page })),
  );
  if (mentioning.length >= Math.max(saved.length - 1, 1)) return true;
  return lastGoodRunId || saved.length === PAGES_SAMPLED ? false : undefined;
}

/** A listing whose page has expired, or leads elsewhere, keeps the details that it had. */
export async function orEarlierCopy(sql: Sql, crawl: Crawl, page: PendingPage, read: Reading): Promise<Reading> {
  const { run, reader, lastGoodRunId } = crawl;
  const saved = lastGoodRunId ? await findFetch(sql, run.sourceId, [lastGoodRunId], page.fetchKey) : undefined;
  if (!saved) return read;
  const { url, bytes, headers, fetchedAt } = saved;
  const earlier = await readFetched(sql, reader, page.request, { url, bytes, headers, fetchedAt });
  return earlier.isForeign ? read : { ...earlier, note: `${read.note} Its details are from an earlier copy.` };
}
