import { type AnyNode, type Element, isTag } from "domhandler";
import { remember } from "../../lib/collections.ts";
import { ancestorsOf } from "../../page/dom.ts";
import { perObject, spread } from "../collections.ts";
import { type Match, regionsOf, trailIn, valuesIn } from "../rules/match.ts";
import { type Scope, spanOf } from "../rules/scope.ts";
import type { Rule } from "../wrapper.ts";
import { type Cut, cutsFor } from "./cuts/cuts.ts";
import { UP_TO_BAR } from "./cuts/parts.ts";
import type { Priced, RuleKind } from "./lesson.ts";
import { likeliestPlaces } from "./likeliest-places.ts";
import { type Stretch, separatorOf, stretchesIn } from "./lists.ts";
import type { Occurrence } from "./occurrences.ts";
import { pathsTo } from "./paths.ts";
import { regexesAround, regexesAt } from "./regexes.ts";
import { lineWithin } from "./surroundings.ts";
import { type WordsCost, wordsCostAmong } from "./template-words.ts";

/** A way to find a region, with the cuts that took a taught value out of it. */
export interface Finder extends Priced {
  cutSets: Set<Cut[]>;
}

/** What one field should be in one scope. No values means that it is absent. */
export interface Case {
  scope: Scope;
  values: string[];
  /** Where the values stand, if that is settled. */
  places?: Occurrence[];
  /** Where someone pointed at them. A rule that finds the same words elsewhere is wrong. */
  pointed?: Occurrence[];
  /** Where the record's other values stand, for a value that is the same in every example. */
  neighbours?: Occurrence[];
  /** Where the scope also holds other records' values, picks out this record's. */
  pick?: (matches: Match[]) => Match[];
}

export interface FieldTask {
  name: string;
  cases: Case[];
  isList: boolean;
  kinds: RuleKind[];
  /** Every taught value of every field. */
  taught: string[];
}

/** A place to take values from, and what it costs before any rule leads there. */
interface Target {
  found: Occurrence;
  cost: number;
  split?: string;
}

const MAX_VALUES_A_CASE = 4;
const MAX_CASES = 5;
/** How far above a value a region may start. */
const MAX_LEVELS_UP = 3;
const COST = {
  levelUp: 0.04,
  doubt: 0.1,
  /** Cutting a value out of a longer text, though the page gives it an element of its own. */
  ignoredElement: 0.25,
  /** A list in one text is split even if no example has a second item, so this is a reward. */
  split: -0.05,
};
const ITEM = /^(li|a|option)$/;

/** The finders that any one of the taught values suggests. */
export function findersFor(task: FieldTask): Finder[] {
  const finders = new Map<string, Finder>();
  const cutSets = new Map<string, Cut[]>();
  const wordsCost = wordsCostAmong(
    task.cases.filter(({ values }) => values.length).map(({ scope }) => scope),
    task.taught,
  );
  for (const [scope, targets] of targetsOf(task)) {
    for (const { found, cost: extra, split } of targets) {
      for (const { locators, text, from, to, cost } of regionsAround(found, scope, task.kinds, wordsCost)) {
        const cuts = remember(cutSets, `${from} ${to} ${split} ${text}`, () =>
          cutsFor(text, from, to, wordsCost).map((cut) => (split ? splitting(cut, split) : cut)),
        );
        for (const { rule, cost: own } of cuts.length ? locators() : []) {
          const finder = remember(finders, JSON.stringify(rule), () => ({
            rule,
            cost: Infinity,
            cutSets: new Set<Cut[]>(),
          }));
          finder.cost = Math.min(finder.cost, own + cost + extra);
          finder.cutSets.add(cuts);
        }
      }
    }
  }
  return [...finders.values()].filter(({ cost }) => Number.isFinite(cost)).sort((a, b) => a.cost - b.cost);
}

