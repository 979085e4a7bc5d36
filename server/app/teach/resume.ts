import {
  type Example,
  type Field,
  type FoundRecord,
  indexAmong,
  type Lesson,
  MAX_LESSON_EXAMPLES,
  type OpenedPage,
  type Resumed,
} from "../../contract/teaching.ts";
import { startRequests } from "../../crawl/paging.ts";
import { mayBeSitemap } from "../../crawl/sitemap.ts";
import type { Context } from "../../ingest/context.ts";
import { pageOrDocument } from "../../ingest/documents.ts";
import { kindOf } from "../../ingest/kinds/kinds.ts";
import { indexOn } from "../../ingest/kinds/site/documents.ts";
import { compileExtractor, type Extraction, type ExtractorSpec } from "../../ingest/kinds/site/extractor.ts";
import { inPool, LEARNING, READING_A_PAGE } from "../../ingest/threads.ts";
import { UsageError } from "../../model/errors.ts";
import { documentFormatOf } from "../../model/file-formats.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import { textMasker } from "../../model/source/secrets.ts";
import { compileOntology, type OntologyBundle } from "../../ontology/library.ts";
import { type Page, readPage } from "../../page/page.ts";
import type { Sql } from "../../store/db/database.ts";
import { listRuns } from "../../store/runs/runs.ts";
import { firstFetches } from "../../store/runs/saved-pages.ts";
import { getSource, readExtraction, type Source } from "../../store/sources/sources.ts";
import { spread } from "../../wrapper/collections.ts";
import { spellingInJson } from "../../wrapper/learning/learn-json.ts";
import { spellingOn } from "../../wrapper/learning/respell.ts";
import { fieldsOf } from "../../wrapper/wrapper.ts";
import { secretsSentBy } from "../runs/shown-page.ts";
import { revisionOf } from "../sources/put-source.ts";
import { cellsOf, fieldsFor, recordOf } from "./cells.ts";
import { type Fetching, fetchPage } from "./fetch-page.ts";
import { findRows } from "./learn-lesson.ts";
import { ontologyLesson } from "./ontology-lesson.ts";
import { loadPages, masked, openPage } from "./pages.ts";

const PAGES_SEARCHED = 20;
const PAGES_OPENED = 4;
const STAND_INS = 3;

type Newest = FetchedPage & { request?: PageRequest };

/** Sets a source up to be taught again: its newest pages, with those of its examples that are still on them. */
export async function resumeTeaching(context: Context, name: string): Promise<Resumed> {
  const { db } = context;
  const source = await getSource(db, name);
  if (kindOf(source.settings).hasOwnFields)
    throw new UsageError(`${name} is a file or a data link, with nothing to teach.`);
  const extraction = (await readExtraction(db, source.extractionId)) as Extraction;
  const saved = await newestPages(db, source, ["list", "entry"], extraction);
  const secrets = await secretsSentBy(context, source.id);
  const [request] = startRequests(source.settings) as [PageRequest];
  const how = { source: source.settings, render: source.settings.render };
  const list = await resumeLesson(
    db,
    extraction,
    saved.length ? saved : [await firstPage(context, request, how, extraction)],
    secrets,
  );
  const detail =
    extraction.detail &&
    (await resumeLesson(db, extraction.detail, await newestPages(db, source, ["detail"], extraction.detail), secrets));
  const link = list.lesson.fields.find((field) => field.name === extraction.detail?.link);
  if (link) link.kind = "link";
  return {
    teaching: {
      list: list.lesson,
      detail: detail && link && { ...detail.lesson, link: link.id },
      address: source.settings.address ?? [],
      source: name,
    },
    pages: [...list.pages, ...(detail?.pages ?? [])],
    settings: source.settings,
    revision: revisionOf(source),
    lost: list.lost + (detail?.lost ?? 0),
  };
}

/** Where documents were read, their index is left out. */
async function newestPages(
  sql: Sql,
  source: Source,
  kinds: PageRequest["kind"][],
  { wrapper }: ExtractorSpec,
): Promise<Newest[]> {
  for (const run of await listRuns(sql, source.id, PAGES_SEARCHED, ["published", "held", "failed"])) {
    const documents = wrapper && !wrapper.documents ? [] : await firstFetches(sql, run, kinds, PAGES_SEARCHED, true);
    const fetches = documents.length ? documents : await firstFetches(sql, run, kinds, PAGES_SEARCHED);
    const pages = fetches.filter((fetched) => !mayBeSitemap(fetched));
    if (pages.length) return pages;
  }
  return [];
}

