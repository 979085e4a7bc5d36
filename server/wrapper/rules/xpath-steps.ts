import { type AnyNode, hasChildren, isText } from "domhandler";
import { flatMap, remember } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";

export type NodeTest = (node: AnyNode) => boolean;
/** What each beginning of a path has led to from one node. Learning tries thousands of paths that begin alike. */
export type Trail = Map<string, AnyNode[]>;
export type Select = (node: AnyNode, trail?: Trail) => AnyNode[];

export interface Predicate {
  holds: (node: AnyNode, position: number, size: number) => boolean;
  /** Whether it depends on the node's place among the others. */
  isPositional: boolean;
  /** The number in `[3]`. */
  index?: number;
}

export interface Step {
  axis: string;
  test: NodeTest;
  predicates: Predicate[];
  /** Follows `//`. */
  isDeep: boolean;
  /** The path up to and including this step, and up to its predicates. */
  source: string;
  bareSource: string;
}

type Move = (node: AnyNode) => AnyNode | null;

/** The first move along each axis that is a line of nodes, and the move that continues it. */
const LINES: Record<string, [Move, Move]> = {
  self: [(node) => node, () => null],
  parent: [(node) => node.parent, () => null],
  ancestor: [(node) => node.parent, (node) => node.parent],
  "following-sibling": [(node) => node.next, (node) => node.next],
  "preceding-sibling": [(node) => node.prev, (node) => node.prev],
};

export const AXES = ["child", ...Object.keys(LINES)];

export function followSteps(steps: Step[]): Select {
  const selects = steps.map(selectorOf);
  return (start, trail) => {
    let nodes = [start];
    for (let n = 0; n < steps.length && nodes.length; n++) {
      const [from, select] = [nodes, selects[n] as Select];
      const take = (): AnyNode[] =>
        from.length === 1 ? select(from[0] as AnyNode, trail) : inDocumentOrder(flatMap(from, (node) => select(node)));
      nodes = trail ? remember(trail, (steps[n] as Step).source, take) : take();
    }
    return nodes;
  };
}

export function inDocumentOrder(nodes: AnyNode[]): AnyNode[] {
  return nodes.length < 2 ? nodes : [...new Set(nodes)].sort((a, b) => (a.startIndex ?? 0) - (b.startIndex ?? 0));
}

/** A node's string value with its white space normalised, or at least the first `length` characters of it. */
export function normalizedText(node: AnyNode, length = Number.POSITIVE_INFINITY): string {
  let text = "";
  let solid = 0;
  function gather(from: AnyNode): boolean {
    if (!isText(from)) return hasChildren(from) && from.children.some(gather);
    text += from.data;
    solid += from.data.trim().length;
    return solid > length && normalizeSpace(text).length > length;
  }
  gather(node);
  return normalizeSpace(text);
}

/** Whether a node's normalised text is this. Most nodes fail at their first character. */
export function hasText(node: AnyNode, text: string): boolean {
  return firstCharacterOf(node) === text[0] && normalizedText(node, text.length) === text;
}

function firstCharacterOf(node: AnyNode): string | undefined {
  if (isText(node)) {
    for (const character of node.data) if (!" \t\r\n".includes(character)) return character[0];
  } else if (hasChildren(node)) {
    for (const child of node.children) {
      const first = firstCharacterOf(child);
      if (first) return first;
    }
  }
}

/** To XPath, a no-break space is not white space. */
export function normalizeSpace(text: string): string {
  return text.replace(/[ \t\r\n]+/g, " ").replace(/^ | $/g, "");
}

function selectorOf(step: Step): Select {
  // Conditions that ignore position are tested on the way, so that a walk can stop at the node it wants.
  const firstPositional = step.predicates.findIndex((predicate) => predicate.isPositional);
  const rest = firstPositional < 0 ? [] : step.predicates.slice(firstPositional);
  const test = step.predicates.slice(0, step.predicates.length - rest.length).reduce<NodeTest>(
    (before, { holds }) =>
      (node) =>
        before(node) && holds(node, 0, 0),
    step.test,
  );
  const line = LINES[step.axis];
  if (line) return (node) => narrow(walk(node, line, test, rest[0]?.index), rest);
  const children: Select = (node) => (hasChildren(node) ? narrow(node.children.filter(test), rest) : []);
  if (!step.isDeep) return children;
  return (node, trail) => {
    if (!trail) return rest.length ? deepChildren(node, children, []) : descendants(node, test, []);
    const named = remember(trail, step.bareSource, () => descendants(node, step.test, []));
    const passed = named.filter(test);
    return rest.length ? inDocumentOrder(flatMap(siblingGroups(passed), (group) => narrow(group, rest))) : passed;
  };
}

function siblingGroups(nodes: AnyNode[]): AnyNode[][] {
  return [...groupBy(nodes, ({ parent }) => parent).values()];
}

function narrow(nodes: AnyNode[], predicates: Predicate[]): AnyNode[] {
  return predicates.reduce((kept, { holds }) => kept.filter((node, n) => holds(node, n + 1, kept.length)), nodes);
}

function walk(start: AnyNode, [first, next]: [Move, Move], test: NodeTest, most = Number.POSITIVE_INFINITY): AnyNode[] {
  const found: AnyNode[] = [];
  for (let node = first(start); node && found.length < most; node = next(node)) if (test(node)) found.push(node);
  return found;
}

function descendants(parent: AnyNode, test: NodeTest, found: AnyNode[]): AnyNode[] {
  if (!hasChildren(parent)) return found;
  for (const child of parent.children) {
    if (test(child)) found.push(child);
    descendants(child, test, found);
  }
  return found;
}

function deepChildren(parent: AnyNode, children: Select, found: AnyNode[]): AnyNode[] {
  if (!hasChildren(parent)) return found;
  const chosen = children(parent);
  let next = 0;
  for (const child of parent.children) {
    if (child === chosen[next]) found.push(chosen[next++] as AnyNode);
    deepChildren(child, children, found);
  }
  return found;
}
