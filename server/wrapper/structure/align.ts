import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { groupBy } from "../../lib/group-by.ts";
import { classesOf, elementsIn } from "../../page/dom.ts";
import { mean, unique } from "../collections.ts";
import { iconBefore, isMarkedLabel, mayBeCaption } from "../learning/surroundings.ts";
import type { Scope } from "../rules/scope.ts";
import { pieceIndexAt, piecesOf } from "../rules/text-nodes.ts";
import { sortOf } from "./repeats.ts";

/** The nodes that play one part in several records. */
export interface Slot {
  members: Member[];
  /** A record may have several. */
  isList: boolean;
  isLeaf: boolean;
}

interface Member {
  row: number;
  scope: Scope;
  node: AnyNode;
  /** Its place among its parent's elements, or among all its children if it is text. */
  place: number;
}

/** Ways to tell like siblings apart that hold when one of them is missing, the surest first. */
const TELLS: ((member: Member) => string)[] = [ownLabel, labelBeside, fullName, iconOf];
/** More like siblings than this are a list, whose later items are not fields. */
const MAX_NUMBERED = 8;
/** Where every record has equally many, they are fields however many they are. */
const MAX_NUMBERED_IF_UNIFORM = 32;
/** A tell that leaves fewer than this in each part, on average, is the records' own data. */
const MIN_MEMBERS_OF_A_PART = 1.5;
const MAX_LINE_LENGTH = 200;
const MAX_SLOTS = 3000;
const MAX_LENGTH_OF_NAMESAKE = 400;

/** Lines up the trees of some records, from the top down. The first slot is the whole record. */
export function align(scopes: Scope[]): Slot[] {
  const slots: Slot[] = [];

  function descend(members: Member[]): void {
    const children = members.flatMap(childrenOf);
    const isLeaf = children.length <= members.length && children.every(({ node }) => isText(node));
    slots.push({ members, isList: false, isLeaf });
    if (isLeaf || slots.length > MAX_SLOTS) return;
    const sorts = groupBy(children, ({ node, place }) => (isCell(node) ? place : isTag(node) ? sortOf(node) : ""));
    const parts = [...sorts.values()].flatMap((alike) => {
      const told = tellApart(alike, TELLS);
      // Whether like siblings are a list or several fields is for the reader of the grid to say.
      for (const group of told.filter(isCrowded)) slots.push({ members: group, isList: true, isLeaf: false });
      return told.flatMap((group) => (isCrowded(group) ? numbered(group) : [group]));
    });
    for (const part of inPageOrder(parts)) descend(part);
  }

  descend(scopes.map((scope, row) => ({ row, scope, node: scope.root, place: 0 })));
  return slots;
}

/** The elements that have one name or caption wherever they stand, for pages whose trees differ too much to line up. */
export function namesakes(scopes: Scope[]): Slot[] {
  const members = scopes.flatMap((scope, row) =>
    elementsIn(scope.root)
      .map((node): Member => ({ row, scope, node, place: 0 }))
      .filter(({ node }) => lengthOf(node, scope) > 0 && lengthOf(node, scope) < MAX_LENGTH_OF_NAMESAKE),
  );
  const nameOf = (member: Member): string => fullName(member).replace(/^,+$/, "");
  const captioned = members.filter(
    ({ node, scope }) => !node.parent || startOf(node.parent, scope) < startOf(node, scope),
  );
  return [...groupBy(members, nameOf), ...groupBy(members, ownLabel), ...groupBy(captioned, labelBeside)]
    .filter(([name, alike]) => name && alike.length > 1 && !isCrowded(alike))
    .map(([, alike]) => ({ members: alike, isList: false, isLeaf: false }));
}

function lengthOf(node: AnyNode, { page }: Scope): number {
  const { start = 0, end = 0 } = page.visible.spans.get(node) ?? {};
  return end - start;
}

function startOf(node: AnyNode, { page }: Scope): number {
  return page.visible.spans.get(node)?.start ?? 0;
}

