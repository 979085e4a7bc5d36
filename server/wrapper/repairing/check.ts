import { type DataRecord, textsOf } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import { mean, shareOf, spread, unique } from "../collections.ts";
import { fieldOf } from "../learning/lesson.ts";
import { lettersOf } from "../learning/similarity.ts";
import { pairsIn } from "./agreement.ts";
import { stillOn } from "./by-known.ts";
import { agreement, type Known, textOf } from "./known.ts";
import { type Profile, varietyOf } from "./profile.ts";

export interface Trial {
  pages: Page[];
  /** What a new wrapper finds on each. */
  found: DataRecord[][];
  known: Known;
  isList: boolean;
  /** Whether its fields were placed by their captions and looks, and so may all have new values. */
  mayHaveChanged: boolean;
}

const MAX_SAMPLED = 200;
const ODD_BELOW = 0.4;
const MAX_SHARE_ODD = 0.15;
/** A fill this many standard errors below the old one is no accident of which records are shown. */
const MAX_DEVIATIONS = 2;
const MIN_CHANCE_OF_SAMENESS = 0.01;
const MIN_VALUES_TO_TELL_SAMENESS = 3;
const MIN_VARIETY_OF_VARIED = 0.5;
const MAX_SHARE_FITTING_IN_STRAY = 0.5;
/** Values have moved between fields if another field knows this much more of them than their own does. */
const MAX_LEAD_OF_ANOTHER_FIELD = 0.3;
const MIN_LENGTH_TO_RECOGNISE = 5;
const MIN_SHARE_OF_OLD_FILL = 0.5;
const MIN_SHARE_RECOVERED = 0.8;
const MIN_SHARE_OF_PAGES = 0.6;
const MIN_AGREEMENT = 0.5;

/** Says what is wrong with a new wrapper's records, going by the known ones alone. */
export function faultIn(trial: Trial): string | undefined {
  const { found, known, isList } = trial;
  const records = found.flat();
  if (!records.length) return "it finds no records";
  if (!isList && records.length > found.length) return "it finds several records on a page that had one";
  if (!isList && shareOf(found, (own) => own.length) < MIN_SHARE_OF_PAGES) return "it finds no record on many pages";
  return known.profiles.map((profile) => faultInField(profile, records, trial)).find(Boolean) ?? missedIn(trial);
}

/** Whether something that a new wrapper takes for a record is mostly unlike the known ones, as a preamble is. */
export function isStray(record: DataRecord, { profiles }: Known): boolean {
  const expected = profiles.filter(({ name, fill }) => fill === 1 || textOf(record, name));
  const fits = ({ name, likeness }: Profile): boolean =>
    textsOf(fieldOf(record, name)).some((text) => likeness(text) >= ODD_BELOW);
  return shareOf(expected, fits) <= MAX_SHARE_FITTING_IN_STRAY;
}

function faultInField(profile: Profile, records: DataRecord[], { known, mayHaveChanged }: Trial): string | undefined {
  const { name } = profile;
  const fill = shareOf(records, (record) => textOf(record, name));
  const isMissedByChance =
    profile.fill - fill < MAX_DEVIATIONS * Math.sqrt((profile.fill * (1 - profile.fill)) / records.length);
  if (fill < profile.fill * MIN_SHARE_OF_OLD_FILL && !isMissedByChance) {
    return `${percent(fill)} of its records have the field ${name}, where ${percent(profile.fill)} had`;
  }
  const texts = spread(records, MAX_SAMPLED).flatMap((record) => textsOf(fieldOf(record, name)));
  const odd = texts.filter((text) => profile.likeness(text) < ODD_BELOW);
  if (odd.length > MAX_SHARE_ODD * texts.length)
    return `its ${name} has values such as "${odd[0]}", unlike the known ones`;
  const wasUsual = shareOf(profile.sample, (text) => text === texts[0]) ** texts.length > MIN_CHANCE_OF_SAMENESS;
  if (
    texts.length >= MIN_VALUES_TO_TELL_SAMENESS &&
    varietyOf(texts) === 0 &&
    varietyOf(profile.sample) > MIN_VARIETY_OF_VARIED &&
    !wasUsual
  ) {
    return `its ${name} is "${texts[0]}" in every record`;
  }
  const knownTo = (other: Profile): number =>
    shareOf(unique(texts), (text) => text.length >= MIN_LENGTH_TO_RECOGNISE && other.knows(text));
  const owner = known.profiles.find((other) => knownTo(other) > knownTo(profile) + MAX_LEAD_OF_ANOTHER_FIELD);
  if (owner) return `its ${name} has values that belonged to ${owner.name}`;
  const pairs = pairsIn(records, known).filter(({ before }) => textOf(before, name));
  const agreed = mean(pairs.map(({ before, after }) => agreement(textOf(before, name), textOf(after, name))));
  if (!mayHaveChanged && pairs.length && agreed < MIN_AGREEMENT) return `its ${name} differs in most known records`;
}

/** Known records that the pages show whole must be among those found. */
function missedIn({ pages, found, known, isList }: Trial): string | undefined {
  const { key } = known;
  if (!isList || !key) return undefined;
  const keyOf = (record: DataRecord): string => lettersOf(textOf(record, key.name));
  const recovered = pages.flatMap((page, n) => {
    const keys = new Set(found[n]?.map(keyOf));
    return stillOn(page, known, isList).map((record) => keys.has(keyOf(record)));
  });
  const count = recovered.filter(Boolean).length;
  if (count < MIN_SHARE_RECOVERED * recovered.length) {
    return `it finds only ${count} of the ${recovered.length} known records that the new pages show`;
  }
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
