import { type AnyNode, isTag } from "domhandler";
import { findOne, textContent } from "domutils";
import type { Page } from "../../page/page.ts";
import { type Span, tidy } from "../../page/visible-text.ts";
import { perObject, perText } from "../collections.ts";
import type { Rule } from "../wrapper.ts";
import { markupOf, offsetAt, tokenAt } from "./markup.ts";
import { holds, type Scope, spanOf } from "./scope.ts";
import { compileXPath } from "./xpath.ts";
import type { Trail } from "./xpath-steps.ts";

export { tidy };

/** Some text, and where it lies in the page's visible text. */
export interface Match extends Span {
  text: string;
  /** The element that it came from, if it is not shown: an attribute, or the page's title. */
  hiddenIn?: AnyNode;
  attribute?: string;
}

interface Place extends Span {
  node: AnyNode;
}

/** For those who try many rules on one scope. */
export const trailIn: (scope: Scope) => Trail = perObject(() => new Map());

const compileRegex: (source: string) => RegExp = perText((source) => new RegExp(source, "dgu"));

/** Everything that a rule finds in a scope, in order. Line breaks are still in the text. */
export function matchRule(rule: Rule, scope: Scope): Match[] {
  const regions = regionsOf(rule, scope);
  const { text, link } = rule;
  const matches = text === undefined ? regions : regions.flatMap((region) => cut(region, text));
  return link ? matches.map((match) => ({ ...match, text: resolveLink(match.text, scope.page) })) : matches;
}

/** The text of each place that a rule's `path` or `regex` leads to. */
export function regionsOf(rule: Rule, scope: Scope, trail?: Trail): Match[] {
  const regions: Match[] = [];
  for (const place of placesOf(rule, scope, trail)) {
    const region = read(place, rule.attribute, scope.page);
    if (region.text) regions.push(region);
  }
  return regions;
}

export function nodesOf(rule: Rule, scope: Scope, trail?: Trail): AnyNode[] {
  return placesOf(rule, scope, trail).map((place) => place.node);
}

/** The parts of a region that a rule's `text` picks out. */
export function cut(region: Match, pattern: string): Match[] {
  return groupsIn(region.text, pattern).flatMap(({ start, end }) => {
    const text = region.text.slice(start, end);
    const match = region.hiddenIn ? { ...region, text: text.trim() } : trimmed(text, region.start + start);
    return match.text ? [match] : [];
  });
}

export function resolveLink(link: string, page: Page): string {
  return URL.parse(link, baseOf(page))?.href ?? link;
}

const baseOf = perObject((page: Page): string | undefined => {
  const base = findOne((element) => element.name === "base", page.dom.children)?.attribs.href ?? "";
  return (URL.parse(base, page.url) ?? URL.parse(base))?.href;
});

function placesOf({ path, regex }: Rule, scope: Scope, trail?: Trail): Place[] {
  if (path !== undefined) {
    const places = compileXPath(path)(scope.root, trail).map((node) => {
      const { start, end } = node === scope.root ? scope : spanOf(scope.page, node);
      return { node, start, end };
    });
    // A step to a sibling must not stray into the next record.
    return places.filter((place) => holds(scope, place));
  }
  if (regex === undefined) return [{ node: scope.root, start: scope.start, end: scope.end }];
  const markup = markupOf(scope);
  return groupsIn(markup.source, regex).map(({ start, end }) => ({
    node: tokenAt(markup, start)?.node ?? scope.root,
    start: offsetAt(markup, start),
    end: offsetAt(markup, end),
  }));
}

function read({ node, start, end }: Place, attribute: string | undefined, page: Page): Match {
  if (attribute === undefined && !(isTag(node) && node.name === "title")) {
    return trimmed(page.visible.text.slice(start, end), start);
  }
  const text = attribute === undefined ? textContent(node) : isTag(node) && node.attribs[attribute];
  return { text: typeof text === "string" ? tidy(text) : "", start, end, hiddenIn: node, attribute };
}

function trimmed(raw: string, at: number): Match {
  const start = at + raw.length - raw.trimStart().length;
  const text = raw.trim();
  return { text, start, end: start + text.length };
}

/** Where the first group of each match lies. The text after one value may be the text before the next. */
function groupsIn(text: string, pattern: string): Span[] {
  const regex = compileRegex(pattern);
  const groups: Span[] = [];
  regex.lastIndex = 0;
  for (let found = regex.exec(text); found; found = regex.exec(text)) {
    const [start, end] = found.indices?.[1] ?? [found.index, regex.lastIndex];
    groups.push({ start, end });
    const afterFirstCharacter = found.index + ((text.codePointAt(found.index) ?? 0) > 0xffff ? 2 : 1);
    regex.lastIndex = Math.max(end, afterFirstCharacter);
  }
  return groups;
}
