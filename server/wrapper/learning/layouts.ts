import { type AnyNode, type Element, isTag } from "domhandler";
import { maxBy, minBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { ancestorsOf, classesOf, commonAncestor, elementsIn } from "../../page/dom.ts";
import { overlap, unique } from "../collections.ts";
import { elementScope, holds, spanOf } from "../rules/scope.ts";
import type { Boundary } from "../wrapper.ts";
import { holderOf as nodeHolding, type Occurrence } from "./occurrences.ts";
import { type Placed, tagPath } from "./placement.ts";
import { lineWithin, skeletonOf } from "./surroundings.ts";

/** One guess at what a record is on the page. */
export interface Layout {
  extent: Boundary["extent"];
  /** For each example: its element, the node that starts its run, or a separator next to it. */
  marks: AnyNode[];
  /** The fields that lie outside the record. */
  inherited: string[];
}

const MIN_LIKENESS = 0.5;
const MAX_HEADINGS = 2;
const MAX_LEAD_IN = 3;
/** An element this many times as long as its example has room for another. */
const MIN_ROOM_FOR_RUNS = 1.8;

/** The layouts that the examples' places allow, the plainest first. */
export function layoutsOf(placed: Placed[]): Layout[] {
  return inheritanceChoices(placed).flatMap((inherited) => {
    const holders = levelled(placed.map((example) => holderOf(ownPlaces(example, inherited))));
    const isInside = holders.every((holder, n) => lineWithin(holder, (placed[n] as Placed).lesson.within).length);
    const areApart = isInside && unique(holders).length === holders.length && holders.every(isTag);
    const elements = areApart ? unique([holders as Element[], widened(holders as Element[], placed)]) : [];
    const layouts = [
      ...elements.map((marks) => ({ extent: "element" as const, marks })),
      ...runLayouts(placed, inherited, holders, areApart),
    ];
    return layouts.map((layout) => ({ ...layout, inherited }));
  });
}

export function ownPlaces({ values }: Placed, inherited: string[]): Occurrence[] {
  return values
    .filter(({ field }) => !inherited.includes(field))
    .map(({ at }) => at)
    .sort((a, b) => a.start - b.start);
}

/** A value that two examples share is surely inherited. The leading fields may be, if the rest repeats under them. */
export function inheritanceChoices(placed: Placed[]): string[][] {
  const uses = groupBy(
    placed.flatMap((example) => example.values.map((value) => ({ ...value, example }))),
    ({ at }) => at,
  );
  const shared = unique(
    [...uses.values()]
      .filter((same) => unique(same.map(({ example }) => example)).length > 1)
      .flat()
      .map(({ field }) => field),
  );
  const fullest = maxBy(placed, ({ values }) => values.length) as Placed;
  const inOrder = unique(fullest.values.toSorted((a, b) => a.at.start - b.at.start).map(({ field }) => field)).filter(
    (field) => !shared.includes(field),
  );
  const headed = Array.from({ length: Math.min(MAX_HEADINGS, inOrder.length - 1) }, (_, n) => [
    ...shared,
    ...inOrder.slice(0, n + 1),
  ]);
  const isPossible = (inherited: string[]): boolean =>
    placed.every(
      (example) =>
        ownPlaces(example, inherited).length &&
        inherited.every((field) => typeof (example.record[field] ?? "") === "string"),
    );
  return [
    shared,
    ...headed.filter((inherited) => isPossible(inherited) && repeatsUnderHeading(placed, inherited, shared)),
  ].filter(isPossible);
}

function repeatsUnderHeading(placed: Placed[], inherited: string[], shared: string[]): boolean {
  const counts = placed.map((example) => {
    const own = ownPlaces(example, inherited);
    const holder = holderOf(own);
    const group = holderOf(ownPlaces(example, shared));
    if (!isTag(holder) || holder === group) return 0;
    const alike = lookalikes(holder, example).filter((other) =>
      holds(spanOf(example.lesson.within.page, group), spanOf(example.lesson.within.page, other)),
    );
    return unique(example.values.map(({ field }) => field)).length - inherited.length > 1 ||
      group.type === "root" ||
      holderIsShared(group, placed, shared)
      ? alike.length
      : 0;
  });
  // Groups of one size are more likely the rows of a single record.
  return Math.max(...counts) > 1 && (unique(counts).length > 1 || Math.max(...counts) > 2);
}

function holderIsShared(group: AnyNode, placed: Placed[], shared: string[]): boolean {
  return placed.filter((example) => holderOf(ownPlaces(example, shared)) === group).length > 1;
}

function holderOf(places: Occurrence[]): AnyNode {
  const common = commonAncestor(places.map(({ node }) => node));
  return isTag(common) ? common : (common.parent ?? common);
}

/** An example that lacks a field has a smaller holder than the others, and is raised to their level. */
function levelled(holders: AnyNode[]): AnyNode[] {
  const kindOf = (node: AnyNode): string => (isTag(node) ? `${node.name} ${(node.parent as Element).name}` : "");
  const depthOf = (node: AnyNode): number => ancestorsOf(node).length;
  const model = minBy(holders, depthOf) as AnyNode;
  return holders.map((holder) => {
    const line = [holder, ...ancestorsOf(holder)].filter((node) => kindOf(node) === kindOf(model));
    const hasClass = (node: AnyNode): boolean =>
      isTag(node) && isTag(model) && classesOf(node)[0] === classesOf(model)[0];
    return (
      line.find((node) => depthOf(node) === depthOf(model) && hasClass(node)) ??
      line.find(hasClass) ??
      line.find((node) => depthOf(node) === depthOf(model)) ??
      holder
    );
  });
}

/** The largest elements that still hold one record each. */
function widened(holders: Element[], placed: Placed[]): Element[] {
  let peers = unique([...holders, ...holders.flatMap((holder, n) => lookalikes(holder, placed[n] as Placed))]);
  let widest = holders;
  for (;;) {
    const parents = widest.map(({ parent }) => parent as Element);
    const isInside = parents.every(
      (parent, n) =>
        isTag(parent) &&
        !/^(body|html)$/.test(parent.name) &&
        lineWithin(parent, (placed[n] as Placed).lesson.within).length,
    );
    const next = unique(peers.map(({ parent }) => parent as Element));
    if (!isInside || next.length < peers.length || next.some((parent) => !parent)) return widest;
    [widest, peers] = [parents, next];
  }
}

/** Elements on the same path that are built alike. Cells must also be in the same column. */
function lookalikes(holder: Element, { lesson: { within } }: Placed): Element[] {
  const skeleton = (element: Element): Set<string> => skeletonOf(elementScope(within.page, element));
  const column = (element: Element): number =>
    element.name === "td" ? (element.parent?.children.filter(isTag).indexOf(element) ?? 0) : 0;
  const own = skeleton(holder);
  return elementsIn(within.root).filter(
    (other) =>
      other.name === holder.name &&
      tagPath(other) === tagPath(holder) &&
      classesOf(other)[0] === classesOf(holder)[0] &&
      column(other) === column(holder) &&
      overlap(own, skeleton(other)) >= MIN_LIKENESS,
  );
}

/** Records that are stretches of one parent's children. */
function runLayouts(
  placed: Placed[],
  inherited: string[],
  holders: AnyNode[],
  areApart: boolean,
): Omit<Layout, "inherited">[] {
  const ends = placed.map((example, n) => {
    // A value may run over several of the holder's children, as an address does over its lines.
    const { page } = example.lesson.within;
    const nodes = ownPlaces(example, inherited).flatMap(({ node, start, end }) =>
      node === holders[n] && page.isDocument
        ? [start, end - 1].map((at) => nodeHolding(page, { start: at, end: at + 1 }))
        : node,
    );
    const branches = nodes.map((node) => [node, ...ancestorsOf(node)].find(({ parent }) => parent === holders[n]));
    return { first: branches[0], last: branches.at(-1) };
  });
  if (ends.some(({ first, last }) => !first || !last)) return [];
  const [firsts, lasts] = [ends.map(({ first }) => first as AnyNode), ends.map(({ last }) => last as AnyNode)];
  // Where each example has an element to itself, runs are worth trying only if there is room for more of them in it.
  const hasRoom = holders.some((holder, n) => {
    const { page } = (placed[n] as Placed).lesson.within;
    const { start, end } = spanOf(page, holder);
    return (
      !isTag(holder) ||
      end - start >
        MIN_ROOM_FOR_RUNS * (spanOf(page, lasts[n] as AnyNode).end - spanOf(page, firsts[n] as AnyNode).start)
    );
  });
  if (areApart && !hasRoom) return [];
  const leadIns: (AnyNode | undefined)[][] = Array.from({ length: MAX_LEAD_IN }, (_, back) =>
    firsts.map((first) => elementBeside(first, "prev", back)),
  );
  const separators = firsts.map(
    (first, n) => separatorBeside(first, "prev") ?? separatorBeside(lasts[n] as AnyNode, "next"),
  );
  const isWhole = (marks: (AnyNode | undefined)[]): marks is AnyNode[] =>
    marks.every(Boolean) && unique(marks.map((mark) => (mark as Element).name)).length === 1;
  return [
    ...[firsts, ...leadIns.filter(isWhole)].map((marks) => ({ extent: "run" as const, marks })),
    ...(separators.some(Boolean)
      ? [{ extent: "between" as const, marks: separators.filter((mark) => mark !== undefined) }]
      : []),
  ];
}

function elementBeside(node: AnyNode, side: "prev" | "next", skip: number): Element | undefined {
  let left = skip;
  for (let other = node[side]; other; other = other[side]) if (isTag(other) && left-- === 0) return other;
}

/** The nearest rule or line break, unless it is a line break that leads on to a rule. */
function separatorBeside(node: AnyNode, side: "prev" | "next"): Element | undefined {
  const beside = [0, 1, 2].flatMap((skip) => elementBeside(node, side, skip) ?? []);
  return (
    beside.find(({ name }) => name === "hr") ?? beside.find(({ name, children }) => name === "br" || !children.length)
  );
}
