import type { StreetName } from "./street-name.ts";
import type { Vocabulary } from "./vocabulary.ts";

const NUMBER = /^\d{1,4}[a-z]?$/;
/** `K`, `DD`, `AAA`. */
export const LETTER_CODE = /^([a-z]{1,2}|([a-z])\2\2)$/;

/**
 * Reads `US-61`, `Hwy 61` and `U.S. Route 61` alike: the number is the name, and whoever keeps the road (the state,
 * the county…) is the type. Gives nothing for any other kind of street.
 */
export function readRouteName(keys: string[], vocabulary: Vocabulary): StreetName | undefined {
  const { directions, routeKeepers, regions, words: lists } = vocabulary;
  if (keys.length < 2 || routeKeepers.size === 0) return undefined;
  const name: StreetName = { before: "", words: [], type: "", after: "" };
  let [label, isRoute] = ["", false];
  for (const [at, key] of keys.entries()) {
    const isCode = at === 0 && key.length === 2 && NUMBER.test(keys[1] ?? "") && !directions.has(key);
    const keeper = routeKeepers.get(key) ?? (isCode && regions.has(key) ? "state" : undefined);
    if (keeper && !label) name.type ||= keeper;
    else if (lists.routeWords.has(key)) isRoute ||= !label;
    else if (!label && (NUMBER.test(key) || (name.type && isRoute && LETTER_CODE.test(key)))) label = key;
    else if (directions.has(key) && (at === 0 || at === keys.length - 1))
      name[at ? "after" : "before"] = directions.get(key) ?? "";
    else return undefined;
  }
  return label && (isRoute || name.type) ? { ...name, words: [`#${label.replace(/^0+/, "")}`] } : undefined;
}
