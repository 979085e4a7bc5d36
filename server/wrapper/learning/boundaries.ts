import { type AnyNode, isTag } from "domhandler";
import { maxBy, remember } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { scopesOf } from "../assemble.ts";
import { mean, overlap, perObject, spread, sum, unique } from "../collections.ts";
import { nodesOf, trailIn } from "../rules/match.ts";
import { holds, type Scope } from "../rules/scope.ts";
import { normalizedText } from "../rules/xpath-steps.ts";
import type { Boundary } from "../wrapper.ts";
import { type Layout, ownPlaces } from "./layouts.ts";
import { cheapest, firstOfEachKind, type Lesson, type Priced, type RuleKind } from "./lesson.ts";
import { describe, pathsTo } from "./paths.ts";
import type { Placed } from "./placement.ts";
import { regexesAt } from "./regexes.ts";
import { skeletonOf } from "./surroundings.ts";
import { wordedLike } from "./wording.ts";

/** A boundary that gives each example a scope of its own. */
export interface Division {
  boundary: Boundary;
  cost: number;
  /** For each lesson, all the scopes that it marks out. */
  scopes: Scope[][];
  /** For each example, its own. */
  taught: Scope[];
}

const MAX_MARKS = 4;
const MAX_RULES_OF_A_KIND = 80;
/** A rule that names both the record and the list it is in will not take a menu for records on another page. */
const BOTH_NAMED_BONUS = 0.12;
/** The next agenda has other sections, in another order. */
const COST_OF_ONE_SECTION = 0.8;
/** Its markup is regular, and a path is several times quicker. */
const COST_OF_REGEX_IN_DOCUMENT = 0.4;
const COST_OF_OPENING = 0.3;
const MAX_OPENING_WORDS = 3;
const MIN_OPENINGS = 2;
const MAX_PATHS_NARROWED = 4;
const COST_OF_NARROWING = 0.05;
/** A record may be this many times as long or as short as the examples, and be none the less like them. */
const FREE_SIZE_RATIO = 3;
/** A scope counts for a boundary if it is more like the examples than this, and against it otherwise. */
const LIKENESS_BAR = 0.4;
const MAX_SCOPES_SAMPLED = 200;
const BLANK_LINE: Record<RuleKind, (path: string) => Priced["rule"]> = {
  path: (path) => ({
    path: `${path}[preceding-sibling::node()[self::* or self::text()[normalize-space()]][1][self::br]]`,
  }),
  regex: () => ({ regex: String.raw`<br\b[^>]*>(<br\b[^>]*>)` }),
};

export function divisionsOf(layout: Layout, placed: Placed[], lessons: Lesson[], kinds: RuleKind[]): Division[] {
  const options = cheapest(spread(layout.marks, MAX_MARKS).flatMap((mark) => rulesFor(mark, lessons, layout, kinds)));
  const found = firstOfEachKind(options, MAX_RULES_OF_A_KIND).map((option) => ({
    ...option,
    nodes: lessons.flatMap(({ within }) => nodesOf(option.rule, within, trailIn(within))),
  }));
  const alike = groupBy(found, ({ nodes }) => nodes.map(({ startIndex }) => startIndex).join());
  const distinct = [...alike.values()].map((same) => same[0] as (typeof found)[number]);
  const covering = distinct.filter(
    ({ nodes }) => layout.extent === "between" || layout.marks.every((mark) => nodes.includes(mark)),
  );
  // Examples that are built differently need a rule each.
  const oneEach = unique(
    layout.marks.flatMap(
      (mark) =>
        maxBy(
          distinct.filter(({ nodes }) => nodes.includes(mark)),
          ({ cost, nodes }) => Math.min(nodes.length, 2) - cost,
        ) ?? [],
    ),
  );
  const sets = [...covering.map((option) => [option]), ...(oneEach.length > 1 ? [oneEach] : [])];
  return sets.flatMap((set) => {
    const boundary = { extent: layout.extent, rules: set.map(({ rule }) => rule) };
    return divide(boundary, sum(set.map(({ cost }) => cost)), layout, placed, lessons) ?? [];
  });
}

/** From 0 to 1: how like the nearest example a scope is, in build and in size. */
export function likenessTo(taught: Scope[]): (scope: Scope) => number {
  const sizes = taught.map(({ start, end }) => end - start + 1);
  const models = spread(taught, MAX_MARKS * 2).map(skeletonOf);
  const worded = taught[0]?.page.isDocument ? wordedLike(taught) : () => 1;
  return perObject((scope: Scope) => {
    const size = scope.end - scope.start + 1;
    const ratio = Math.min(
      1,
      (FREE_SIZE_RATIO * size) / Math.min(...sizes),
      (FREE_SIZE_RATIO * Math.max(...sizes)) / size,
    );
    return worded(scope) * ratio * Math.max(...models.map((model) => overlap(model, skeletonOf(scope))));
  });
}

