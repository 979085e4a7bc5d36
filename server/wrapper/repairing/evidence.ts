import type { DataRecord } from "../../model/record.ts";
import { tidy } from "../../page/visible-text.ts";
import { mean, shareOf, spread, unique } from "../collections.ts";
import { lettersOf } from "../learning/similarity.ts";
import { fillOf, textsIn } from "../structure/grid.ts";
import { isTelling, kindAmong } from "../structure/kinds.ts";
import { compareCaptions } from "./captions.ts";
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
  /** Its counts are of the same size as the known ones, or its words as many and as often in capitals. */
  isSameBuild: boolean;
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
const NAMING = { label: 1, name: 0.7, kind: 0.3, oldHook: 0.5, otherLabel: -0.5, rivalsLabel: -1 };
/** Small figures turn up again by chance. */
const WORTH_OF_A_SHORT_FIGURE = 0.3;
const SHARE_FOR_MORE_VARIETY = 0.3;
const SAME_BUILD = { maxRatioOfCounts: 3, maxRatioOfWords: 1.8, maxGapInCapitals: 0.25 };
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
    isSameBuild: isSameBuild(profile, texts),
  };
  const size = Math.min(texts.length, profile.sample.length);
  const oldVariety = varietyOf(spread(profile.sample, size));
  const change = oldVariety - varietyOf(spread(texts, size));
  // Titles and dates that came round again and again may well all differ on the new pages.
  const varietyLost =
    isTitle(profile) || isTelling(profile.kind) ? Math.max(change, -change * SHARE_FOR_MORE_VARIETY) : Math.abs(change);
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
    WEIGHT.variety * varietyLost -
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

function isSameBuild({ kind, sample }: Profile, texts: string[]): boolean {
  const ratioOf = (measure: (text: string) => number): number => {
    const [before, after] = [mean(sample.map(measure)), mean(texts.map(measure))];
    return Math.max(before / after, after / before);
  };
  if (kind === "number") return ratioOf((text) => 1 + Number(text.replace(/\D/g, ""))) <= SAME_BUILD.maxRatioOfCounts;
  const capitalsIn = (some: string[]): number =>
    mean(some.map((text) => shareOf(text.split(" "), (word) => /^\p{Lu}/u.test(word))));
  return (
    ratioOf((text) => text.split(" ").length) <= SAME_BUILD.maxRatioOfWords &&
    Math.abs(capitalsIn(sample) - capitalsIn(texts)) <= SAME_BUILD.maxGapInCapitals
  );
}

function isShortFigure(text: string): boolean {
  return /^[\d.,]{1,4}$/.test(text);
}

function namingOf({ label, names }: Reading, profile: Profile, rivals: Profile[]): number {
  const hasLabel = ({ pattern }: Profile): boolean =>
    label !== undefined && lettersOf(label) === lettersOf(pattern?.label ?? "");
  if (hasLabel(profile)) return NAMING.label;
  if (rivals.some((rival) => rival !== profile && hasLabel(rival))) return NAMING.rivalsLabel;
  const own = [...wordsOf(profile.name), ...wordsOf(profile.pattern?.label ?? "")];
  const [labelWords, codeWords] = [wordsOf(label ?? ""), names.flatMap(wordsOf)];
  const verdict = compareCaptions(own, labelWords);
  if (verdict) return verdict === "same" ? NAMING.name : NAMING.rivalsLabel;
  // "Date" says nothing against a date of issue.
  if (isTelling(profile.kind) && compareCaptions([profile.kind], labelWords) === "same") return NAMING.kind;
  if (label !== undefined && (profile.pattern?.label !== undefined || /[:：]$/.test(label))) return NAMING.otherLabel;
  if (codeWords.some((word) => compareCaptions(own, [word]) === "same")) return NAMING.name;
  const hooks = hooksOf(profile).filter((word) =>
    rivals.every((rival) => rival === profile || !hooksOf(rival).includes(word)),
  );
  return hooks.some((word) => codeWords.includes(word)) ? NAMING.oldHook : 0;
}

function hooksOf({ pattern }: Profile): string[] {
  const quoted = pattern?.rules.flatMap(({ path }) => path?.match(/'[^']+'/g) ?? []) ?? [];
  return quoted.flatMap(wordsOf).filter((word) => !PATH_WORDS.has(word));
}

function agreementOf({ cells }: Reading, { name }: Profile, partners: (DataRecord | undefined)[]): number | undefined {
  const pairs = partners.flatMap((partner, row) => {
    const before = partner && textOf(partner, name);
    return before ? [agreement(before, cells[row]?.map(({ text }) => text).join(" ") ?? "")] : [];
  });
  return pairs.length >= MIN_PAIRS ? mean(pairs) : undefined;
}
