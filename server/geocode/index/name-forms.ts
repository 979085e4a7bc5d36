import { abbreviates, looksAbbreviated } from "../../address/abbreviations.ts";
import { readRouteName } from "../../address/route-name.ts";
import { readStreetName, type StreetName } from "../../address/street-name.ts";
import type { Vocabulary } from "../../address/vocabulary.ts";
import type { Evidence } from "../../model/town/geocoding.ts";
import { PENALTY, VETO } from "../score/penalties.ts";

/** One way to read the words of a street's name. */
export interface NameForm {
  name: StreetName;
  penalty: number;
  /** The usual reading: the only one in which typos are looked for. */
  isPlain?: boolean;
  isAcronym?: boolean;
  /** Whether its first initial may be a direction, and so cannot stand beside another. */
  hidesDirection?: boolean;
  /** Whether its type may as well be part of the name: Willow Hill is no slip for Willow Street. */
  hasLooseType?: boolean;
}

const INITIALS = /^[b-df-hj-np-tv-z]{2,4}$/;

/**
 * The usual reading, then the others: `North Point Park` may be Point Park to the north, or a street called North Point
 * Park that lacks its type.
 */
export function formsOf(keys: string[], vocabulary: Vocabulary, side: "query" | "reference"): NameForm[] {
  const name = readStreetName(keys, vocabulary);
  const isSure = vocabulary.sureTypes.has(name.type);
  const forms: NameForm[] = [{ name, penalty: 0, isPlain: true, hasLooseType: name.type !== "" && !isSure }];
  // All of the name of "The Esplanade" is in its type.
  const isOnlyType = name.words.every((word) => vocabulary.words.particles.has(word));
  if (name.type && (!isSure || isOnlyType || side === "query")) {
    // Park Place may be short for Park Place Drive, but Mill Rd is not Mill Rd Extension unless a crossing says so.
    const isWhole = !vocabulary.typeFirst && vocabulary.words.defaultTypes.has(name.type);
    const penalty = !isSure || isOnlyType ? 0 : isWhole ? PENALTY.commonTypeInName : PENALTY.typeInName;
    forms.push({ name: readStreetName(keys, vocabulary, "type"), penalty, isPlain: !isSure && side === "query" });
  }
  if (name.before || name.after) forms.push({ name: readStreetName(keys, vocabulary, "direction"), penalty: 0 });
  // The W of "W T Harris Blvd" is an initial, like the letter after it.
  if (name.before && name.words.length > 1 && keys.slice(0, 2).every((key) => /^[a-z]$/.test(key))) {
    const words = [...keys.slice(0, 2), ...name.words.slice(1)];
    forms.push({ name: { ...name, before: "", words }, penalty: 0, isPlain: true, hidesDirection: true });
  }
  const route = readRouteName(keys, vocabulary);
  if (route) forms.push({ name: route, penalty: 0 });
  // "NY Ave" is New York Avenue.
  const region = !vocabulary.typeFirst && isSure && vocabulary.regions.get(name.words);
  if (region && (region === name.words[0]) === (side === "query"))
    forms.push({ name: { ...name, words: [`@${region}`] }, penalty: PENALTY.initial / 2 });
  if (side === "query") forms.push(...shorthandForms(name, vocabulary), ...withoutSpareType(keys, vocabulary));
  else if (!name.type && !route) forms.push(...withOwnShortType(keys, vocabulary));
  // "Dr MLK Jr Ave"
  const untitled = name.words.filter((word) => !vocabulary.titles.has(word));
  if (untitled.length < name.words.length && INITIALS.test(untitled.join("")))
    forms.push({ name: { ...name, words: untitled }, penalty: PENALTY.title });
  const acronym = acronymOf(name, vocabulary);
  if (acronym) forms.push({ name: { ...name, words: [acronym] }, penalty: PENALTY.acronym, isAcronym: true });
  return forms;
}

/** What a short name may stand for: `S St` for South St, `Eye St`, and `4th South` for 400 South. */
function shorthandForms(name: StreetName, { directions, nicknames }: Vocabulary): NameForm[] {
  const [word = "", next] = name.words;
  const meant =
    nicknames.get(word) ?? directions.get(word) ?? (name.after && !name.type && /^\d\d?$/.test(word) && `${word}00`);
  return meant && meant !== word && next === undefined
    ? [{ name: { ...name, words: [meant] }, penalty: PENALTY.acronym }]
    : [];
}

