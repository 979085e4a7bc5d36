import { parse } from "node:path";
import { LRUCache } from "lru-cache";
import { type FoundRecord, type Lesson, type Question, type Teaching, valuesIn } from "../../contract/teaching.ts";
import { compileExtractor, type Extraction, type ExtractorSpec } from "../../ingest/kinds/site/extractor.ts";
import { localeOf } from "../../ingest/locale.ts";
import { digest } from "../../lib/digest.ts";
import { GeogleanError, UsageError } from "../../model/errors.ts";
import type { DataRecord } from "../../model/record.ts";
import { builtInBundle, mainTextOf } from "../../ontology/bundle.ts";
import { compileOntology } from "../../ontology/library.ts";
import type { Sql } from "../../store/db/database.ts";
import { getSource, readExtraction } from "../../store/sources/sources.ts";
import type { Doubt } from "../../wrapper/doubts.ts";
import { fieldsOf } from "../../wrapper/wrapper.ts";
import { findRows, type Learned, learnLesson, questionsOf } from "./learn-lesson.ts";
import { ontologyRows } from "./ontology-lesson.ts";
import { loadPages, type TaughtPage } from "./pages.ts";

/** What a lesson comes to. It has no `spec` while nothing is taught, or if there is a fault. */
export interface Studied {
  spec?: ExtractorSpec;
  pattern?: string;
  fault?: string;
  questions?: Question[];
  remarks?: string[];
  pages: TaughtPage[];
  found: FoundRecord[];
  /** Each of `found`, as a crawl would give it. */
  records: DataRecord[];
  /** The fields in which an ontology has looked for the address. */
  searched: string[];
}

/** So that work on the detail page does not learn the list again. */
const learned = new LRUCache<string, Learned>({ max: 50 });

export async function studyTeaching(sql: Sql, teaching: Teaching): Promise<{ list: Studied; detail?: Studied }> {
  const source = teaching.source === undefined ? undefined : await getSource(sql, teaching.source);
  const old = source && ((await readExtraction(sql, source.extractionId)) as Extraction);
  const locale = await localeOf(sql, source?.settings);
  const list = study(teaching.list, await loadPages(sql, teaching.list.pages), locale, old);
  if (!teaching.detail) return { list };
  return { list, detail: study(teaching.detail, await loadPages(sql, teaching.detail.pages), locale, old?.detail) };
}

/** What a source keeps of a teaching. Throws if a lesson has come to nothing yet. */
export function extractionOf(teaching: Teaching, { list, detail }: { list: Studied; detail?: Studied }): Extraction {
  if (!detail) return specOf(list, "list");
  const link = teaching.list.fields.find(({ id }) => id === teaching.detail?.link)?.name ?? "";
  return { ...specOf(list, "list"), detail: { ...specOf(detail, "detail"), link } };
}

function specOf({ spec, fault }: Studied, kind: string): ExtractorSpec {
  if (spec) return spec;
  throw new UsageError(fault ?? `The ${kind} page has no example yet. Click the values of one record on it.`);
}

function study(lesson: Lesson, pages: TaughtPage[], locale: string, old: ExtractorSpec = {}): Studied {
  const nothing = { pages, found: [], records: [], searched: [] };
  // A source with no saved page of this kind goes on reading them as it did.
  if (!pages.length) return { ...nothing, spec: old.wrapper || old.ontology ? old : undefined };
  try {
    const { spec, doubts = [] } = lesson.ontology
      ? { spec: byOntology(lesson.ontology, old) }
      : byWrapper(lesson, pages, old);
    if (!spec) return nothing;
    const applied = apply(spec, lesson, pages, locale);
    return { ...nothing, spec, ...applied, questions: questionsOf(doubts, lesson, pages, applied.found) };
  } catch (error) {
    if (!(error instanceof GeogleanError)) throw error;
    return { ...nothing, fault: error.message };
  }
}

function byOntology(name: string, { ontology: own, minSuitability }: ExtractorSpec): ExtractorSpec {
  const ontology = own && parse(own.main).name === name ? own : builtInBundle(name);
  if (!ontology) throw new UsageError(`There is no ontology "${name}". Choose one that is suggested.`);
  return { ontology, minSuitability };
}

/** An ontology that read some of the old wrapper's fields goes on reading those that remain. */
function byWrapper(
  lesson: Lesson,
  pages: TaughtPage[],
  old: ExtractorSpec,
): { spec?: ExtractorSpec; doubts?: Doubt[] } {
  const { fields } = lesson;
  const examples = lesson.examples.filter(
    ({ page, cells }) => lesson.pages.includes(page) && valuesIn(fields, cells).length,
  );
  if (examples.every(({ rejected }) => rejected)) return {};
  const isList = !("link" in lesson);
  const key = digest(fields, examples, lesson.pages, isList);
  const { wrapper, doubts } = learned.get(key) ?? learnLesson(fields, examples, pages, isList);
  learned.set(key, { wrapper, doubts });
  const text = old.text
    ?.map((was) => fields.find((field) => field.was === was)?.name ?? was)
    .filter((name) => fieldsOf(wrapper).includes(name));
  return { spec: text?.length ? { wrapper, ontology: old.ontology, text } : { wrapper }, doubts };
}

function apply(spec: ExtractorSpec, { fields }: Lesson, pages: TaughtPage[], locale: string): Omit<Studied, "pages"> {
  const { wrapper, ontology: bundle } = spec;
  const extractor = compileExtractor(spec, locale);
  const ontology = !wrapper && bundle && compileOntology(bundle, { locale });
  const read = pages.map((taught) => ({ taught, ...extractor.extract(taught.page) }));
  const kept = read.filter(({ records }) => records.length).map(({ taught }) => taught);
  return {
    pattern: wrapper ? JSON.stringify(wrapper, null, 2) : bundle && mainTextOf(bundle),
    found: wrapper
      ? findRows(wrapper, fields, kept)
      : kept.flatMap((taught) => (ontology ? ontologyRows(ontology.highlight(taught.page), fields, taught) : [])),
    records: read.flatMap(({ records }) => records),
    searched: extractor.searched ?? [],
    fault: kept.length ? undefined : read[0]?.note,
    remarks: kept.length ? read.flatMap(({ note }) => note ?? []) : [],
  };
}
