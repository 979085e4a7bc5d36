import { type AnyNode, type Element, isTag } from "domhandler";
import { findOne, textContent } from "domutils";
import { flatMap } from "../../lib/collections.ts";
import { elementsIn } from "../../page/dom.ts";
import type { Page } from "../../page/page.ts";
import { isPictureSource, lazySourceOf, standInsAmong } from "../../page/pictures.ts";
import { type Span, tidy } from "../../page/visible-text.ts";
import { perObject, perText } from "../collections.ts";
import type { Rule } from "../wrapper.ts";
import { markupOf, offsetAt, tokenAt } from "./markup.ts";
import { holds, type Scope, spanOf } from "./scope.ts";
import { regexOf } from "./shapes.ts";
import { compileXPath } from "./xpath.ts";
import type { Trail } from "./xpath-steps.ts";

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

const compileRegex: (source: string) => RegExp = perText((source) => regexOf(source, "dgu"));

/** Everything that a rule finds in a scope, in order. Line breaks are still in the text. */
export function matchRule(rule: Rule, scope: Scope): Match[] {
  const regions = regionsOf(rule, scope);
  if (rule.text === undefined && rule.split === undefined && !rule.link) return regions;
  return flatMap(regions, (region) => valuesIn(region, rule, scope.page));
}

/** What a rule's `text`, `split` and `link` make of one region. */
export function valuesIn(region: Match, { text, split, link }: Rule, page: Page): Match[] {
  const wholes = text === undefined ? [region] : cut(region, text);
  const items = split === undefined ? wholes : flatMap(wholes, (whole) => splitAt(whole, split));
  return link ? items.map((match) => ({ ...match, text: resolveLink(match.text, page) })) : items;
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
  return partsOf(region, groupsIn(region.text, pattern));
}

function splitAt(region: Match, separator: string): Match[] {
  const regex = compileRegex(separator);
  regex.lastIndex = 0;
  const gaps = [...region.text.matchAll(regex)];
  const starts = [0, ...gaps.map((gap) => gap.index + gap[0].length)];
  return partsOf(
    region,
    starts.map((start, n) => ({ start, end: gaps[n]?.index ?? region.text.length })),
  );
}

function partsOf(region: Match, spans: Span[]): Match[] {
  return flatMap(spans, ({ start, end }) => {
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
  const text = attribute === undefined ? textContent(node) : isTag(node) && attributeOf(node, attribute, page);
  return { text: typeof text === "string" ? tidy(text) : "", start, end, hiddenIn: node, attribute };
}

/** A page loads some of its pictures at once and leaves the rest to a script, so one rule must read both kinds. */
function attributeOf(element: Element, name: string, page: Page): string | undefined {
  const own = element.attribs[name];
  if (element.name !== "img" || !isPictureSource(name) || (own && name !== "src")) return own;
  const { src } = element.attribs;
  const isStandIn = !src || standInsOn(page)(src);
  return name === "src" && !isStandIn ? src : (lazySourceOf(element) ?? (isStandIn ? undefined : src));
}

const standInsOn = perObject((page: Page) => standInsAmong(elementsIn(page.dom).filter(({ name }) => name === "img")));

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
