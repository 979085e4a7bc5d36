import type { DataRecord } from "../../model/record.ts";
import { tidy } from "../../page/visible-text.ts";
import { mean, shareOf, spread, unique } from "../collections.ts";
import { lettersOf } from "../learning/similarity.ts";
import { fillOf, textsIn } from "../structure/grid.ts";
import { isTelling, kindAmong } from "../structure/kinds.ts";
import { agreement, textOf } from "./known.ts";
import { type Profile, varietyOf, wordsOf } from "./profile.ts";
import type { Reading } from "./readings.ts";

/** Why a reading of the new pages might be a field. Each figure runs from 0 to 1. */
export interface Evidence {
  likeness: number;
  /** Of its values, those that were seen before. */
  recurrence: number;
  familiarity: number;
  outline: number;
  /** 1 for the field's old caption, less for its name in the page's code, and -1 for another caption. */
  naming: number;
  /** How far it agrees with the known records that are still there, if enough are. */
  agreement?: number;
  isSameKind: boolean;
  score: number;
}

const WEIGHT = {
  recurrence: 1,
  familiarity: 0.5,
  outline: 0.3,
  naming: 0.7,
  agreement: 1.5,
  variety: 0.7,
  fill: 0.8,
  heading: 0.3,
};
/** A value that filled an element before most likely still does. */
const CUT_COST = { wasCut: 0.05, wasWhole: 0.3 };
const NAMING = { label: 1, name: 0.7, oldHook: 0.5, otherLabel: -0.5, rivalsLabel: -1 };
/** Small figures turn up again by chance. */
const WORTH_OF_A_SHORT_FIGURE = 0.3;
const MIN_PAIRS = 2;
const PATH_WORDS = new Set(wordsOf("contains concat normalize space class text following sibling self span div"));

/** `partners` holds, for each row, the known record that it is. */
export function weigh(
  reading: Reading,
  profile: Profile,
  rivals: Profile[],
  partners: (DataRecord | undefined)[],
): Evidence {
  const texts = textsIn(reading).map(tidy);
  const distinct = unique(texts);
  const found = {
    likeness: mean(texts.map(profile.likeness)),
    recurrence: mean(
      distinct.map((text) => +profile.knows(text) * (isShortFigure(text) ? WORTH_OF_A_SHORT_FIGURE : 1)),
    ),
    familiarity: mean(distinct.map(profile.familiarity)),
    outline: shareOf(texts, profile.hasKnownOutline),
    naming: namingOf(reading, profile, rivals),
    agreement: agreementOf(reading, profile, partners),
    isSameKind: isTelling(profile.kind) && kindAmong(texts) === profile.kind,
  };
  const size = Math.min(texts.length, profile.sample.length);
  const oldVariety = varietyOf(spread(profile.sample, size));
  // A reading that finds only the values seen before is perfect in every way but this.
  const coverage = Math.min(fillOf(reading) / profile.fill, 1);
  const score =
    found.likeness +
    coverage * WEIGHT.recurrence * found.recurrence +
    coverage * WEIGHT.familiarity * found.familiarity +
    coverage * WEIGHT.outline * found.outline +
    WEIGHT.naming * found.naming +
    WEIGHT.agreement * (found.agreement ?? 0) +
    WEIGHT.heading * +(reading.isHeading && isTitle(profile)) -
    WEIGHT.variety * Math.abs(varietyOf(spread(texts, size)) - oldVariety) -
    WEIGHT.fill * Math.max(profile.fill - fillOf(reading), 0) -
    (reading.isCut ? (wasCut(profile) ? CUT_COST.wasCut : CUT_COST.wasWhole) : 0);
  return { ...found, score };
}

/** Whether the field's values were only a part of their elements. */
export function wasCut({ pattern }: Profile): boolean {
  return pattern?.rules.some(({ text, path }) => text !== undefined || path?.includes("text()")) ?? false;
}

/** A field that stood in a heading, or that is called what a heading holds. */
export function isTitle({ name, pattern }: Profile): boolean {
  return /^(name|title)$/i.test(name) || /\bh[1-6]\b/.test(JSON.stringify(pattern?.rules ?? []));
}

function isShortFigure(text: string): boolean {
  return /^[\d.,]{1,4}$/.test(text);
}

function namingOf({ label, names }: Reading, profile: Profile, rivals: Profile[]): number {
  const isCalled = (words: string[], { name, pattern }: Profile): boolean =>
    [...wordsOf(name), ...wordsOf(pattern?.label ?? "")].some((own) => words.some((word) => shareStem(own, word)));
  const hasLabel = ({ pattern }: Profile): boolean =>
    label !== undefined && lettersOf(label) === lettersOf(pattern?.label ?? "");
  const [labelWords, codeWords] = [wordsOf(label ?? ""), names.flatMap(wordsOf)];
  if (hasLabel(profile)) return NAMING.label;
  if (rivals.some((rival) => rival !== profile && hasLabel(rival))) return NAMING.rivalsLabel;
  if (isCalled(labelWords, profile)) return NAMING.name;
  if (label !== undefined && (profile.pattern?.label !== undefined || /[:：]$/.test(label))) return NAMING.otherLabel;
  if (isCalled(codeWords, profile)) return NAMING.name;
  const hooks = hooksOf(profile).filter((word) =>
    rivals.every((rival) => rival === profile || !hooksOf(rival).includes(word)),
  );
  return hooks.some((word) => codeWords.includes(word)) ? NAMING.oldHook : 0;
}

function hooksOf({ pattern }: Profile): string[] {
  const quoted = pattern?.rules.flatMap(({ path }) => path?.match(/'[^']+'/g) ?? []) ?? [];
  return quoted.flatMap(wordsOf).filter((word) => !PATH_WORDS.has(word));
}

/** "tel" and "telephone", "phone" and "telephone", "addr" and "address". */
function shareStem(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  return long.startsWith(short) || (short.length > 3 && long.endsWith(short));
}

function agreementOf({ cells }: Reading, { name }: Profile, partners: (DataRecord | undefined)[]): number | undefined {
  const pairs = partners.flatMap((partner, row) => {
    const before = partner && textOf(partner, name);
    return before ? [agreement(before, cells[row]?.map(({ text }) => text).join(" ") ?? "")] : [];
  });
  return pairs.length >= MIN_PAIRS ? mean(pairs) : undefined;
}
