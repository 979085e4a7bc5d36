import { type Element, isTag } from "domhandler";
import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { classesOf, elementsIn } from "../../page/dom.ts";
import { tidy } from "../../page/visible-text.ts";
import { shareOf, unique } from "../collections.ts";
import { matchRule } from "../rules/match.ts";
import type { Scope } from "../rules/scope.ts";
import { piecesIn } from "../rules/text-nodes.ts";
import type { Rule } from "../wrapper.ts";
import { escapeRegex } from "./cuts/parts.ts";
import { doubtOf } from "./hooks.ts";
import type { RuleKind } from "./lesson.ts";
import { describe } from "./paths.ts";
import { tagPatterns } from "./regexes.ts";

export interface Verdicts {
  taught: Scope[];
  /** Those that look like the examples, and the examples. */
  right: Scope[];
  /** Those that do not, and the rejected. */
  wrong: Scope[];
  /** Those of which someone said "not this one". */
  rejected: Scope[];
}

const MAX_GUESSED_EXCLUSIONS = 5;
const MAX_SIGNS = 12;
const MIN_SHARING_WORDS = 3;
/** What most records have is not what set a rejected one apart. */
const MAX_SHARE_WITH_BADGE = 0.5;
const BADGE = /^\D{2,24}$/;

/** Rules that find something in the wrong records and in none of the right ones. */
export function exclusions({ taught, right, wrong, rejected }: Verdicts, kinds: RuleKind[]): Rule[] {
  const chosen: Rule[] = [];
  let left = unique([...rejected, ...wrong]);
  while (left[0] && chosen.length < MAX_GUESSED_EXCLUSIONS + rejected.length) {
    // A rejected record stands for all that bear its badge, however like the examples they are otherwise.
    const badges = (rejected.includes(left[0]) ? badgesOf(left[0], kinds) : []).filter(
      (rule) =>
        !taught.some((scope) => finds(rule, scope)) &&
        shareOf(right, (scope) => finds(rule, scope)) <= MAX_SHARE_WITH_BADGE,
    );
    // A document's records are worded freely, so an odd one is not dropped for words of its own on a guess.
    const isOneRecords = ({ text }: Rule): boolean =>
      text !== undefined &&
      left[0]?.page.isDocument === true &&
      !rejected.includes(left[0]) &&
      (/\d/.test(text) || left.filter((scope) => finds({ text }, scope)).length < MIN_SHARING_WORDS);
    const safe = signsOf(left[0], kinds).filter(
      (rule) => !right.some((scope) => finds(rule, scope)) && !isOneRecords(rule),
    );
    const best = maxBy([...badges, ...safe], (rule) => left.filter((scope) => finds(rule, scope)).length);
    if (best) chosen.push(best);
    left = left.slice(1).filter((scope) => !best || !finds(best, scope));
  }
  return chosen;
}

function finds(rule: Rule, scope: Scope): boolean {
  return matchRule(rule, scope).length > 0;
}

/** A telling class on the record, or a few words in an element of their own that are not a link. */
function badgesOf(scope: Scope, kinds: RuleKind[]): Rule[] {
  const styles = isTag(scope.root) ? classesOf(scope.root).filter(doubtOf) : [];
  const own = ownSigns(scope, kinds).filter(({ path }) => !styles.some((name) => path?.includes(` ${name} `)));
  const inner = piecesIn(scope.page, scope).flatMap(({ node: { parent }, text }) =>
    parent && isTag(parent) && parent.name !== "a" && parent.children.length === 1 && BADGE.test(text)
      ? innerSigns(parent, kinds)
      : [],
  );
  return [...own, ...inner].filter((rule) => finds(rule, scope));
}

/** What might mark a scope as a header or an advert: its cells, a class on it or in it, or else some of its words. */
function signsOf(scope: Scope, kinds: RuleKind[]): Rule[] {
  const classed = elementsIn(scope.root).filter((element) => classesOf(element).length);
  const inner = [...groupBy(classed, (element) => element.attribs.class).values()]
    .slice(0, MAX_SIGNS)
    .flatMap(([element]) => innerSigns(element as Element, kinds));
  const words = unique(piecesIn(scope.page, scope).map(({ text }) => tidy(text)))
    .filter((text) => /[\p{L}\p{N}]/u.test(text))
    .slice(0, MAX_SIGNS)
    .map((text) => ({
      text: scope.page.isDocument ? String.raw`(?<=^|\n)(${escapeRegex(text)})(?=\n|$)` : `(${escapeRegex(text)})`,
    }));
  const header = kinds.includes("path") ? [{ path: "self::tr[not(td)]" }] : [];
  return [...header, ...ownSigns(scope, kinds), ...inner, ...words].filter((rule) => finds(rule, scope));
}

function ownSigns({ root }: Scope, kinds: RuleKind[]): Rule[] {
  const steps = isTag(root) && kinds.includes("path") ? describe(root).slice(1) : [];
  return steps.map(([step]) => ({ path: `self::${step}` }));
}

function innerSigns(element: Element, kinds: RuleKind[]): Rule[] {
  const isPath = kinds.includes("path");
  const ways = isPath ? describe(element) : tagPatterns(element);
  return ways.slice(1).map(([way]) => (isPath ? { path: `.//${way}` } : { regex: `${way}([^]+)` }));
}