/** For a source that has not run: its first page, or the first document that this links to. */
async function firstPage(
  context: Context,
  request: PageRequest,
  how: Fetching,
  spec: ExtractorSpec,
): Promise<FetchedPage> {
  const fetched = await fetchPage(context, request, how);
  const url = await firstInIndex(context.db, fetched, how.source ?? {}, spec);
  return url ? fetchPage(context, { url }, how) : fetched;
}

const firstInIndex = inPool(import.meta.url, firstDocumentOn, READING_A_PAGE);

function firstDocumentOn(
  _: Sql,
  { url, bytes, headers }: FetchedPage,
  settings: Parameters<typeof indexOn>[1],
  spec: ExtractorSpec,
): string | undefined {
  if (documentFormatOf(bytes)) return undefined;
  return indexOn(readPage(url, bytes, headers.contentType), settings, compileExtractor(spec))?.[0];
}

const resumeLesson = inPool(import.meta.url, resume, LEARNING);

async function resume(
  sql: Sql,
  { wrapper, ontology }: ExtractorSpec,
  unmasked: Newest[],
  secrets: string[],
): Promise<{ lesson: Lesson; pages: OpenedPage[]; lost: number }> {
  const newest = await Promise.all(unmasked.map((fetched) => masked(sql, fetched, secrets)));
  const open = (fetched: Newest): Promise<OpenedPage> =>
    openPage(sql, fetched, textMasker(secrets)(fetched.request?.url ?? fetched.url));
  if (!wrapper) {
    const pages = await Promise.all(newest.slice(0, 2).map(open));
    const taught = await loadPages(
      sql,
      pages.map(({ id }) => id),
    );
    return { lesson: ontologyLesson(compileOntology(ontology as OntologyBundle), taught), pages, lost: 0 };
  }
  const read = await Promise.all(
    newest.map(({ url, bytes, headers }) => pageOrDocument(sql, url, bytes, headers.contentType)),
  );
  const saved = wrapper.examples.flatMap(({ records, not = [] }) => [
    ...records.map((record) => ({ record, rejected: false })),
    ...not.map((record) => ({ record, rejected: true })),
  ]);
  const homes = saved.map(({ record }) => read.findIndex((page) => stillOn(page, record)));
  const chosen = [...new Set([0, ...homes, 1])].filter((at) => newest[at]).slice(0, PAGES_OPENED);
  const pages = await Promise.all(chosen.map((at) => open(newest[at] as Newest)));
  const fields = fieldsFor(
    saved.map(({ record }) => record),
    fieldsOf(wrapper),
  ).map((field) => ({ ...field, was: field.name }));
  const ids = [...new Set(pages.map(({ id }) => id))];
  const found = findRows(wrapper, fields, await loadPages(sql, ids));
  const kept = saved.flatMap(({ record, rejected }, n): Example[] => {
    const [page, home] = [pages[chosen.indexOf(homes[n] ?? -1)]?.id, read[homes[n] ?? -1]];
    if (!page || !home) return [];
    const example = { page, rejected, cells: cellsOf(fields, stillOn(home, record) ?? {}) };
    // A record may since have gained a value that it lacked when it was taught.
    const today = found[indexAmong(found, fields, example)]?.cells;
    const absent = fields.filter(({ id, name }) => !Object.hasOwn(record, name) && !today?.[id]);
    return [{ ...example, cells: { ...Object.fromEntries(absent.map(({ id }) => [id, []])), ...example.cells } }];
  });
  const standIns = kept.some(({ rejected }) => !rejected) ? [] : standInsAmong(found, fields);
  const examples = [...standIns, ...kept].slice(0, MAX_LESSON_EXAMPLES);
  return { lesson: { pages: ids, fields, examples }, pages, lost: newest.length ? saved.length - kept.length : 0 };
}

/** What a page still has of a record, if that is its first field and most of the rest. */
function stillOn(page: Page, record: DataRecord): DataRecord | undefined {
  const entries = Object.entries(record);
  const isThere = ([, value]: (typeof entries)[number]): boolean =>
    textsOf(value).every((text) => spellingOn(page, text) ?? spellingInJson(page, text));
  const there = entries.slice(0, 1).every(isThere) ? entries.filter(isThere) : [];
  return there.length > entries.length / 2 ? Object.fromEntries(there) : undefined;
}

/** Where every example has left the site, records that the wrapper finds today take their place. */
function standInsAmong(found: FoundRecord[], fields: Field[]): Example[] {
  const size = ({ cells }: Example): number => Object.keys(recordOf(fields, cells)).length;
  const fullestFirst = found.toSorted((a, b) => size(b) - size(a));
  return spread(fullestFirst, STAND_INS).map(({ page, cells }) => ({ page, cells }));
}
