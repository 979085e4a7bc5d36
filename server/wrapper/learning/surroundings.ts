import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { ancestorsOf, classesOf } from "../../page/dom.ts";
import { perObject } from "../collections.ts";
import type { Match } from "../rules/match.ts";
import { holds, type Scope, spanOf } from "../rules/scope.ts";
import { pieceIndexAt, piecesOf, type TextPiece } from "../rules/text-nodes.ts";
import { isInWord } from "./cuts/cuts.ts";
import { holderOf } from "./occurrences.ts";
import { endsLikeLabel, isWordy } from "./shape.ts";

/** What stands around a value. Values of one field have it in common. */
export interface Surroundings {
  /** The words just before it, if they could be a caption. */
  label?: Label;
  /** The rest of its line, or the next line. */
  after: string;
  /** The element that holds it, then those around that one inside the scope. */
  holders: Element[];
  /** The holders' classes, and those of an icon before it. */
  marks: Set<string>;
  edges: [Edge, Edge];
  /** For a value over several elements, the classes of those in which it begins and ends. */
  ends: [string, string];
  isWholeElement: boolean;
}

/** Where one end of a value falls: at the end of a line or a node, beside a punctuation mark, at a space, or in a word. */
export type Edge = "line" | "node" | "mark" | "space" | "word";

export interface Label {
  text: string;
  start: number;
  /** Marked as a caption, by a colon or by its element. */
  isMarked: boolean;
}

/** How many characters on each side of a value are looked at. */
const NEAR = 80;
const MAX_NODES_OF_CAPTION = 3;
const NEAREST_HOLDERS = 4;

/** `lead` is the first item of the list that the value is in. */
export function surroundingsOf(match: Match, scope: Scope, lead: Match = match): Surroundings {
  const { page } = scope;
  const { text } = page.visible;
  const node = match.hiddenIn ?? holderOf(page, match);
  const holders = lineWithin(node, scope).filter(isTag).reverse();
  const own = spanOf(page, holders[0] ?? node);
  const near = holders.slice(0, NEAREST_HOLDERS);
  const icon = [node, ...near.slice(0, 2)].map(iconBefore).find(Boolean);
  const classAt = (offset: number): string => {
    const parent = piecesOf(page)[pieceIndexAt(page, offset)]?.node.parent;
    return !match.hiddenIn && isTag(node) && parent && parent !== node && isTag(parent)
      ? (classesOf(parent)[0] ?? "")
      : "";
  };
  return {
    label: labelBefore(lead.start, scope),
    after: text
      .slice(match.end, Math.min(match.end + NEAR, scope.end))
      .trimStart()
      .split("\n")[0] as string,
    holders,
    marks: new Set([...near.flatMap(marksOf), ...(icon ? marksOf(icon).map((mark) => `icon ${mark}`) : [])]),
    edges: [
      edgeAt(match.start, text.charAt(match.start - 1) + text.charAt(match.start - 2), scope),
      edgeAt(match.end, text.slice(match.end, match.end + 2), scope),
    ],
    ends: [classAt(match.start), classAt(match.end - 1)],
    isWholeElement: text.slice(own.start, own.end).trim().length === match.end - match.start,
  };
}

/** The nodes from just inside the scope's root down to a node. */
export function lineWithin(node: AnyNode, scope: Scope): AnyNode[] {
  const line = [node, ...ancestorsOf(node)];
  const tops = topsOf(scope);
  return line.slice(0, line.findIndex((step) => tops.has(step)) + 1).reverse();
}

const topsOf = perObject((scope: Scope) => new Set<AnyNode>(scope.root.children));

