import { type Suggestion, valuesIn } from "../../contract/teaching.ts";
import {
  builtInOntologies,
  compileOntology,
  MIN_SUITABILITY,
  type Ontology,
  readOntologyBundle,
} from "../../ontology/library.ts";
import { beginningOf, excerptOf } from "../../page/excerpt.ts";
import { Page } from "../../page/page.ts";
import { mean, spread, sum } from "../../wrapper/collections.ts";
import { ontologyLesson, ontologyRows } from "./ontology-lesson.ts";
import type { TaughtPage } from "./pages.ts";

const OFFERED = 2;
/** An ontology reads some 20,000 characters a second, so on a longer page than this each is tried on samples. */
const SAMPLE_LENGTH = 6000;
/** A page is a long list if a layout finds this many records, in this share of its text. */
const LONG_LIST = { minRecords: 100, minShare: 0.5, recordsTried: 4, recordsShown: 8 };
/** Records with this many fields, and none longer than a line, leave an ontology nothing to take apart. */
const TAKEN_APART = { minFields: 3, maxLength: 60 };

/** The ontologies that suit a page, best first. `layout` is what its layout gave. */
export function suggestOntologies(taught: TaughtPage, locale: string, layout?: Suggestion): Suggestion[] {
  const { page } = taught;
  const list = layout && isLongList(layout, page) ? layout : undefined;
  if (list && isTakenApart(list)) return [];
  const samples = list
    ? spread(list.found, LONG_LIST.recordsTried).map(
        ({ start, end }) => new Page(page.url, page.visible.text.slice(start, end), "text"),
      )
    : [excerptOf(page, SAMPLE_LENGTH)];
  const read = list ? beginningOf(page, list.found[LONG_LIST.recordsShown]?.start ?? 0) : page;
  return suiting(samples, locale).flatMap((ontology) => {
    const highlighted = ontology.highlight(read);
    const lesson = ontologyLesson(
      ontology,
      [taught],
      highlighted.map(({ record }) => record),
    );
    const found = ontologyRows(highlighted, lesson.fields, taught);
    return found.length ? [{ lesson, found, ...(list && { isPartial: true }) }] : [];
  });
}

function suiting(samples: Page[], locale: string): Ontology[] {
  return builtInOntologies()
    .map((name) => compileOntology(readOntologyBundle(name), { locale }))
    .map((ontology) => {
      const scores = samples.map((sample) => ontology.extract(sample).suitability).sort((a, b) => b - a);
      // As on a whole page, the better half speaks for it.
      return { ontology, suitability: mean(scores.slice(0, Math.ceil(scores.length / 2))) };
    })
    .filter(({ suitability }) => suitability >= MIN_SUITABILITY)
    .sort((a, b) => b.suitability - a.suitability)
    .slice(0, OFFERED)
    .map(({ ontology }) => ontology);
}

function isLongList({ found }: Suggestion, { kind, visible: { text } }: Page): boolean {
  const covered = sum(found.map(({ start, end }) => end - start));
  const isLong = kind === "html" && text.length > SAMPLE_LENGTH && found.length >= LONG_LIST.minRecords;
  return isLong && covered >= LONG_LIST.minShare * text.length;
}

function isTakenApart({ lesson: { fields }, found }: Suggestion): boolean {
  const longest = spread(found, LONG_LIST.minRecords).map(({ cells }) =>
    Math.max(
      ...valuesIn(fields, cells).map(({ field, entry }) => (field.kind === "link" ? 0 : (entry.text?.length ?? 0))),
    ),
  );
  return fields.length >= TAKEN_APART.minFields && mean(longest) <= TAKEN_APART.maxLength;
}
