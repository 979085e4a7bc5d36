import type { DataRecord } from "../model/record.ts";
import { extractionOf } from "./extract.ts";
import { flatten, type Instance } from "./instance.ts";
import type { CompiledOntology } from "./ontology.ts";
import type { Reading } from "./read-record.ts";
import { firstFrom, type Span } from "./spans.ts";

/** Where a value stands. `field` is its key, after its list's key and a dot if it is in one: `relatives.name`. */
export interface Highlight extends Span {
  field: string;
  text: string;
}

/** Offsets are UTF-16 units into the page's visible text, end exclusive. */
export interface HighlightedRecord extends Span {
  record: DataRecord;
  values: Highlight[];
}

/** A run of characters without white space, in the text that was read and in the page. */
interface Word extends Span {
  inPage: Span;
  isCaption?: boolean;
}

export function highlightRecords(
  ontology: CompiledOntology,
  readings: Reading[],
  pageText: string,
): HighlightedRecord[] {
  return readings.flatMap((reading) =>
    extractionOf(ontology, [reading], {}).records.map((record) => {
      const words = wordsOf(reading, pageText);
      const values = valuesOf(reading.instance, "")
        .filter(({ start, end }) => end > start)
        .map((value) => ({ ...value, ...inPage(words, value, pageText) }));
      const own = words.filter((word) => !word.isCaption);
      const whole = { start: own[0]?.inPage.start ?? 0, end: own.at(-1)?.inPage.end ?? 0 };
      return { record, ...whole, values: values.sort((a, b) => a.start - b.start) };
    }),
  );
}

function valuesOf(instance: Instance, prefix: string): Highlight[] {
  const { values, children } = flatten(instance);
  const own = [...values].flatMap(([{ key }, list]) =>
    list.map(({ text, start, end }) => ({ field: prefix + key, text, start, end })),
  );
  return [...own, ...children.flatMap((child) => valuesOf(child, `${prefix}${child.of.key}.`))];
}

/** The text that was read differs from the page's in its line ends, its accents' encoding and the menus cut out. */
function wordsOf({ table, stretches }: Reading, pageText: string): Word[] {
  const written = stretches.flatMap(({ start, end, isCaption }) =>
    runsIn(pageText.slice(start, end), start).map((inPage) => ({ inPage, isCaption })),
  );
  return runsIn(table.text, 0).map((word, at) => ({ ...word, inPage: word, ...written[at] }));
}

function runsIn(text: string, offset: number): Span[] {
  return [...text.matchAll(/\S+/g)].map(({ 0: run, index }) => ({
    start: offset + index,
    end: offset + index + run.length,
  }));
}

function inPage(words: Word[], { start, end }: Span, pageText: string): Span {
  const place = (offset: number, before: number): number => {
    const word = words[firstFrom(words, before) - 1];
    if (!word) return 0;
    const written = pageText.slice(word.inPage.start, word.inPage.end);
    // A letter and its combining accent are one character in the text that was read.
    let [read, passed] = [word.start, 0];
    for (const [letter] of written.matchAll(/\P{M}\p{M}*|\p{M}+/gu)) {
      if (read >= offset) break;
      read += letter.normalize("NFC").length;
      passed += letter.length;
    }
    return word.inPage.start + passed;
  };
  return { start: place(start, start + 1), end: place(end, end) };
}
