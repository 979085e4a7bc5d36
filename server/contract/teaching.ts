import type { DataRecord } from "../model/record.ts";
import type { SourceSettings } from "../model/source/source.ts";
import type { Geocoding } from "../model/town/geocoding.ts";

export const MAX_LESSON_PAGES = 12;
export const MAX_LESSON_EXAMPLES = 50;
export const MAX_LESSON_FIELDS = 100;

/** What a person has shown of a site: its list pages and, if each record links to one, its detail pages. */
export interface Teaching {
  list: Lesson;
  /** `link` is the id of the list's field that leads there. */
  detail?: Lesson & { link: string };
  /** The names of the fields that locate a record. Left out, they are guessed. With none, its text is searched. */
  address?: string[];
  /** The source that is being taught again. */
  source?: string;
}

/** The nested table of one kind of page. */
export interface Lesson {
  /** Ids of opened pages. */
  pages: string[];
  fields: Field[];
  examples: Example[];
  /** Reads the pages in place of the examples. */
  ontology?: string;
}

export interface Field {
  id: string;
  name: string;
  /** Its name in the source that is being taught again. */
  was?: string;
  /** A `table` is a list of nested records, and a `group` is one. Both have `fields`. */
  kind: "text" | "link" | "list" | "table" | "group";
  fields?: Field[];
}

export interface Example {
  page: string;
  cells: Cells;
  /** It looks like a record and is not one. */
  rejected?: boolean;
}

/** By field id. An empty cell says that the record has no such value. A missing one says nothing. */
export type Cells = Record<string, Entry[]>;

/** A value, with its place in the page's text where that is known, or one row of a nested table. */
export interface Entry {
  text?: string;
  start?: number;
  end?: number;
  cells?: Cells;
}

export interface OpenedPage {
  id: string;
  /** For an uploaded page with no address, its file name. */
  url: string;
  /** What was asked for, before any redirect. */
  link: string;
  title: string;
  kind: "html" | "json" | "text";
  /** What it shows. Every place is an offset into this. */
  text: string;
  /** Where addresses stand, each with its town and postcode. */
  addresses: { start: number; end: number }[];
  /** The page that a crawl would go on to. */
  next?: string;
  /** Set for a PDF or a Word document. Only a PDF has `sheets`, its number of pages. */
  document?: { sheets: number; isScanned: boolean };
  /** The documents that it links to: all of them, and then each kind that a word of the links tells apart. */
  linked?: LinkedDocuments[];
}

export interface LinkedDocuments {
  /** As a source's `documents` takes it. */
  wanted: true | string;
  count: number;
  /** The first few. */
  urls: string[];
}

export interface FoundRecord {
  page: string;
  start: number;
  end: number;
  cells: Cells;
}

/** What came of a lesson. With nothing taught yet, nothing is found and there is no fault. */
export interface Outcome {
  found: FoundRecord[];
  /** Whether `found` was cut short. */
  isPartial: boolean;
  /** The wrapper as JSON, or the ontology's text. */
  pattern?: string;
  fault?: string;
  /** What was left out of the records, in whole sentences. */
  remarks?: string[];
  questions?: Question[];
}

/** A record on which rules that all give the examples disagree. */
export interface Question {
  /** Its index in `found`. */
  found: number;
  /** The id of the field. */
  field: string;
  /** What each rule would put in the cell. The first is what is there now. */
  choices: Entry[][];
}

export interface PreviewRecord {
  /** Its index in the list's `found`. */
  found: number;
  /** Its index in the detail pages' `found`. */
  details?: number;
  /** With its details, where that page is open. */
  record: DataRecord;
  /** Left out while no town is set up, or where the address is on a detail page that is not open. */
  located?: { query: string; geocoding: Geocoding };
}

export interface Preview {
  list: Outcome;
  detail?: Outcome;
  records: PreviewRecord[];
  address: string[];
  xml: string;
}

/** A way to start that needs no examples, with what it finds. */
export interface Suggestion {
  lesson: Lesson;
  found: FoundRecord[];
  /** `found` is from the start of a long list alone. */
  isPartial?: boolean;
}

/** A source, set up to be taught again. */
export interface Resumed {
  teaching: Teaching;
  pages: OpenedPage[];
  settings: SourceSettings;
  /** Saving gives it back, so that a change that a colleague has made since is not undone unasked. */
  revision: string;
  /** How many saved examples are no longer on the site's pages. */
  lost: number;
}

/** What came of asking a list for its second page, as a crawl would. */
export interface PagingProof {
  url: string;
  /** How many records the first page has. */
  records: number;
  /** The page is an index, and what is counted is its links to documents. */
  isIndex?: boolean;
  isDocument?: boolean;
  /** How many records and pages the site says that the list has. */
  total?: number;
  pages?: number;
  /** The second page, or what one press of "load more" added. Left out where nothing led to any new record. */
  second?: { url?: string; records: number; sample: string[]; isLast: boolean };
  /** Why a crawl would not get the whole list. */
  trouble?: string;
}

/** The fields of a source that is being taught again that have new names, from the old to the new. */
export function renamesIn({ list, detail }: Teaching): Record<string, string> {
  const fields = [...list.fields, ...(detail?.fields ?? [])];
  return Object.fromEntries(fields.flatMap(({ was, name }) => (was && was !== name ? [[was, name]] : [])));
}

export function isNestedField({ kind }: Field): boolean {
  return kind === "table" || kind === "group";
}

/** Every value in some cells, in the order of the fields. */
export function valuesIn(fields: Field[], cells: Cells): { field: Field; entry: Entry }[] {
  return fields.flatMap((field) =>
    (cells[field.id] ?? []).flatMap((entry) => {
      if (isNestedField(field)) return valuesIn(field.fields ?? [], entry.cells ?? {});
      return entry.text ? [{ field, entry }] : [];
    }),
  );
}

/** The index of the found record that is this example: the one where it was clicked, with most of its values. */
export function indexAmong(found: FoundRecord[], fields: Field[], example: Example): number {
  const own = valuesIn(fields, example.cells);
  let [best, bestScore] = [-1, 0];
  for (const [n, { page, cells, start, end }] of found.entries()) {
    if (page !== example.page) continue;
    const theirs = valuesIn(fields, cells);
    const shared = own.filter(({ field, entry }) =>
      theirs.some((other) => other.field === field && other.entry.text?.toLowerCase() === entry.text?.toLowerCase()),
    );
    const inside = own.filter(({ entry }) => entry.start !== undefined && entry.start >= start && entry.start < end);
    const score = inside.length || shared.length === own.length ? inside.length + shared.length : 0;
    if (score > bestScore) [best, bestScore] = [n, score];
  }
  return best;
}

/** The settings that the Teach screen saves with a teaching. */
export interface TaughtSettings
  extends Pick<SourceSettings, "name" | "layer" | "start" | "key" | "schedule" | "timezone" | "loadMore">,
    Partial<Pick<SourceSettings, "next" | "render" | "documents" | "archive">> {
  /** Null says that there is none. */
  form?: SourceSettings["form"] | null;
  paging?: { from: number; step: number };
}
