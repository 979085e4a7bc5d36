import { joinedTypeOf } from "../address/street-name.ts";
import { wordsOf } from "../address/tokens.ts";
import type { Vocabulary } from "../address/vocabulary.ts";
import { type RawFeature, textAt } from "../formats/read/feature-set.ts";
import { type ColumnName, readColumnName } from "../model/town/column-names.ts";
import type { Columns, Meaning } from "../model/town/meanings.ts";

/** A column, judged on a sample of its rows. */
export interface Column {
  name: string;
  /** The name in lower case, with only its letters and digits. */
  key: string;
  /** What the name says, where it is one that follows a street. */
  named?: ColumnName;
  position: number;
  /** One for each row of the sample. */
  cells: string[];
  /** The share of the rows that have a value. */
  filled: number;
  /** Distinct values, as a share of the values. */
  variety: number;
  /** The share of the values that look like each kind of thing. */
  looksLike: Record<Kind, number>;
}

type Kind = keyof typeof KINDS;

const SAMPLE_ROWS = 600;
const MAX_VALUE_LENGTH = 200;

const KINDS = {
  number: (text: string) =>
    /^([nsew]\d*){0,2}(\d{1,2},\d{3}|\d{1,7})(\.0+|[ -]?[a-z]|[ -]\d\/\d|½|-\d+[a-z]?| bis)?$/i.test(text),
  address: (text: string, words: string[], vocabulary: Vocabulary) => {
    if (!vocabulary.numberFirst && /^\D{3}.*[ ,]\d+ ?\w?(,|$| -)/.test(text)) return true;
    const isNamed = words.slice(1).some((word) => !vocabulary.sureTypes.has(word) && !vocabulary.directions.has(word));
    return /^[nsew]?\d[\d/½-]*\w?,? +\S/i.test(text) && isNamed && /\p{L}{2}/u.test(text) && !/\d:\d\d/.test(text);
  },
  street: (_: string, words: string[], vocabulary: Vocabulary) => {
    const typeAt = vocabulary.typeFirst ? 0 : vocabulary.directions.has(words.at(-1) ?? "") ? -2 : -1;
    const isTyped = words.length > 1 && vocabulary.sureTypes.has(words.at(typeAt) ?? "");
    const isGrid =
      words.length > 1 && /^\d+$/.test(words.at(-2) ?? "") && vocabulary.directions.has(words.at(-1) ?? "");
    return isTyped || isGrid || joinedTypeOf(words.at(-1) ?? "", vocabulary) !== undefined;
  },
  crossing: (text: string, words: string[], vocabulary: Vocabulary) =>
    splitCrossing(text).length > 1 && words.some((word) => vocabulary.sureTypes.has(word)),
  type: (_: string, words: string[], vocabulary: Vocabulary) =>
    words.length === 1 && vocabulary.types.has(words[0] ?? ""),
  direction: (_: string, words: string[], vocabulary: Vocabulary) =>
    words.length === 1 && words[0] !== "no" && vocabulary.directions.has(words[0] ?? ""),
  postcode: (_: string, words: string[], vocabulary: Vocabulary) =>
    vocabulary.countries.some(({ postcode }) => postcode.test(words.join(" "))),
  words: (text: string) => /\p{L}{3}/u.test(text) && !/^https?:|@\S|_|^\{?[\da-f-]{12,}\}?$|^\d{4}-\d\d/i.test(text),
};

export function profileColumns(features: RawFeature[], vocabulary: Vocabulary): Column[] {
  const step = Math.ceil(features.length / SAMPLE_ROWS);
  const sample = features.filter((_, at) => at % step === 0);
  const names = new Set(sample.flatMap(({ properties }) => Object.keys(properties ?? {})));
  // A column that few rows fill, such as a direction or a half number, still tells doors apart.
  for (const name of step > 1 ? names : []) {
    const isFilled = (feature: RawFeature): boolean => textAt(feature, name) !== "";
    const rare = !sample.some(isFilled) && features.find(isFilled);
    if (rare) sample.push(rare);
  }
  return [...names].map((name, position) => {
    const cells = sample.map((feature) => textAt(feature, name).slice(0, MAX_VALUE_LENGTH));
    const values = cells.filter(Boolean).map((text) => ({ text, words: wordsOf(text) }));
    const share = (count: number): number => count / Math.max(values.length, 1);
    const looksLike = Object.entries(KINDS).map(([kind, test]) => [
      kind,
      share(values.filter(({ text, words }) => test(text, words, vocabulary)).length),
    ]);
    return {
      name,
      key: wordsOf(name).join(""),
      named: readColumnName(name),
      position,
      cells,
      filled: values.length / cells.length,
      variety: share(new Set(values.map(({ text }) => text)).size),
      looksLike: Object.fromEntries(looksLike),
    };
  });
}

export function splitCrossing(text: string): string[] {
  return text.split(/ ?[&@/\\] ?| (?:and|at) /i).filter(Boolean);
}

/** The column that scores highest, and the first of equals. A score of 0 or `false` rules a column out. */
export function bestColumn(columns: Column[], score: (column: Column) => number | false): Column | undefined {
  let [best, highest]: [Column | undefined, number] = [undefined, 0];
  for (const column of columns) {
    const value = column.filled > 0 ? score(column) || 0 : 0;
    if (value > highest) [best, highest] = [column, value];
  }
  return best;
}

export function asColumns(meaning: Meaning, column: Column | undefined): Columns {
  return column ? { [meaning]: column.name } : {};
}
