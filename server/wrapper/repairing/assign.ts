import { maxBy } from "../../lib/collections.ts";
import type { DataRecord } from "../../model/record.ts";
import { tidy } from "../../page/visible-text.ts";
import { mean, shareOf, sum, unique } from "../collections.ts";
import { holds, overlaps } from "../rules/scope.ts";
import { type Cell, type Column, type Grid, textsIn } from "../structure/grid.ts";
import { type Evidence, isTitle, wasCut, weigh } from "./evidence.ts";
import type { Known } from "./known.ts";
import { type Profile, varietyOf } from "./profile.ts";
import { type Reading, readingsOf } from "./readings.ts";

/** Which part of a grid each field has become. */
export interface Assignment {
  grid: Grid;
  choices: Choice[];
  /** The fields that were not found for sure, and why not. */
  doubts: { profile: Profile; reason: string }[];
  score: number;
}

export interface Choice {
  profile: Profile;
  reading: Reading;
  evidence: Evidence;
}

const MIN_LIKENESS = 0.6;
const MIN_SCORE = 0.7;
/** Two columns of one shape, such as a phone and a fax, must be told apart by more than chance. */
const MIN_LEAD = 0.25;
const ENOUGH = { recurrence: 0.25, familiarity: 0.4, agreement: 0.4, outline: 0.8 };
/** Below this, the known records that are still there say that it is another field. */
const MIN_AGREEMENT = 0.25;
const TRIMMING = /^[^\d:：\n]{0,12}$/;
const MIN_ROWS_TO_TELL_TEMPLATE = 4;
const MOST = 0.5;
const MIN_PLACED = 2;
const MAX_VARIETY_OF_FEW = 0.5;
/** Not a year, a postcode or an id. */
const COUNT = /^(?!(19|20)\d\d$)\d{1,4}( ?%)?$|^\d[,.]\d{3}$/;

/** The surest field is settled first, and takes its place from the rest. */
export function assignFields(grid: Grid, known: Known): Assignment {
  const profiles = known.profiles.filter(({ isNested }) => !isNested);
  const readings = new Map(profiles.map((profile) => [profile, likelyReadings(grid, profile)]));
  const partners = partnersIn(grid, known, (known.key && readings.get(known.key)) ?? []);
  let open = profiles.map((profile) => ({
    profile,
    options: (readings.get(profile) ?? [])
      .map((reading) => ({ profile, reading, evidence: weigh(reading, profile, profiles, partners) }))
      .sort((a, b) => b.evidence.score - a.evidence.score),
  }));
  const choices: Choice[] = [];
  const settled = { choices, profiles };
  for (;;) {
    const sure = open.flatMap(({ options }) => (doubtAbout(options, settled) ? [] : options.slice(0, 1)));
    const next = maxBy(sure, ({ evidence }) => evidence.score);
    if (!next) break;
    choices.push(next);
    open = open
      .filter(({ profile }) => profile !== next.profile)
      .map(({ profile, options }) => ({ profile, options: options.filter((other) => !sharePlace(other, next)) }));
  }
  const doubts = open.map(({ profile, options }) => ({ profile, reason: doubtAbout(options, settled) ?? "" }));
  const ordered = choices
    .map((choice) => widened(choice, choices, grid))
    .sort((a, b) => profiles.indexOf(a.profile) - profiles.indexOf(b.profile));
  return { grid, choices: ordered, doubts, score: sum(choices.map(({ evidence }) => evidence.score)) };
}

/** Whether more than its looks says that a reading is the field. */
export function isVouchedFor({ recurrence, familiarity, agreement = 0, naming }: Evidence): boolean {
  return (
    recurrence >= ENOUGH.recurrence || familiarity >= ENOUGH.familiarity || agreement >= ENOUGH.agreement || naming > 0
  );
}

/** A value that filled an element takes the rest of its new one too, if that is the field's own words and no other's. */
function widened(choice: Choice, choices: Choice[], { columns }: Grid): Choice {
  const { profile, reading } = choice;
  if (!reading.isCut || wasCut(profile) || profile.isList) return choice;
  const wholes = columns
    .filter(({ isWhole, isList }) => isWhole && !isList)
    .map((column) => ({ ...choice, reading: { ...column, isCut: false } }));
  const around = wholes.findLast((whole) => sharePlace(whole, choice) && inMostRows(whole, choice, holds));
  if (!around || choices.some((other) => other !== choice && sharePlace(other, around))) return choice;
  const rests = around.reading.cells.flatMap(
    ([cell], row) => cell?.text.replace(reading.cells[row]?.[0]?.text ?? "", " ") ?? [],
  );
  const isCaption = unique(rests.map(tidy)).length === 1;
  const isOwn = !isCaption && mean(rests.map(profile.familiarity)) >= ENOUGH.familiarity;
  // A weekday before a date, or a unit after a price.
  const isTrimming = /^(date|price)$/.test(profile.kind) && rests.every((rest) => TRIMMING.test(rest));
  return isOwn || isTrimming ? around : choice;
}

function likelyReadings({ columns }: Grid, profile: Profile): Reading[] {
  return columns
    .filter(({ isList }) => profile.isList || !isList)
    .flatMap((column) => readingsOf(column, profile))
    .filter((reading) => !isTemplate(textsIn(reading), profile))
    .filter((reading) => mean(textsIn(reading).map(tidy).map(profile.likeness)) >= MIN_LIKENESS)
    .map((reading) => (reading.isCut ? { ...reading, label: reading.label ?? labelOver(reading, columns) } : reading));
}

