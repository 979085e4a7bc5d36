import { groupBy } from "../../lib/group-by.ts";
import { ancestorsOf } from "../../page/dom.ts";
import { perObject, sum, unique } from "../collections.ts";
import { headerAbove } from "../learning/column-headers.ts";
import { tagPath } from "../learning/placement.ts";
import type { Scope } from "../rules/scope.ts";
import { piecesIn, type TextPiece } from "../rules/text-nodes.ts";
import { controlsOn, frameOn, type Sign, signIn, signsOn, signsWithin } from "./signs.ts";

/** How much more a record is worth for showing each of these, or for being a row under a table's header. */
const BONUS: Record<Sign, number> = { street: 2, postcode: 0.6, phone: 0.8, price: 1, date: 0.8 };
const BONUS_OF_HEADER = 1.5;
export const SIGNS = Object.keys(BONUS) as Sign[];
/** What is left of its worth if it is each of these. */
const LEFT = {
  onePiece: 0.3,
  twoPieces: 0.7,
  noFigure: 0.5,
  /** Nearly all of it is the items of a list, as in a menu's column. */
  items: 0.3,
  /** It is more likely a group of records. */
  group: 0.5,
  control: 0.4,
  frame: 0.2,
};
/** Past this many characters, more text does not make a likelier record. */
const FULL_LENGTH = 600;
/** A single line this long, with a date or the like in it, tells as much as two short ones. */
const SENTENCE_LENGTH = 40;
const ITEMS = { least: 3, minShare: 0.75 };
const MAX_STREETS_COMPARED = 20;

/**
 * How much a part of a page looks like one record. Its worth grows with the root of its length, and each sign counts
 * once in it. So whole records beat both their parts, which hold less, and groups of them, which are fewer.
 */
export const worthOf: (scope: Scope) => number = perObject((scope) => {
  const { page } = scope;
  const pieces = wordsIn(scope);
  const length = sum(pieces.map(({ text }) => text.length));
  const leftBy = (set: Set<TextPiece>, left: number): number =>
    1 - ((1 - left) * sum(pieces.map((piece) => (set.has(piece) ? piece.text.length : 0)))) / (length || 1);
  const signs = signsIn(scope);
  const isSentence = signs.length > 1 || (signs.length > 0 && length >= SENTENCE_LENGTH);
  const last = pieces.at(-1);
  const hasHeader = last !== undefined && headerAbove(last.node, scope) !== undefined;
  return (
    Math.sqrt(Math.min(length, FULL_LENGTH)) *
    (1 + sum(signs.map((sign) => BONUS[sign])) + (hasHeader ? BONUS_OF_HEADER : 0)) *
    ([0, isSentence ? LEFT.twoPieces : LEFT.onePiece, LEFT.twoPieces][pieces.length] ?? 1) *
    (hasFigure(scope) ? 1 : LEFT.noFigure) *
    (isItems(pieces, scope) ? LEFT.items : 1) *
    (isGroup(scope) ? LEFT.group : 1) *
    (signs.length ? 1 : leftBy(controlsOn(page), LEFT.control)) *
    leftBy(frameOn(page), LEFT.frame)
  );
});

/** A street's own postcode says nothing more. */
export const signsIn: (scope: Scope) => Sign[] = perObject((scope) => {
  const signs = signsOn(scope.page);
  const found = SIGNS.filter((sign) => signIn(signs[sign], scope));
  return found.filter((sign) => sign !== "postcode" || !found.includes("street"));
});

export function wordsIn(scope: Scope): TextPiece[] {
  return piecesIn(scope.page, scope).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

export function hasFigure(scope: Scope): boolean {
  return /\d/.test(textOf(scope));
}

export function textOf({ page, start, end }: Scope): string {
  return page.visible.text.slice(start, end).trim();
}

/** It has several addresses, all set alike. A record's own address is set apart from any others that it lists. */
function isGroup(scope: Scope): boolean {
  const { page } = scope;
  const streets = signsWithin(signsOn(page).street, scope, MAX_STREETS_COMPARED);
  if (unique(streets.map((street) => textOf({ ...scope, ...street }))).length < 2) return false;
  const holders = streets.flatMap((street) => piecesIn(page, street)[0]?.node.parent ?? []);
  return unique(holders).length > 1 && unique(holders.map(tagPath)).length === 1;
}

/** A record may set its own values as the items of a list, but those are of several kinds. */
function isItems(pieces: TextPiece[], scope: Scope): boolean {
  if (pieces.length < ITEMS.least || signsIn(scope).length > 1 || signsIn(scope).includes("street")) return false;
  const itemOf = ({ node }: TextPiece): unknown =>
    ancestorsOf(node).find(({ name }) => name === "li" || name === "label");
  const items = groupBy(pieces, itemOf);
  items.delete(undefined);
  return items.size >= Math.max(ITEMS.least, ITEMS.minShare * pieces.length);
}
