import { wordsOf } from "../../address/tokens.ts";
import { groupBy } from "../../lib/group-by.ts";
import { type FieldValue, textsOf } from "../../model/record.ts";
import { readLicenceNumber } from "../licence-numbers.ts";
import { readNames } from "../names.ts";
import { readStatus } from "../status-words.ts";
import { phoneKeyOf } from "../subject.ts";
import { pageKeyOf } from "./tenancy.ts";

/** What one version of a listing says of one thing. */
export interface Claim<Of> {
  of: Of;
  source: string;
  /** Equal for values that differ only in their spelling. */
  key: string;
  since: string;
  /** Its listing stands, and has not been superseded within its source. */
  stands: boolean;
  /** Of two that are otherwise as fresh, or not given up, the lower wins before the newer does. */
  demerit?: number;
}

const KEYS: Record<string, (text: string) => string | undefined> = {
  name: (text) => readNames(text).at(-1)?.letters,
  legal_name: (text) => readNames(text)[0]?.letters,
  phone: (text) => phoneKeyOf(text)[0],
  website: pageKeyOf,
  licence: (text) => readLicenceNumber(text)?.keys[0],
  status: readStatus,
};

/**
 * The standing claims by their value, the freshest first, and within each the oldest first, so that its spelling lasts.
 * The freshest is the one that appeared last, and not the one that was crawled last: a stale site is crawled every night
 * too. A value that some source has given up for another comes after those that none has.
 */
export function freshestFirst<Of>(claims: Claim<Of>[]): Claim<Of>[][] {
  const standing = claims.filter(({ stands }) => stands);
  const values = [...groupBy(standing, ({ key }) => key).values()];
  if (values.length < 2) return values;
  const history = groupBy(claims, ({ key }) => key);
  const speakers = new Set(standing.map(({ source }) => source));
  const ranked = values.map((own) => {
    const all = history.get(own[0].key) ?? own;
    const holders = new Set(own.map(({ source }) => source));
    const isGivenUp = all.some(({ source }) => speakers.has(source) && !holders.has(source));
    const appeared = all.map(({ since }) => since).sort()[0] as string;
    return {
      own,
      isGivenUp,
      demerit: own.reduce((least, { demerit = 0 }) => Math.min(least, demerit), Infinity),
      appeared,
    };
  });
  return ranked
    .sort(
      (a, b) =>
        Number(a.isGivenUp) - Number(b.isGivenUp) ||
        a.demerit - b.demerit ||
        b.appeared.localeCompare(a.appeared) ||
        b.own.length - a.own.length,
    )
    .map(({ own }) => own);
}

export function keyOfValue(column: string, value: FieldValue): string {
  const keyOf = Object.hasOwn(KEYS, column) ? KEYS[column] : undefined;
  return textsOf(value)
    .map(
      (text) =>
        keyOf?.(text) ?? (/\d/.test(text) ? text.toLowerCase().replace(/\s/g, "") : wordsOf(text).join("") || text),
    )
    .sort()
    .join("|");
}
