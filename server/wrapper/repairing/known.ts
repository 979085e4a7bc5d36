import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import { mean, overlap } from "../collections.ts";
import { fieldOf } from "../learning/lesson.ts";
import { lettersOf } from "../learning/similarity.ts";
import type { Wrapper } from "../wrapper.ts";
import { type Profile, profilesOf, varietyOf } from "./profile.ts";

/** The records from before a redesign. */
export interface Known {
  records: DataRecord[];
  profiles: Profile[];
  /** The field that best tells one record from another, if any does. */
  key?: Profile;
  /** The one known record that has this value of the key. */
  recordWith(key: string): DataRecord | undefined;
}

const MIN_VARIETY_OF_KEY = 0.7;
const MIN_LENGTH_OF_KEY = 5;
/** A name outlasts a phone number. */
const BONUS_OF_TEXT_AS_KEY = 0.1;
const PARTLY_AGREED = 0.5;
const MIN_OVERLAP_TO_AGREE = 0.5;

export function studyKnown(wrapper: Wrapper, records: DataRecord[]): Known {
  const profiles = profilesOf(wrapper, records);
  const key = maxBy(profiles.filter(canBeKey), ({ fill, sample, kind }) => {
    return fill * varietyOf(sample) + (kind === "text" ? BONUS_OF_TEXT_AS_KEY : 0);
  });
  const byKey = groupBy(records, (record) => key && lettersOf(textOf(record, key.name)));
  const recordWith = (text: string): DataRecord | undefined => {
    const same = text ? byKey.get(lettersOf(text)) : undefined;
    return same?.length === 1 ? same[0] : undefined;
  };
  return { records, profiles, key, recordWith };
}

export function textOf(record: DataRecord, name: string): string {
  return textsOf(fieldOf(record, name)).join(" ");
}

/** 1 for the same value, a half for one that is spelt out otherwise, and 0 for another. */
export function agreement(before: string, after: string): number {
  if (lettersOf(before) === lettersOf(after)) return 1;
  const [old, now] = [partsOf(before), partsOf(after)];
  const isWithin = [...old].every((part) => now.has(part)) || [...now].every((part) => old.has(part));
  return (isWithin && old.size && now.size) || overlap(old, now) > MIN_OVERLAP_TO_AGREE ? PARTLY_AGREED : 0;
}

function partsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/\p{L}+|\d+/gu));
}

function canBeKey({ isList, isNested, sample, kind }: Profile): boolean {
  const isLong = mean(sample.map((text) => text.length)) >= MIN_LENGTH_OF_KEY;
  const isChance = kind === "date" || kind === "time" || kind === "price";
  return !isList && !isNested && isLong && !isChance && varietyOf(sample) >= MIN_VARIETY_OF_KEY;
}
