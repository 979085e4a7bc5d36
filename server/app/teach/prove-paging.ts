import { z } from "zod";
import type { PagingProof, Teaching } from "../../contract/teaching.ts";
import { type Paging, pagingOf, startRequests } from "../../crawl/paging.ts";
import type { Context } from "../../ingest/context.ts";
import { pageOrDocument } from "../../ingest/documents.ts";
import { indexOn } from "../../ingest/kinds/site/documents.ts";
import { compileExtractor, type Extraction } from "../../ingest/kinds/site/extractor.ts";
import { localeOf } from "../../ingest/locale.ts";
import { inPool, LEARNING, READING_A_DOCUMENT } from "../../ingest/threads.ts";
import { digest } from "../../lib/digest.ts";
import type { Actor } from "../../model/account.ts";
import { UsageError } from "../../model/errors.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import { textMasker } from "../../model/source/secrets.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import type { Page } from "../../page/page.ts";
import type { Sql } from "../../store/db/database.ts";
import { getSource } from "../../store/sources/sources.ts";
import { secretsSentBy } from "../runs/shown-page.ts";
import { guardSecrets } from "../sources/guards.ts";
import { fetchPage } from "./fetch-page.ts";
import { masked } from "./pages.ts";
import { pagingSchema, pagingSettings } from "./paging-settings.ts";
import { teachingSchema } from "./read-teaching.ts";
import { extractionOf, studyTeaching } from "./study.ts";

export const MAX_PROVED_STARTS = 5;
const SAMPLED = 2;
const MAX_SAMPLE_LENGTH = 60;

export const provingSchema = z.object({ teaching: teachingSchema, settings: pagingSchema });

/** `presses` is how often a list that scripts build is asked for more. */
type Read = (
  request: PageRequest,
  presses: number,
) => Promise<Paging & { records: DataRecord[]; isIndex?: boolean; isDocument?: boolean }>;

interface Taught {
  extraction: Extraction;
  locale: string;
  paging: ReturnType<typeof pagingSettings>;
  secrets: string[];
}

const studyInPool = inPool(import.meta.url, study, LEARNING);
const readInPool = inPool(import.meta.url, readListPage, READING_A_DOCUMENT);

/** Fetches the first two pages of each list as a crawl would, and reads them with what has been taught. */
export async function provePaging(
  context: Context,
  { teaching, settings: given }: z.output<typeof provingSchema>,
  caller: Actor,
): Promise<PagingProof[]> {
  const { db } = context;
  const old = teaching.source === undefined ? undefined : await getSource(db, teaching.source);
  const secrets = old ? await secretsSentBy(context, old.id) : [];
  const { extraction, paging } = await studyInPool(db, teaching, given, old?.settings);
  if (old) guardSecrets(caller, old.settings, { ...old.settings, form: paging.form });
  const locale = await localeOf(db, old?.settings);
  const read: Read = async (request, steps) => {
    const { render, loadMore } = paging;
    // Credentials go only to the sites of the source as it is stored.
    const fetched = await fetchPage(context, request, {
      source: old?.settings,
      render,
      loadMore,
      steps,
      walking: paging,
    });
    return readInPool(db, { extraction, locale, paging, secrets }, request, fetched);
  };
  const hide = (text?: string): string | undefined => text && textMasker(secrets)(text);
  const proofs: PagingProof[] = [];
  for (const request of startRequests(paging).slice(0, MAX_PROVED_STARTS)) {
    const { second, trouble, ...proof } = await prove(request, read, paging.render);
    proofs.push({ ...proof, second: second && { ...second, url: hide(second.url) }, trouble: hide(trouble) });
  }
  return proofs;
}

async function study(
  sql: Sql,
  teaching: Teaching,
  given: z.output<typeof pagingSchema>,
  old?: SourceSettings,
): Promise<Pick<Taught, "extraction" | "paging">> {
  const studied = await studyTeaching(sql, teaching);
  return { extraction: extractionOf(teaching, studied), paging: pagingSettings(given, studied.list, old) };
}

async function readListPage(
  sql: Sql,
  { extraction, locale, paging, secrets }: Taught,
  request: PageRequest,
  fetched: FetchedPage,
): ReturnType<Read> {
  const pageOf = ({ url, bytes, headers }: FetchedPage): Promise<Page> =>
    pageOrDocument(sql, url, bytes, headers.contentType);
  const [page, { headers }] = [await pageOf(fetched), fetched];
  const shown = secrets.length ? await pageOf(await masked(sql, fetched, secrets)) : page;
  const extractor = compileExtractor(extraction, locale);
  if (page.isDocument && !request.template) return { records: extractor.extract(shown).records, isDocument: true };
  const index = indexOn(shown, paging, extractor);
  const records = index?.map((url) => ({ url })) ?? extractor.extract(shown).records;
  const paged = pagingOf({ request, page, records, link: headers.link, counted: headers }, paging);
  return { records, ...paged, ...(index && { isIndex: true, total: undefined }) };
}

async function prove(request: PageRequest, read: Read, isRendered: boolean): Promise<PagingProof> {
  const first = await read(request, 0).catch(refusal);
  if (typeof first === "string") return { url: request.url, records: 0, trouble: first };
  const { records, total, pages, guessed, stuck, isIndex, isDocument } = first;
  const proof = { url: request.url, records: records.length, isIndex, isDocument, total, pages };
  // One value of several may well find nothing.
  if (!records.length && Object.keys(request.walk?.search ?? {}).length) return proof;
  if (!records.length) return { ...proof, trouble: "Check that the list starts at this address." };
  const known = new Set(records.map((record) => digest(record)));
  const freshIn = (more: DataRecord[]): DataRecord[] => more.filter((record) => !known.has(digest(record)));

  const pressed = isRendered && (await read(request, 1).catch(refusal));
  if (typeof pressed === "string") return { ...proof, trouble: pressed };
  const added = freshIn(pressed ? pressed.records : []);
  if (added.length) return { ...proof, second: describe(added) };

  let { next } = first;
  let second = next && (await read(next, 0).catch(refusal));
  while (typeof second === "object" && second.isMiss && second.next) {
    next = second.next;
    second = await read(next, 0).catch(refusal);
  }
  const fresh = typeof second === "object" ? freshIn(second.records) : [];
  if (typeof second === "object" && fresh.length) {
    const isLoop = [request, next].some((seen) => seen?.url === second.next?.url && seen?.body === second.next?.body);
    const isLast = !second.next || isLoop;
    const ending = isLast ? (second.stuck ?? shortfall(proof, records.length + fresh.length, 2)) : undefined;
    return { ...proof, second: { ...describe(fresh), url: next?.url, isLast }, trouble: ending };
  }
  // Where nothing promised a second page, the lack of one is no fault.
  if (!next || guessed) return { ...proof, trouble: stuck ?? shortfall(proof, records.length, 1) };
  return { ...proof, trouble: typeof second === "string" ? second : `The next page, ${next.url}, has no new record.` };
}

function describe(records: DataRecord[]): NonNullable<PagingProof["second"]> {
  const sample = records.slice(0, SAMPLED).map((record) => textsOf(record)[0]?.slice(0, MAX_SAMPLE_LENGTH) ?? "");
  return { records: records.length, sample, isLast: false };
}

function shortfall({ total = 0, pages = 0 }: PagingProof, records: number, pagesRead: number): string | undefined {
  if (total <= records && pages <= pagesRead) return undefined;
  return `No way was found past ${pagesRead === 1 ? "the first" : "the second"} page.`;
}

function refusal(error: unknown): string {
  if (error instanceof UsageError) return error.message;
  throw error;
}
