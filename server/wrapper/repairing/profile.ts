import { groupBy } from "../../lib/group-by.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import { mean, perText, shareOf, spread, unique } from "../collections.ts";
import { fieldOf } from "../learning/lesson.ts";
import { oddnessAmong, outlineOf } from "../learning/shape.ts";
import { lettersOf } from "../learning/similarity.ts";
import { isTelling, type Kind, kindAmong, kindOf } from "../structure/kinds.ts";
import { type FieldPattern, fieldsOf, isNested, type ValuePattern, type Wrapper } from "../wrapper.ts";

/** What the known records, and the wrapper that read them, show of one field. */
export interface Profile {
  name: string;
  /** Its old pattern, unless it was nested or came from JSON. */
  pattern?: ValuePattern;
  isList: boolean;
  isNested: boolean;
  /** The share of records that have it. */
  fill: number;
  /** Some values, in the order that they came. */
  sample: string[];
  kind: Kind;
  /** Whether a value was seen before, case and punctuation aside. */
  knows(text: string): boolean;
  /** From 0 to 1: how like the known values a value looks. */
  likeness(text: string): number;
  /** The share of a value's words that were seen before. */
  familiarity(text: string): number;
  /** Whether its figures and punctuation are set out as a known value's were. */
  hasKnownOutline(text: string): boolean;
}

const MAX_SAMPLE = 80;
/** A value of the field's own special kind is at least this like the others, however its format has changed. */
const LIKENESS = { sameKind: 0.8, otherKind: 0.45 };
const MIN_SHARE_OF_A_KIND = 0.05;

/** The fields that some known record has. */
export function profilesOf(wrapper: Wrapper, known: DataRecord[]): Profile[] {
  return fieldsOf(wrapper).flatMap((name) => {
    const pattern = wrapper.record?.fields.find((field) => field.name === name);
    return known.some((record) => textsOf(fieldOf(record, name)).length) ? [profileOf(name, pattern, known)] : [];
  });
}

/** Words, or pairs of characters in scripts that have no spaces. */
export function wordsOf(text: string): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/\p{sc=Han}{1,2}|\p{L}{3,}/gu) ?? []
  );
}

/** From 0 for one value throughout to 1 for no repeats. */
export function varietyOf(texts: string[]): number {
  return texts.length > 1 ? (unique(texts).length - 1) / (texts.length - 1) : 1;
}

function profileOf(name: string, pattern: FieldPattern | undefined, known: DataRecord[]): Profile {
  const values = known.map((record) => fieldOf(record, name));
  const texts = values.flatMap(textsOf);
  const distinct = unique(texts);
  const sample = spread(texts, MAX_SAMPLE);
  const seen = new Set(distinct.map(lettersOf));
  const words = new Set(distinct.flatMap(wordsOf));
  const outlines = new Set(distinct.map(outlineOf));
  const kinds = groupBy(sample, kindOf);
  const kind = kindAmong(sample);
  const oddness = oddnessAmong(unique(sample), { mayBeRespelt: true });
  const knows = (text: string): boolean => seen.has(lettersOf(text));

  function likeness(text: string): number {
    if (knows(text)) return 1;
    const looks = Math.max(1 - oddness(text), 0);
    if (kindOf(text) === kind && isTelling(kind)) return Math.max(looks, LIKENESS.sameKind);
    const isUsualKind = (kinds.get(kindOf(text))?.length ?? 0) > MIN_SHARE_OF_A_KIND * sample.length;
    return isUsualKind ? looks : looks * LIKENESS.otherKind;
  }

  return {
    name,
    pattern: pattern && !isNested(pattern) ? pattern : undefined,
    isList: values.some(Array.isArray),
    isNested: values.some((value) => [value].flat().some((item) => typeof item === "object")),
    fill: shareOf(values, (value) => textsOf(value).length),
    sample,
    kind,
    knows,
    likeness: perText(likeness),
    familiarity: (text) => mean(wordsOf(text).map((word) => +words.has(word))),
    hasKnownOutline: (text) => /\d/.test(text) && outlines.has(outlineOf(text)),
  };
}
