import { isTag } from "domhandler";
import { maxBy } from "../../lib/collections.ts";
import type { Page } from "../../page/page.ts";
import { mean, overlap, perObject, shareOf, spread, sum, unique } from "../collections.ts";
import { skeletonOf } from "../learning/surroundings.ts";
import type { Scope } from "../rules/scope.ts";
import { piecesIn, type TextPiece } from "../rules/text-nodes.ts";
import { repeatsOn } from "../structure/repeats.ts";
import { controlsOn, frameOn, type Sign, signIn, signsOn } from "./signs.ts";

export interface List {
  scopes: Scope[];
  worth: number;
}

/** How much more a record is worth for showing each of these. */
const BONUS: Record<Sign, number> = { street: 2, postcode: 0.6, phone: 0.8, price: 1, date: 0.8 };
const DISCOUNT = { onePiece: 0.3, twoPieces: 0.7, control: 0.6, frame: 0.8, unusual: 0.35 };
/** Past this many characters, more text does not make a likelier record. */
const FULL_LENGTH = 600;
const FINALISTS = 25;
const MODELS = 7;
const MIN_LIKENESS = 0.3;
/** Where this share of the records have some telling value, one with none is a heading or an advert. */
const USUAL = 0.7;
/** About two lines of a menu. */
const MIN_WORTH = 8;

/**
 * The repeat that most looks like a page's records. A record's worth grows with the root of its length, and each sign
 * counts once in it. So whole records beat both their parts, which hold less, and groups of them, which are fewer.
 */
export const bestListOn: (page: Page) => List | undefined = perObject((page) => {
  const finalists = repeatsOn(page)
    .map(({ scopes }) => ({ scopes: innermost(scopes) }))
    .map(({ scopes }) => ({ scopes, worth: scopes.length * mean(spread(scopes, 40).map(worthOf)) }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, FINALISTS);
  const lists = finalists.map(({ scopes }) => appraise(scopes)).filter(({ scopes }) => scopes.length > 1);
  const best = maxBy(lists, ({ worth }) => worth);
  return best && best.worth >= MIN_WORTH ? best : undefined;
});

function innermost(scopes: Scope[]): Scope[] {
  return scopes.filter((scope, n) => (scopes[n + 1]?.start ?? scope.end) >= scope.end);
}

/** Leaves out what is unlike the rest, and marks down a list whose records differ in build or begin anyhow. */
function appraise(all: Scope[]): List {
  const models = spread(all, MODELS);
  const likeness = (scope: Scope): number => {
    const overlaps = models
      .filter((model) => model !== scope)
      .map((model) => overlap(skeletonOf(model), skeletonOf(scope)));
    return mean(overlaps.sort((a, b) => b - a).slice(0, Math.ceil(overlaps.length / 2)));
  };
  const isTelling = (scope: Scope): boolean => signsIn(scope).length > 0;
  const needsSign = shareOf(all, isTelling) >= USUAL;
  const needsFigure = shareOf(all, hasFigure) >= USUAL;
  const scopes = all.filter((scope) => {
    if (isHeader(scope)) return false;
    if (needsSign)
      return isTelling(scope)
        ? likeness(scope) >= MIN_LIKENESS / 2
        : likeness(scope) > 0.8 && hasParts(scope) && (hasFigure(scope) || !isFirstRow(scope));
    return (
      likeness(scope) >= MIN_LIKENESS && (!needsFigure || hasFigure(scope) || (hasParts(scope) && !isFirstRow(scope)))
    );
  });
  const usual = (Object.keys(BONUS) as Sign[]).filter(
    (sign) => shareOf(scopes, (scope) => signsIn(scope).includes(sign)) >= 0.5,
  );
  const evenness = usual.length
    ? mean(usual.map((sign) => shareOf(scopes, (scope) => signsIn(scope).includes(sign))))
    : shareOf(scopes, isTelling) > 0.15
      ? 0.5
      : 1;
  const variety = unique(scopes.map(textOf)).length / scopes.length;
  const worth = sum(scopes.map((scope) => worthOf(scope) * (1 - DISCOUNT.unusual * (1 - likeness(scope)))));
  return { scopes, worth: worth * evenness * variety };
}

function worthOf(scope: Scope): number {
  const { page } = scope;
  const pieces = wordsIn(scope);
  const length = sum(pieces.map(({ text }) => text.length));
  const shareIn = (set: Set<TextPiece>): number =>
    sum(pieces.map((piece) => (set.has(piece) ? piece.text.length : 0))) / (length || 1);
  const signs = signsIn(scope);
  const parts = [0, signs.length > 1 ? DISCOUNT.twoPieces : DISCOUNT.onePiece, DISCOUNT.twoPieces][pieces.length] ?? 1;
  return (
    Math.sqrt(Math.min(length, FULL_LENGTH)) *
    (1 + sum(signs.map((sign) => BONUS[sign]))) *
    parts *
    (1 - (signs.length ? 0 : DISCOUNT.control) * shareIn(controlsOn(page))) *
    (1 - DISCOUNT.frame * shareIn(frameOn(page)))
  );
}

/** A street's own postcode says nothing more. */
function signsIn(scope: Scope): Sign[] {
  const signs = signsOn(scope.page);
  const found = (Object.keys(BONUS) as Sign[]).filter((sign) => signIn(signs[sign], scope));
  return found.filter((sign) => sign !== "postcode" || !found.includes("street"));
}

function wordsIn(scope: Scope): TextPiece[] {
  return piecesIn(scope.page, scope).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

function hasParts(scope: Scope): boolean {
  return wordsIn(scope).length > 1;
}

function hasFigure(scope: Scope): boolean {
  return /\d/.test(textOf(scope));
}

function textOf({ page, start, end }: Scope): string {
  return page.visible.text.slice(start, end).trim();
}

function isFirstRow({ root }: Scope): boolean {
  return isTag(root) && root.name === "tr" && root.parent?.children.find(isTag) === root;
}

function isHeader({ root }: Scope): boolean {
  if (!isTag(root) || root.name !== "tr") return false;
  return (
    (root.parent && isTag(root.parent) && root.parent.name === "thead") ||
    root.children.filter(isTag).every(({ name }) => name === "th")
  );
}