/**
 * `Mill St Street`, `Mill St Rd` and `400 South St` have a type too many. `Mill St Bridge` and `Mill St Ext` are Mill St
 * only if a crossing says so.
 */
function withoutSpareType(keys: string[], vocabulary: Vocabulary): NameForm[] {
  const { types, sureTypes, directions, words } = vocabulary;
  const [last, before = ""] = [types.get(keys.at(-1) ?? ""), keys.at(-2)];
  if (!last || keys.length < 3) return [];
  const without = (at: number, penalty: number): NameForm => ({
    name: readStreetName(keys.toSpliced(at, 1), vocabulary),
    penalty,
  });
  const first = sureTypes.get(before);
  if (last === types.get(before) || (directions.has(before) && /^\d+$/.test(keys.at(-3) ?? "")))
    return [without(-1, PENALTY.extraType)];
  if (!first) return [];
  if (!sureTypes.has(last) || last === "extension") return [without(-1, PENALTY.sameStem)];
  // Mill St Place and Mill Terrace Dr are streets of their own.
  const isDoubled = words.defaultTypes.has(last) && (words.defaultTypes.has(first) || first !== before);
  return isDoubled ? [without(-1, PENALTY.doubledType), without(-2, PENALTY.doubledType)] : [];
}

/** `Mill Prkwy`: a reference may shorten a type in its own way. */
function withOwnShortType(keys: string[], vocabulary: Vocabulary): NameForm[] {
  const at = vocabulary.typeFirst ? 0 : keys.length - 1;
  const word = keys[at] ?? "";
  if (keys.length < 2 || vocabulary.nameWords.has(word) || !looksAbbreviated(word)) return [];
  const types = [...new Set(vocabulary.types.values())].filter((type) => abbreviates(word, type));
  return types.map((type) => ({
    name: readStreetName(keys.with(at, type), vocabulary),
    penalty: PENALTY.misspeltType,
    isPlain: true,
  }));
}

/** `JFK`, `MLK`. Initials that spell a word would be mistaken for it. */
function acronymOf({ words }: StreetName, vocabulary: Vocabulary): string | undefined {
  if (words.length < 2) return undefined;
  const initials = words
    .map((word) =>
      vocabulary.titles.has(word) ? "" : word.length === 2 && INITIALS.test(word) ? word : word.charAt(0),
    )
    .join("");
  return INITIALS.test(initials) ? initials : undefined;
}

/** How the type and the directions that were typed differ from the reference's. */
export function weighAffixes(typed: StreetName, known: StreetName): Evidence[] {
  return [compareTypes(typed.type, known.type), compareDirections(typed, known)].filter((step) => step !== undefined);
}

function compareTypes(typed: string, known: string): Evidence | undefined {
  if (typed === known) return undefined;
  if (!typed) return { note: `the address leaves out "${known}"`, penalty: PENALTY.missingType };
  if (!known) return { note: `the town's files have no "${typed}" in the name`, penalty: PENALTY.extraType };
  return { note: `the address says "${typed}" and the town's files "${known}"`, penalty: PENALTY.otherType };
}

function compareDirections(typed: StreetName, known: StreetName): Evidence | undefined {
  if (typed.before === known.before && typed.after === known.after) return undefined;
  const [mine, theirs] = [typed, known].map(({ before, after }) => [before, after].filter(Boolean)) as [
    string[],
    string[],
  ];
  const missing = theirs.filter((direction) => !mine.includes(direction)).join(" ");
  const extra = mine.filter((direction) => !theirs.includes(direction)).join(" ");
  if (missing && extra) return { note: `the address says "${extra}" and the town's files "${missing}"`, penalty: VETO };
  if (missing) return { note: `the address leaves out "${missing}"`, penalty: PENALTY.missingDirection };
  if (extra) return { note: `the town's files have no "${extra}" in the name`, penalty: PENALTY.extraDirection };
  // On a grid, E 4300 S and S 4300 E are different streets.
  if (mine.length > 1 && theirs.length > 1) return { note: "the directions are swapped", penalty: VETO };
  return { note: "the direction is at the other end of the name", penalty: PENALTY.movedDirection };
}