/** A line that is cut from a whole row still stands under the caption of its own cell. */
function labelOver({ cells }: Reading, columns: Column[]): string | undefined {
  const filled = cells.flatMap(([cell], row) => (cell ? [{ cell, row }] : []));
  const liesIn = (column: Column): boolean =>
    shareOf(filled, ({ cell, row }) => column.cells[row]?.some((outer) => holds(outer, cell))) > MOST;
  return columns.findLast((column) => column.label !== undefined && liesIn(column))?.label;
}

/** The same new words in every row are a button or a caption, if the field used to vary. */
function isTemplate(texts: string[], { kind, sample, knows }: Profile): boolean {
  const isConstant = texts.length >= MIN_ROWS_TO_TELL_TEMPLATE && varietyOf(texts) === 0;
  return isConstant && kind === "text" && varietyOf(sample) > 0 && !knows(texts[0] ?? "");
}

function partnersIn({ pages }: Grid, known: Known, keyReadings: Reading[]): (DataRecord | undefined)[] {
  const options = keyReadings.map(({ cells }) => cells.map(([cell]) => cell && known.recordWith(cell.text)));
  // A list of links to other records has their names too, but has the same ones on every page.
  return maxBy(options, (partners) => new Set(partners.filter(Boolean)).size) ?? pages.map(() => undefined);
}

interface Settled {
  choices: Choice[];
  /** All the fields, in their old order. */
  profiles: Profile[];
}

function doubtAbout([best, ...rest]: Choice[], settled: Settled): string | undefined {
  if (!best || best.evidence.score < MIN_SCORE) return "nothing on the new pages looks like it";
  const { evidence, profile, reading } = best;
  const example = (choice: Choice): string => `"${tidy(textsIn(choice.reading)[0] ?? "")}"`;
  if ((evidence.agreement ?? 1) < MIN_AGREEMENT && evidence.naming <= 0 && !changesByNature(best, settled)) {
    return `values like ${example(best)} differ from those of the same records before`;
  }
  const isProven = evidence.recurrence >= ENOUGH.recurrence || (evidence.agreement ?? 0) >= ENOUGH.agreement;
  if (evidence.naming < 0 && !isProven) return `values like ${example(best)} stand under "${reading.label}"`;
  const hasTellingLooks =
    evidence.isSameKind ||
    (reading.isHeading && isTitle(profile)) ||
    (profile.kind === "text" && evidence.outline >= ENOUGH.outline);
  if (!isVouchedFor(evidence) && !hasTellingLooks && !isLeftOver(best, settled))
    return `only their shape says that it has values like ${example(best)}`;
  const rival = rest.find((other) => !sharePlace(other, best) && !sayTheSame(other, best));
  if (rival && evidence.score - rival.evidence.score < MIN_LEAD)
    return `it may be ${example(best)} or ${example(rival)}`;
}

/** A date or a price moves on, and so does a count or a status, in rows that their other fields show to be the same. */
function changesByNature({ profile, evidence }: Choice, { choices }: Settled): boolean {
  if (profile.kind === "date" || profile.kind === "time") return true;
  if (!choices.some((choice) => (choice.evidence.agreement ?? 0) >= ENOUGH.agreement)) return false;
  if (profile.kind === "number")
    return evidence.isSameBuild && shareOf(profile.sample, (text) => COUNT.test(text)) >= MOST;
  return profile.kind === "price" || (isChoiceOfFew(profile) && evidence.recurrence >= ENOUGH.recurrence);
}

/** Most fields are placed, and this whole column stands among them where the field stood, with values of its build. */
function isLeftOver({ profile, reading, evidence }: Choice, { choices, profiles }: Settled): boolean {
  if (choices.length < Math.max(MIN_PLACED, profiles.length / 2) || reading.isCut) return false;
  const isInOrder = (other: Choice): boolean =>
    inMostRows({ profile, reading, evidence }, other, (own, theirs) => {
      return own.start < theirs.start === profiles.indexOf(profile) < profiles.indexOf(other.profile);
    });
  // A field of few values would have shown some of them again.
  const isNew = isTitle(profile) || (evidence.isSameBuild && !isChoiceOfFew(profile));
  return isNew && choices.every(isInOrder);
}

function isChoiceOfFew({ sample, kind }: Profile): boolean {
  return kind === "text" && varietyOf(sample) <= MAX_VARIETY_OF_FEW;
}

function sharePlace(a: Choice, b: Choice): boolean {
  return inMostRows(a, b, overlaps);
}

function sayTheSame(a: Choice, b: Choice): boolean {
  return inMostRows(a, b, (left, right) => left.text.includes(right.text) || right.text.includes(left.text));
}

type CellTest = (a: Cell, b: Cell) => boolean;

/** Readings that never share a row are one field in records of two builds, and so no rivals. */
function inMostRows(a: Choice, b: Choice, test: CellTest): boolean {
  const both = a.reading.cells.flatMap((own, row) => {
    const theirs = b.reading.cells[row] ?? [];
    return own.length && theirs.length ? [{ own, theirs }] : [];
  });
  if (!both.length) return a.profile === b.profile;
  return shareOf(both, ({ own, theirs }) => own.some((left) => theirs.some((right) => test(left, right)))) > MOST;
}