/** Before any field is learned, the best division is the one with most scopes that look like the examples. */
export function likeliest(divisions: Division[]): Division | undefined {
  const likeness = new Map<string, (scope: Scope) => number>();
  return maxBy(divisions, ({ scopes, taught, cost }) => {
    const like = remember(likeness, taught.map(({ start, end }) => `${start}-${end}`).join(), () => likenessTo(taught));
    const all = scopes.flat();
    return all.length * mean(spread(all, MAX_SCOPES_SAMPLED).map((scope) => like(scope) - LIKENESS_BAR)) - cost;
  });
}

function rulesFor(mark: AnyNode, lessons: Lesson[], { extent }: Layout, kinds: RuleKind[]): Priced[] {
  const within = lessons
    .map((lesson) => lesson.within)
    .find((scope) => {
      const span = scope.page.visible.spans.get(mark);
      return span && holds(scope, span);
    });
  if (!within) return [];
  return kinds.flatMap((kind) => {
    const options = (kind === "path" ? pathsToMark(mark, within, extent) : regexesAt(mark, within)).map(
      ({ rule, cost }) => {
        const isNamedTwice = rule.path && /\]\/.*[\w\]]$/.test(rule.path) && /@[^/]*$/.test(rule.path);
        const isLocal = within.page.isDocument && /normalize-space\(\)=|\[\d|\[last/.test(rule.path ?? "");
        return {
          rule,
          cost:
            cost -
            (isNamedTwice ? BOTH_NAMED_BONUS : 0) +
            (isLocal ? COST_OF_ONE_SECTION : 0) +
            (within.page.isDocument && kind === "regex" ? COST_OF_REGEX_IN_DOCUMENT : 0),
        };
      },
    );
    const isBreak = extent === "between" && isTag(mark) && mark.name === "br";
    return isBreak
      ? [...options, ...options.map(({ rule, cost }) => ({ rule: BLANK_LINE[kind](rule.path ?? ""), cost }))]
      : options;
  });
}

/** What opens a run may be told from its siblings only by what it holds: a title in bold, or cells that span rows. */
function pathsToMark(mark: AnyNode, within: Scope, extent: Layout["extent"]): Priced[] {
  const paths = [...pathsTo(mark, within), ...(within.page.isDocument ? pathsByOpening(mark, within) : [])];
  const children = extent === "run" && isTag(mark) ? mark.children.filter(isTag) : [];
  if (!children[0]) return paths;
  const conditions = [
    ...describe(children[0]).map(([step]) => `[${step}]`),
    `[${describe(children[0])[0]?.[0]}][not(text()[normalize-space()])]`,
    `[count(*)=${children.length}]`,
  ];
  const plainest = cheapest(paths).filter(({ rule }) => !/\[(\d|last)[^/]*$/.test(rule.path ?? ""));
  const narrowed = plainest
    .slice(0, MAX_PATHS_NARROWED)
    .flatMap(({ rule, cost }) =>
      conditions.map((condition) => ({ rule: { path: rule.path + condition }, cost: cost + COST_OF_NARROWING })),
    );
  return [...paths, ...narrowed];
}

/** A document has no classes, but its records may all open with the same words: "Case No.", or "BZA-". */
function pathsByOpening(mark: AnyNode, { page }: Scope): Priced[] {
  if (!isTag(mark)) return [];
  const words = /^[^\d'"]{2,40}/.exec(normalizedText(mark))?.[0].split(" ").filter(Boolean) ?? [];
  return words.slice(0, MAX_OPENING_WORDS).flatMap((_, n) => {
    const opening = words.slice(0, n + 1).join(" ");
    const tag = /^(p|h2)$/.test(mark.name) ? "*[self::p or self::h2]" : mark.name;
    const isCommon = page.visible.text.split(opening).length > MIN_OPENINGS;
    return isCommon
      ? [{ rule: { path: `//${tag}[starts-with(normalize-space(),'${opening}')]` }, cost: COST_OF_OPENING }]
      : [];
  });
}

const internedIn = perObject((_: Scope) => new Map<string, Scope>());

function divide(
  boundary: Boundary,
  cost: number,
  layout: Layout,
  placed: Placed[],
  lessons: Lesson[],
): Division | undefined {
  // What is learned about a scope is kept with it, so equal scopes must be one object.
  const scopes = lessons.map(({ within }) =>
    scopesOf(boundary, within).map((scope) =>
      remember(
        internedIn(within),
        `${scope.root.startIndex} ${scope.root.children[0]?.startIndex} ${scope.root.children.length} ${scope.end}`,
        () => scope,
      ),
    ),
  );
  const taught = placed.flatMap((example, n) => {
    const own = ownPlaces(example, layout.inherited);
    const isOwn = (scope: Scope): boolean =>
      layout.extent === "element" ? scope.root === layout.marks[n] : own.every((place) => holds(scope, place));
    return scopes[lessons.indexOf(example.lesson)]?.findLast(isOwn) ?? [];
  });
  return unique(taught).length === placed.length ? { boundary, cost, scopes, taught } : undefined;
}