function targetsOf({ cases, isList }: FieldTask): [Scope, Target[]][] {
  const filled = spread(
    cases.filter(({ values }) => values.length),
    MAX_CASES,
  );
  const stretches = filled.map(({ scope, values, places }) => (isList && !places ? stretchesIn(scope, values) : []));
  const split = separatorOf(
    stretches.flatMap((own) => own.slice(0, 1)),
    cases.flatMap(({ values }) => values),
  );
  // Where each example has one item, in an element made for items, nothing says that others would share it.
  const isItem = ({ whole }: Stretch): boolean => ITEM.test((whole.node.parent as Element).name) && whole.doubt === 0;
  const isSplit = split && stretches.flat().some((stretch) => stretch.gaps.length || !isItem(stretch));
  return filled.map(({ scope, values, places, pointed = [], neighbours }, n) => [
    scope,
    [
      ...(places ?? spread(pointed, MAX_VALUES_A_CASE)).map((found) => ({ found, cost: 0 })),
      ...spread(places ? [] : values, MAX_VALUES_A_CASE).flatMap((value) => likeliestPlaces(scope, value, neighbours)),
      ...(isSplit ? (stretches[n] ?? []) : []).map(({ whole }) => ({ found: whole, cost: 0, split })),
    ],
  ]);
}

function splitting({ pattern, cost, isLabelled }: Cut, split: string): Cut {
  return { pattern: pattern?.replace(UP_TO_BAR, () => "$"), split, cost: cost + COST.split, isLabelled };
}

/** What `matchRule` gives, from regions that are already found. It may stop once it has `enough` matches. */
export function applyCut(rule: Rule, { pattern, split }: Cut, scope: Scope, enough: number): Match[] {
  const [matches, whole]: [Match[], Rule] = [[], { text: pattern, split, link: rule.link }];
  for (const region of knownRegions(rule, scope)) {
    if (matches.push(...valuesIn(region, whole, scope.page)) >= enough) break;
  }
  return matches;
}

/** Fields and layouts ask the same of a scope many times. */
export function knownRegions(rule: Rule, scope: Scope): Match[] {
  return remember(regionsIn(scope), `${rule.path}\n${rule.regex}\n${rule.attribute}`, () =>
    regionsOf(rule, scope, trailIn(scope)),
  );
}

const regionsIn = perObject((_: Scope) => new Map<string, Match[]>());

interface Region {
  locators: () => Priced[];
  text: string;
  from: number;
  to: number;
  cost: number;
}

function regionsAround(found: Occurrence, scope: Scope, kinds: RuleKind[], wordsCost: WordsCost): Region[] {
  const locatorsOf: Locate = (node, regexes) =>
    kinds.flatMap((kind) => (kind === "path" ? pathsTo : regexes)(node, scope, wordsCost));
  if (found.hidden) return [hiddenRegion(found, scope, locatorsOf)];
  const line = lineWithin(found.node, scope).reverse();
  const nodes = [...line.slice(0, MAX_LEVELS_UP + 1), ...(line.length <= MAX_LEVELS_UP ? [scope.root] : [])];
  let hasOwnElement = false;
  return nodes.map((node, level) => {
    const { start, end } = node === scope.root ? scope : spanOf(scope.page, node);
    const text = scope.page.visible.text.slice(start, end).trimStart();
    const from = found.start - (end - text.length);
    const isExact = text.length === found.end - found.start;
    hasOwnElement ||= isExact && isTag(node);
    // An element may hold more nodes in another record, where a text node would give only a part of the value.
    const levels = isTag(node) || node === scope.root ? level : MAX_LEVELS_UP;
    const cost =
      levels * COST.levelUp + found.doubt * COST.doubt + (hasOwnElement && !isExact ? COST.ignoredElement : 0);
    return { locators: () => locatorsOf(node, regexesAround), text, from, to: from + found.end - found.start, cost };
  });
}

type Locate = (node: AnyNode, regexes: typeof regexesAround) => Priced[];

function hiddenRegion({ node, text, hidden }: Occurrence, scope: Scope, locatorsOf: Locate): Region {
  const { attribute, whole, from, link } = hidden as NonNullable<Occurrence["hidden"]>;
  const isInside =
    node === scope.root || ancestorsOf(node).includes(scope.root as never) || lineWithin(node, scope).length > 0;
  const locators = (): Priced[] =>
    (isInside ? locatorsOf(node, node === scope.root ? regexesAround : regexesAt) : []).map(({ rule, cost }) => ({
      rule: { ...rule, ...(attribute && { attribute }), ...(link && { link }) },
      cost,
    }));
  return link
    ? { locators, text: whole, from: 0, to: whole.length, cost: 0 }
    : { locators, text: whole, from, to: from + text.length, cost: 0 };
}