export function labelBefore(offset: number, scope: Scope): Label | undefined {
  const { page } = scope;
  const before = page.visible.text.slice(Math.max(offset - NEAR, scope.start), offset);
  const words = before.replace(/[\s:：]+$/, "");
  const end = offset - before.length + words.length;
  const piece = piecesOf(page)[pieceIndexAt(page, end - 1)];
  const start = Math.max(piece?.start ?? 0, end - (words.length - words.lastIndexOf("\n") - 1));
  const text = page.visible.text.slice(start, offset).replace(/\s+/g, " ").trim();
  if (page.isDocument && piece && isInRowAbove(piece.node, piecesOf(page)[pieceIndexAt(page, offset)]?.node))
    return undefined;
  if (!words || !(isWordy(text) || (piece?.text === text && mayBeCaption(piece)))) return undefined;
  return {
    text,
    start,
    isMarked: endsLikeLabel(text) || (piece !== undefined && piece.end <= offset && isMarkedLabel(piece)),
  };
}

function isInRowAbove(caption: AnyNode, value?: AnyNode): boolean {
  const rowOf = (node: AnyNode): Element | undefined => ancestorsOf(node).find(({ name }) => name === "tr");
  return value !== undefined && rowOf(caption) !== rowOf(value);
}

/** Short words with no figure or, where their element says that they are a caption, with few: "Phone 2", "2019 permits". */
export function mayBeCaption(piece: TextPiece): boolean {
  return isWordy(piece.text) || (isMarkedLabel(piece) && isWordy(piece.text.replace(/\d+/, "")));
}

export function isMarkedLabel({ node, text }: TextPiece): boolean {
  const isCaption = (element: Element): boolean =>
    /^(th|dt|label)$/.test(element.name) || /label|caption|\bkey\b|\bterm\b/i.test(element.attribs.class ?? "");
  return (
    endsLikeLabel(text) ||
    ancestorsOf(node)
      .slice(0, 2)
      .some((element) => isCaption(element) && element.children.length <= MAX_NODES_OF_CAPTION)
  );
}

/** An element with no text just before a node, such as a telephone symbol. */
export function iconBefore(node: AnyNode): Element | undefined {
  let before = node.prev;
  while (before && !isTag(before) && !(isText(before) && before.data.trim())) before = before.prev;
  return before && isTag(before) && before.name !== "br" && isBlank(before) ? before : undefined;
}

function isBlank(node: AnyNode): boolean {
  return isText(node) ? !node.data.trim() : !isTag(node) || node.name === "svg" || node.children.every(isBlank);
}

function marksOf(element: Element): string[] {
  const { itemprop, src } = element.attribs;
  const inner =
    element.children.length === 1 && isBlank(element) ? element.children.filter(isTag).flatMap(marksOf) : [];
  return [...classesOf(element), ...inner, ...(itemprop ? [itemprop] : []), ...(src ? [src] : [])];
}

/** `outside` holds the next two characters, going away from the value. */
function edgeAt(offset: number, outside: string, { page }: Scope): Edge {
  if (!outside || outside.startsWith("\n")) return "line";
  const piece = piecesOf(page)[pieceIndexAt(page, offset)];
  if (piece && (piece.start === offset || !holds(piece, { start: offset, end: offset + 1 }))) return "node";
  if (isInWord(page.visible.text, offset)) return "word";
  return /^ ?[^\p{L}\p{N}\s]/u.test(outside) ? "mark" : "space";
}

/** The tags and classes near the top of a scope: enough to tell a record from an advert or a header. */
export const skeletonOf: (scope: Scope) => Set<string> = perObject((scope) => {
  const parts = new Set<string>(isTag(scope.root) ? [scope.root.name] : []);
  function visit(nodes: AnyNode[], path: string, depth: number): void {
    for (const node of nodes) {
      if (isText(node) && node.data.trim()) parts.add(`${path}/text`);
      if (!isTag(node) || !scope.page.visible.spans.has(node)) continue;
      parts.add(`${path}/${node.name}`).add(`.${classesOf(node)[0] ?? node.name}`);
      if (depth > 0) visit(node.children, `${path}/${node.name}`, depth - 1);
    }
  }
  visit(scope.root.children, "", NEAREST_HOLDERS);
  return parts;
});
