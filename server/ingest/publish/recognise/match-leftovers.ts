import { groupBy } from "../../../lib/group-by.ts";
import type { DataRecord } from "../../../model/record.ts";
import { contentOf, type KeyRule, pairUp } from "../identity.ts";
import { pairByValues, TELLING_WEIGHT } from "./pair-by-values.ts";
import { likenessOf, type Profile, textAt, type Value } from "./profile.ts";
import { holds, isCode, isDate, isSameValue, spellingOf } from "./spelling.ts";

/** A record or a feature that its key alone does not pair. A feature's fields and key are as the run names them. */
export interface Leftover {
  record: DataRecord;
  keyHash: string;
  profile: Profile;
  gone: boolean;
}

export interface Keying {
  rule: KeyRule;
  /** The fields that are geocoded. */
  address: string[];
  /** The key or the wrapper is not the one that the features were read with. */
  isReread: boolean;
  /** The wrapper is not. */
  isRetaught: boolean;
}

const MIN_SHARE_OF_SAME = 0.5;
const MIN_SHARE_OF_LOOKALIKE = 0.6;

/**
 * Pairs by the key, then by the key in any spelling, then by values. While a list is read as before, a record with
 * another key is another record however like an old one it looks, and that old one is only named.
 */
export function matchLeftovers<Found extends Leftover, Known extends Leftover>(
  found: Found[],
  known: Known[],
  how: Keying,
): { pairs: Map<Found, Known>; lookalikes: Known[] } {
  const [pairs, taken] = [new Map<Found, Known>(), new Set<Known>()];
  const free = (among: Known[]): [Found[], Known[]] => [
    found.filter((item) => !pairs.has(item)),
    among.filter((feature) => !taken.has(feature)),
  ];
  const pair = (item: Found, feature: Known): void => void (pairs.set(item, feature) && taken.add(feature));
  const pairWithin = (among: Known[], keyOf: (one: Leftover) => string, fits = (_: Found, __: Known) => true): void => {
    const [items, features] = free(among);
    if (!items.length) return;
    const groups = groupBy(features, keyOf);
    for (const [key, group] of groupBy(items, keyOf)) {
      for (const [item, feature] of pairUp(group, groups.get(key) ?? [], how.rule.volatile)) {
        if (fits(item, feature)) pair(item, feature);
      }
    }
  };

  // A feature on the map outranks one that has gone, even if that had the very same key.
  const liveKeys = new Set(known.flatMap(({ gone, keyHash }) => (gone ? [] : keyHash)));
  for (const among of [known.filter(({ keyHash }) => liveKeys.has(keyHash)), known]) {
    pairWithin(among, ({ keyHash }) => keyHash);
    pairWithin(
      among,
      (one) => looseKeyOf(one, how),
      (item, feature) => isRespelt(item, feature, how),
    );
  }
  const lookalikes: Known[] = [];
  for (const [item, feature] of pairByValues(...free(known.filter(({ gone }) => !gone)))) {
    if (isSame(item, feature, how)) pair(item, feature);
    else if (isLookalike(item, feature, how)) lookalikes.push(feature);
  }
  // A new wrapper may take nothing that the old one did but the address.
  const sharesNoField = (a: Leftover, b: Leftover): boolean => !a.profile.values.some(({ field }) => field in b.record);
  const whereOf = ({ profile, keyHash }: Leftover): string => profile.place ?? (profile.address || keyHash);
  if (how.isRetaught)
    pairWithin(
      known.filter(({ gone }) => !gone),
      whereOf,
      sharesNoField,
    );
  return { pairs, lookalikes: lookalikes.filter((feature) => !taken.has(feature)) };
}

/** An address in the key counts as the door that it names. */
function looseKeyOf({ record, profile, keyHash }: Leftover, how: Keying): string {
  const own = ownKeyFields(how);
  const hasAddress = how.rule.withQuery || own.length < how.rule.fields.length;
  const parts = [
    ...own.map((field) => spellingOf(textAt(record, field))),
    hasAddress ? (profile.place ?? profile.address) : "",
  ];
  return parts.some(Boolean) ? parts.join("|") : keyHash;
}

/** `007` and `7` may be two licences, so something else must agree too. */
function isRespelt(a: Leftover, b: Leftover, how: Keying): boolean {
  if (differingKeys(a, b, how).length) return false;
  const { sameAddress, weight, share } = likenessOf(a.profile, b.profile, ({ field }) =>
    how.rule.fields.includes(field),
  );
  return sameAddress || weight >= TELLING_WEIGHT || (sameAddress === undefined && share === 1);
}

function isSame(a: Leftover, b: Leftover, how: Keying): boolean {
  const { volatile } = how.rule;
  if (a.keyHash === b.keyHash || contentOf(a.record, volatile) === contentOf(b.record, volatile)) return true;
  // No new way of reading a page turns one licence number or date into another.
  const contradicts = ([one, other]: [string, string]): boolean =>
    [isCode, isDate].some((isKind) => isKind(one) && isKind(other)) &&
    !holds(spellingOf(one), spellingOf(other)) &&
    !holds(spellingOf(other), spellingOf(one));
  return (
    how.isReread &&
    !differingKeys(a, b, how).some(contradicts) &&
    likenessOf(a.profile, b.profile).share >= MIN_SHARE_OF_SAME
  );
}

/** Next week's meeting looks like last week's, and is new. */
function isLookalike(a: Leftover, b: Leftover, how: Keying): boolean {
  const keys = differingKeys(a, b, how);
  if (keys.some((texts) => texts.every(isDate))) return false;
  const spelt = keys.flat().map(spellingOf);
  // A link often has the key in it.
  const fromKey = ({ text }: Value): boolean =>
    spelt.some((key) => text === key || (key.length > 2 && holds(text, key)));
  return likenessOf(a.profile, b.profile, fromKey).share >= MIN_SHARE_OF_LOOKALIKE;
}

function differingKeys(a: Leftover, b: Leftover, how: Keying): [string, string][] {
  return ownKeyFields(how)
    .map((field): [string, string] => [textAt(a.record, field), textAt(b.record, field)])
    .filter(([one, other]) => !isSameValue(one, other));
}

function ownKeyFields({ rule, address }: Keying): string[] {
  return rule.fields.filter((field) => !address.includes(field));
}