function childrenOf({ row, scope, node }: Member): Member[] {
  const children: Member[] = [];
  let elements = 0;
  for (const [at, child] of ("children" in node ? node.children : []).entries()) {
    const span = scope.page.visible.spans.get(child);
    const place = isTag(child) ? elements++ : at;
    if (span && span.end > span.start) children.push({ row, scope, node: child, place });
  }
  return children;
}

function isCell(node: AnyNode): boolean {
  return isTag(node) && /^t[dh]$/.test(node.name);
}

function isCrowded(members: Member[]): boolean {
  return members.some(({ row }, n) => row === members[n - 1]?.row);
}

function tellApart(members: Member[], [tell, ...others]: typeof TELLS): Member[][] {
  // Captions differ even where no record has two: a phone here, a fax there.
  if (!tell || (!isCrowded(members) && tell !== ownLabel && tell !== labelBeside)) return [members];
  const groups = [...groupBy(members, tell).values()];
  const rows = unique(members.map(({ row }) => row)).length;
  const isSplintered = rows > 2 && mean(groups.map((group) => group.length)) < MIN_MEMBERS_OF_A_PART;
  const isUseful = !isSplintered && (isCrowded(members) || members.every(isOneLine));
  return (isUseful ? groups : [members]).flatMap((group) => tellApart(group, others));
}

function isOneLine({ scope: { page }, node }: Member): boolean {
  const { start = 0, end = 0 } = page.visible.spans.get(node) ?? {};
  return end - start < MAX_LINE_LENGTH && !page.visible.text.slice(start + 1, end).includes("\n");
}

function numbered(members: Member[]): Member[][] {
  const byRow = [...groupBy(members, ({ row }) => row).values()];
  const most = Math.max(...byRow.map((own) => own.length));
  const isUniform = byRow.every((own) => own.length === most);
  const count = Math.min(most, isUniform ? MAX_NUMBERED_IF_UNIFORM : MAX_NUMBERED);
  return Array.from({ length: count }, (_, n) => byRow.flatMap((own) => own[n] ?? []));
}

/** Each part goes after the one that it follows in the first record that has it. */
function inPageOrder(parts: Member[][]): Member[][] {
  const placed = parts.flatMap((part) => part.map(({ row, node }) => ({ part, row, at: node.startIndex ?? 0 })));
  const ordered: Member[][] = [];
  for (const own of groupBy(placed, ({ row }) => row).values()) {
    if (ordered.length === parts.length) break;
    let next = 0;
    for (const { part } of own.sort((a, b) => a.at - b.at)) {
      if (!ordered.includes(part)) ordered.splice(next, 0, part);
      next = ordered.indexOf(part) + 1;
    }
  }
  return ordered;
}

function ownLabel({ scope: { page }, node }: Member): string {
  const { start = 0, end = 0 } = page.visible.spans.get(node) ?? {};
  const first = piecesOf(page)[pieceIndexAt(page, start + 1)];
  if (!first || first.end > end) return "";
  const inline = /^[^\d:：]{1,30}[:：](?!\/)/.exec(first.text)?.[0];
  return inline ?? (isMarkedLabel(first) && mayBeCaption(first) ? first.text : "");
}

function labelBeside({ scope, node }: Member): string {
  const start = scope.page.visible.spans.get(node)?.start ?? 0;
  const before = piecesOf(scope.page)[pieceIndexAt(scope.page, start - 1)];
  return before && before.start >= scope.start && isMarkedLabel(before) && mayBeCaption(before) ? before.text : "";
}

function fullName({ node }: Member): string {
  if (!isTag(node)) return "";
  const { itemprop, id, "data-testid": test, "data-label": label } = node.attribs;
  return [itemprop, test, label, id, ...classesOf(node)].join().replace(/\d+/g, "");
}

function iconOf({ node }: Member): string {
  const inner = isTag(node) ? node.children.find(isTag) : undefined;
  const icon = iconBefore(node) ?? (inner && (!inner.children.length || inner.name === "svg") ? inner : undefined);
  const looksOf = ({ attribs }: Element): string => `${attribs.class} ${attribs.src ?? attribs.href ?? ""}`;
  return icon && icon.name !== "br" ? [icon, ...elementsIn(icon).slice(0, 1)].map(looksOf).join() : "";
}
