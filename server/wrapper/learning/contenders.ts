import { isTag } from "domhandler";
import { remember } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { tidy } from "../../page/visible-text.ts";
import { perObject, unique } from "../collections.ts";
import type { Match } from "../rules/match.ts";
import type { Scope } from "../rules/scope.ts";
import type { Rule } from "../wrapper.ts";
import { applyCut, type Case, type FieldTask, type Finder, findersFor, knownRegions } from "./candidates.ts";
import type { Cut } from "./cuts/cuts.ts";
import { firstOfEachKind, type Priced } from "./lesson.ts";
import { costAsList } from "./lists.ts";
import type { Occurrence } from "./occurrences.ts";
import { sameText, squeeze } from "./similarity.ts";

/** A rule that gets at least one taught value. */
export interface Contender extends Priced {
  /** What it finds in each case. */
  taught: Match[][];
  /** What it finds in scopes that nobody labelled. */
  matchesIn(scopes: Scope[]): Match[][];
}

/** A caption in the text makes up for a vague way to that text. */
const LABELLED = { cost: 0.08, shareOfFinder: 0.25 };
/** So, a little less, does a telling shape: the third line of a record with no phone is something else. */
const TELLING = { cost: 0.28, shareOfFinder: 0.3 };
const COST_OF_GUARD_IN_ROW = 0.5;
/** The dearer finders are tried only if none of these gives every example. */
const LIKELY_FINDERS = 100;
const MAX_FINDERS_ALIKE = 40;
const MAX_CUTS_ALIKE = 12;
/** A single value is the first match. A few more show whether the rule is ambiguous. */
const ENOUGH_TO_SHOW_DOUBT = 4;
/** Only a caption can pick one value from behind more text than this. */
const MAX_TEXT_BEFORE_VALUE = 1000;

/** Pairs finders with cuts. Many finders find the same regions, and each cut is tried once for them all. */
export function contendersFor(task: FieldTask): Contender[] {
  const { cases, isList } = task;
  const scopes = cases.map(({ scope }) => scope);
  const all = findersFor(task);
  const enough = isList || cases.some(({ pick }) => pick) ? Number.POSITIVE_INFINITY : ENOUGH_TO_SHOW_DOUBT;
  const among = (finders: Finder[]): Contender[] =>
    [...groupBy(finders, ({ rule }) => fingerprint(rule, scopes)).values()].flatMap((alike) =>
      contendersAmong(alike, task, enough),
    );
  const likely = among(firstOfEachKind(all, LIKELY_FINDERS));
  return likely.some((contender) => givesExamples(task, contender)) ? likely : among(all);
}

export function givesExamples({ cases, isList }: FieldTask, { taught }: Contender): boolean {
  return cases.every(({ values }, n) => isRight(taught[n]?.slice(0, isList ? undefined : 1) ?? [], values));
}

export function isRight(matches: Match[], values: string[]): boolean {
  return matches.length === values.length && matches.every((match, n) => sameText(match.text, values[n] as string));
}

export function textsOfMatches(matches: Match[]): string[] {
  return matches.map((match) => tidy(match.text));
}

function contendersAmong(finders: Finder[], { cases, isList }: FieldTask, enough: number): Contender[] {
  const { rule } = finders[0] as Finder;
  const wanted = cases.map(({ values }) => new Set(values.map(squeeze)));
  const cuts = new Map(
    unique(finders.flatMap((finder) => [...finder.cutSets]))
      .flat()
      .map((cut) => [keyOf(cut), cut]),
  );
  const isFar = enough === ENOUGH_TO_SHOW_DOUBT && cases.some((taught) => liesFar(rule, taught));
  const opensWithAValue = (cut: Cut): boolean =>
    cases.some(({ scope, pick }, n) => pick || wanted[n]?.has(squeeze(applyCut(rule, cut, scope, 1)[0]?.text ?? "")));
  const tried = [...cuts.values()]
    .filter((cut) => (!isFar || cut.isLabelled || cut.isShaped || cut.pattern === undefined) && opensWithAValue(cut))
    .sort((a, b) => a.cost - b.cost)
    .map((cut) => ({
      cut,
      taught: cases.map(({ scope, pick = (all) => all }) => pick(applyCut(rule, cut, scope, enough))),
    }))
    .filter(({ taught }) => taught.some(([first], n) => first && wanted[n]?.has(squeeze(first.text))))
    .filter(({ taught }) => cases.every(({ pointed }, n) => !isNamesake(taught[n]?.[0], pointed)));
  const isRow = cases.every(({ scope: { root } }) => isTag(root) && root.name === "tr");
  const cheapestFinders = firstOfEachKind(finders, MAX_FINDERS_ALIKE);
  const surveysOf = perObject((_: Scope[]) => new Map<string, Match[][]>());
  return [...groupBy(tried, ({ taught }) => placesKey(taught)).values()].flatMap((same) =>
    same.slice(0, MAX_CUTS_ALIKE).flatMap(({ cut, taught }) =>
      cheapestFinders.map((finder) => {
        const { pattern: text, split } = cut;
        const whole = { ...finder.rule, ...(text !== undefined && { text }), ...(split !== undefined && { split }) };
        return {
          rule: whole,
          cost: costOf(finder, cut, isRow) + (isList ? costAsList(whole) : 0),
          taught,
          matchesIn: (scopes: Scope[]) =>
            remember(surveysOf(scopes), `${fingerprint(finder.rule, scopes)} ${keyOf(cut)}`, () =>
              scopes.map((scope) => applyCut(finder.rule, cut, scope, enough)),
            ),
        };
      }),
    ),
  );
}

function keyOf({ pattern, split }: Cut): string {
  return `${pattern} ${split}`;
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

function costOf(finder: Finder, cut: Cut, isRow: boolean): number {
  // A table keeps an empty cell in its place, so there a shape would only lose the values that are written oddly.
  if (cut.guard && isRow) return COST_OF_GUARD_IN_ROW + finder.cost;
  if (cut.guard === "telling") return TELLING.cost + finder.cost * TELLING.shareOfFinder;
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
