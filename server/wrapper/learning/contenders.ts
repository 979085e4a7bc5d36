import { groupBy, perObject, remember, unique } from "../collections.ts";
import { type Match, tidy } from "../rules/match.ts";
import type { Scope } from "../rules/scope.ts";
import type { Rule } from "../wrapper.ts";
import { applyCut, type Finder, findersFor, knownRegions } from "./candidates.ts";
import type { Cut } from "./cuts.ts";
import { firstOfEachKind, type Priced, type RuleKind } from "./lesson.ts";
import type { Occurrence } from "./occurrences.ts";
import { sameText, squeeze } from "./similarity.ts";

/** What one field should be in one scope. No values means that it is absent. */
export interface Case {
  scope: Scope;
  values: string[];
  /** Where the values stand, if that is settled. */
  places?: Occurrence[];
  /** Where someone pointed at them. A rule that finds the same words elsewhere is wrong. */
  pointed?: Occurrence[];
  /** Where the scope also holds other records' values, picks out this record's. */
  pick?: (matches: Match[]) => Match[];
}

/** A rule that gets at least one taught value. */
export interface Contender extends Priced {
  /** What it finds in each case. */
  taught: Match[][];
  /** What it finds in scopes that nobody labelled. */
  matchesIn(scopes: Scope[]): Match[][];
}

/** A caption in the text makes up for a vague way to that text. */
const LABELLED = { cost: 0.08, shareOfFinder: 0.25 };
/** The dearer finders are tried only if none of these gives every example. */
const LIKELY_FINDERS = 100;
const MAX_FINDERS_ALIKE = 40;
const MAX_CUTS_ALIKE = 12;
/** A single value is the first match. A few more show whether the rule is ambiguous. */
const ENOUGH_TO_SHOW_DOUBT = 4;
/** Only a caption can pick one value from behind more text than this. */
const MAX_TEXT_BEFORE_VALUE = 1000;

/** Pairs finders with cuts. Many finders find the same regions, and each cut is tried once for them all. */
export function contendersFor(cases: Case[], kinds: RuleKind[], isList: boolean): Contender[] {
  const scopes = cases.map(({ scope }) => scope);
  const all = findersFor(cases, kinds);
  const enough = isList || cases.some(({ pick }) => pick) ? Number.POSITIVE_INFINITY : ENOUGH_TO_SHOW_DOUBT;
  const among = (finders: Finder[]): Contender[] =>
    [...groupBy(finders, ({ rule }) => fingerprint(rule, scopes)).values()].flatMap((alike) =>
      contendersAmong(alike, cases, enough),
    );
  const likely = among(firstOfEachKind(all, LIKELY_FINDERS));
  const isWhole = ({ taught }: Contender): boolean =>
    cases.every(({ values }, n) => isRight(taught[n]?.slice(0, isList ? undefined : 1) ?? [], values));
  return likely.some(isWhole) ? likely : among(all);
}

export function isRight(matches: Match[], values: string[]): boolean {
  return matches.length === values.length && matches.every((match, n) => sameText(match.text, values[n] as string));
}

export function textsOfMatches(matches: Match[]): string[] {
  return matches.map((match) => tidy(match.text));
}

function contendersAmong(finders: Finder[], cases: Case[], enough: number): Contender[] {
  const { rule } = finders[0] as Finder;
  const wanted = cases.map(({ values }) => new Set(values.map(squeeze)));
  const cuts = new Map(
    unique(finders.flatMap((finder) => [...finder.cutSets]))
      .flat()
      .map((cut) => [cut.pattern, cut]),
  );
  const isFar = enough === ENOUGH_TO_SHOW_DOUBT && cases.some((taught) => liesFar(rule, taught));
  const opensWithAValue = (cut: Cut): boolean =>
    cases.some(({ scope, pick }, n) => pick || wanted[n]?.has(squeeze(applyCut(rule, cut, scope, 1)[0]?.text ?? "")));
  const tried = [...cuts.values()]
    .filter((cut) => (!isFar || cut.isLabelled || cut.pattern === undefined) && opensWithAValue(cut))
    .sort((a, b) => a.cost - b.cost)
    .map((cut) => ({
      cut,
      taught: cases.map(({ scope, pick = (all) => all }) => pick(applyCut(rule, cut, scope, enough))),
    }))
    .filter(({ taught }) => taught.some(([first], n) => first && wanted[n]?.has(squeeze(first.text))))
    .filter(({ taught }) => cases.every(({ pointed }, n) => !isNamesake(taught[n]?.[0], pointed)));
  const surveysOf = perObject((_: Scope[]) => new Map<string, Match[][]>());
  return [...groupBy(tried, ({ taught }) => placesKey(taught)).values()].flatMap((same) =>
    same.slice(0, MAX_CUTS_ALIKE).flatMap(({ cut, taught }) =>
      firstOfEachKind(finders, MAX_FINDERS_ALIKE).map((finder) => ({
        rule: cut.pattern === undefined ? finder.rule : { ...finder.rule, text: cut.pattern },
        cost: costOf(finder, cut),
        taught,
        matchesIn: (scopes: Scope[]) =>
          remember(surveysOf(scopes), `${fingerprint(finder.rule, scopes)} ${cut.pattern}`, () =>
            scopes.map((scope) => applyCut(finder.rule, cut, scope, enough)),
          ),
      })),
    ),
  );
}

function liesFar(rule: Rule, { scope, values: [value] }: Case): boolean {
  if (value === undefined || rule.link) return false;
  let passed = -value.length;
  for (const { text } of knownRegions(rule, scope)) {
    passed += text.length;
    if (passed > MAX_TEXT_BEFORE_VALUE) return true;
    if (squeeze(text).includes(squeeze(value))) break;
  }
  return false;
}

function isNamesake(match: Match | undefined, pointed: Occurrence[] = []): boolean {
  const meant = match ? pointed.filter(({ text }) => sameText(text, match.text)) : [];
  return meant.length > 0 && !meant.some(({ start }) => start === match?.start);
}

function costOf(finder: Finder, cut: Cut): number {
  return (
    cut.cost +
    (cut.isLabelled ? Math.min(finder.cost, LABELLED.cost + finder.cost * LABELLED.shareOfFinder) : finder.cost)
  );
}

const fingerprints = new WeakMap<Scope[], { ids: Map<string, number>; byRule: Map<Rule, number> }>();

/** The same number for rules that find the same regions in these scopes. */
function fingerprint(rule: Rule, scopes: Scope[]): number {
  const { ids, byRule } = remember(fingerprints, scopes, () => ({ ids: new Map(), byRule: new Map() }));
  return remember(byRule, rule, () => {
    const key = `${rule.attribute} ${rule.link} ${placesKey(scopes.map((scope) => knownRegions(rule, scope)))}`;
    return remember(ids, key, () => ids.size);
  });
}

function placesKey(matches: Match[][]): string {
  return matches
    .map((found) => found.map(({ start, end, hiddenIn, text }) => (hiddenIn ? text : `${start}-${end}`)).join())
    .join(";");
}
