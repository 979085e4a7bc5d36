import { firstIndexWhere, minBy } from "../lib/collections.ts";
import { type DataRecord, textsOf } from "../model/record.ts";
import type { Span } from "../page/visible-text.ts";
import type { DocumentPage, PlacedWord } from "./document-page.ts";

/** Where a record stands in a PDF, and how far its reading can be trusted. */
export interface RecordPlace {
  words: PlacedWord[];
  /** Some of it was read by OCR. */
  scanned: boolean;
  /** The words that OCR may have misread. No pin should rest on one. */
  doubtful: PlacedWord[];
}

const MIN_CONFIDENCE = 80;

export function isDoubtful({ confidence = 100 }: PlacedWord): boolean {
  return confidence < MIN_CONFIDENCE;
}

/** From spans of the visible text, such as the `values` that `locateRecords` gives. */
export function placeSpans(page: DocumentPage, spans: Span[]): RecordPlace {
  const from = (test: (word: PlacedWord) => boolean): number => firstIndexWhere(page.words, test);
  const within = spans.flatMap(({ start, end }) =>
    page.words.slice(
      from((word) => word.end > start),
      from((word) => word.start >= end),
    ),
  );
  const words = [...new Set(within)].sort((a, b) => a.start - b.start);
  return {
    words,
    scanned: words.some(({ confidence }) => confidence !== undefined),
    doubtful: words.filter(isDoubtful),
  };
}

/** For a record that comes with no spans: each value is taken to be the one nearest to the record's rarest value. */
export function placeRecord(page: DocumentPage, record: DataRecord): RecordPlace {
  const text = page.visible.text.replaceAll("\n", " ");
  const places = textsOf(record).map((value) => placesOf(value, text));
  const anchors = minBy(places, ({ length }) => length || Infinity) ?? [];
  const nearest = ({ start }: Span): Span[] =>
    places.flatMap((spans) => minBy(spans, (span) => Math.abs(span.start - start)) ?? []);
  const spread = (spans: Span[]): number =>
    Math.max(...spans.map(({ end }) => end)) - Math.min(...spans.map(({ start }) => start));
  return placeSpans(page, minBy(anchors.map(nearest), spread) ?? []);
}

function placesOf(value: string, text: string): Span[] {
  const spans: Span[] = [];
  for (let at = value ? text.indexOf(value) : -1; at >= 0; at = text.indexOf(value, at + value.length)) {
    spans.push({ start: at, end: at + value.length });
  }
  return spans;
}
