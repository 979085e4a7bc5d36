import { type AnyNode, isTag } from "domhandler";
import { ancestorsOf } from "../../page/dom.ts";
import { perObject, remember, spread, unique } from "../collections.ts";
import { cut, type Match, regionsOf, resolveLink, trailIn } from "../rules/match.ts";
import { type Scope, spanOf } from "../rules/scope.ts";
import type { Rule } from "../wrapper.ts";
import { type Cut, cutsFor } from "./cuts.ts";
import type { Priced, RuleKind } from "./lesson.ts";
import { type Occurrence, occurrencesIn } from "./occurrences.ts";
import { pathsTo } from "./paths.ts";
import { regexesAround, regexesAt } from "./regexes.ts";
import { lineWithin } from "./surroundings.ts";

/** A way to find a region, with the cuts that took a taught value out of it. */
export interface Finder extends Priced {
  cutSets: Set<Cut[]>;
}

const MAX_VALUES_A_CASE = 4;
const MAX_OCCURRENCES = 4;
const MAX_EXTRA_DOUBT = 1;
const MAX_CASES = 5;
/** How far above a value a region may start. */
const MAX_LEVELS_UP = 3;
const COST = { levelUp: 0.04, doubt: 0.1 };

/** The finders that any one of the taught values suggests. */
export function findersFor(
  cases: { scope: Scope; values: string[]; places?: Occurrence[]; pointed?: Occurrence[] }[],
  kinds: RuleKind[],
): Finder[] {
  const finders = new Map<string, Finder>();
  const cutSets = new Map<string, Cut[]>();
  for (const { scope, values, places, pointed = [] } of spread(
    cases.filter(({ values }) => values.length),
    MAX_CASES,
  )) {
    const occurrences =
      places ??
      unique([
        ...spread(pointed, MAX_VALUES_A_CASE),
        ...spread(values, MAX_VALUES_A_CASE).flatMap((value) => likeliestPlaces(scope, value)),
      ]);
    for (const { locators, text, from, to, cost } of occurrences.flatMap((found) =>
      regionsAround(found, scope, kinds),
    )) {
      const cuts = remember(cutSets, `${from} ${to} ${text}`, () => cutsFor(text, from, to));
      for (const { rule, cost: own } of cuts.length ? locators() : []) {
        const finder = remember(finders, JSON.stringify(rule), () => ({
          rule,
          cost: own + cost,
          cutSets: new Set<Cut[]>(),
        }));
        finder.cost = Math.min(finder.cost, own + cost);
        finder.cutSets.add(cuts);
      }
    }
  }
  return [...finders.values()].sort((a, b) => a.cost - b.cost);
}

/** A value that has a node of its own is not to be taken from a sentence that mentions it. */
function likeliestPlaces(scope: Scope, value: string): Occurrence[] {
  const places = occurrencesIn(scope, value).slice(0, MAX_OCCURRENCES);
  return places.filter(({ doubt }) => doubt < (places[0] as Occurrence).doubt + MAX_EXTRA_DOUBT);
}

/** What `matchRule` gives, from regions that are already found. It may stop once it has `enough` matches. */
export function applyCut(rule: Rule, { pattern }: Cut, scope: Scope, enough: number): Match[] {
  const matches: Match[] = [];
  for (const region of knownRegions(rule, scope)) {
    if (matches.push(...(pattern === undefined ? [region] : cut(region, pattern))) >= enough) break;
  }
  return rule.link ? matches.map((match) => ({ ...match, text: resolveLink(match.text, scope.page) })) : matches;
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

function regionsAround(found: Occurrence, scope: Scope, kinds: RuleKind[]): Region[] {
  if (found.hidden) return [hiddenRegion(found, scope, kinds)];
  const line = lineWithin(found.node, scope).reverse();
  const nodes = [...line.slice(0, MAX_LEVELS_UP + 1), ...(line.length <= MAX_LEVELS_UP ? [scope.root] : [])];
  return nodes.map((node, level) => {
    const { start, end } = node === scope.root ? scope : spanOf(scope.page, node);
    const text = scope.page.visible.text.slice(start, end).trimStart();
    const from = found.start - (end - text.length);
    // An element may hold more nodes in another record, where a text node would give only a part of the value.
    const cost = (isTag(node) || node === scope.root ? level : MAX_LEVELS_UP) * COST.levelUp + found.doubt * COST.doubt;
    return {
      locators: () => locatorsOf(node, scope, kinds, regexesAround),
      text,
      from,
      to: from + found.end - found.start,
      cost,
    };
  });
}

function hiddenRegion({ node, text, hidden }: Occurrence, scope: Scope, kinds: RuleKind[]): Region {
  const { attribute, whole, from, link } = hidden as NonNullable<Occurrence["hidden"]>;
  const isInside =
    node === scope.root || ancestorsOf(node).includes(scope.root as never) || lineWithin(node, scope).length > 0;
  const locators = (): Priced[] =>
    (isInside ? locatorsOf(node, scope, kinds, node === scope.root ? regexesAround : regexesAt) : []).map(
      ({ rule, cost }) => ({
        rule: { ...rule, ...(attribute && { attribute }), ...(link && { link }) },
        cost,
      }),
    );
  return link
    ? { locators, text: whole, from: 0, to: whole.length, cost: 0 }
    : { locators, text: whole, from, to: from + text.length, cost: 0 };
}

function locatorsOf(node: AnyNode, scope: Scope, kinds: RuleKind[], regexes: typeof regexesAt): Priced[] {
  return kinds.flatMap((kind) => (kind === "path" ? pathsTo(node, scope) : regexes(node, scope)));
}
