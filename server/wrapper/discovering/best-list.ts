import { isTag } from "domhandler";
import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import type { Page } from "../../page/page.ts";
import { mean, overlap, perObject, shareOf, spread, sum, unique } from "../collections.ts";
import { skeletonOf } from "../learning/surroundings.ts";
import type { Scope } from "../rules/scope.ts";
import { repeatsOn } from "../structure/repeats.ts";
import { hasFigure, SIGNS, signsIn, textOf, wordsIn, worthOf } from "./record-worth.ts";

export interface List {
  scopes: Scope[];
  worth: number;
}

/** Every repeat is judged by so many of its members, and the best few by them all. */
const SAMPLED = 40;
const FINALISTS = 25;
/** Each member is compared with so many others. */
const MODELS = 7;
/** How like those a member must be to count: as a rule, if it has a sign that the others have, and if it lacks one. */
const MIN_LIKENESS = { usual: 0.3, withSign: 0.15, withoutSign: 0.8 };
/** The share of its worth that a member loses for being wholly unlike them. */
const LOSS_IF_UNUSUAL = 0.35;
/** Where this share of the records have some telling value, one with none is a heading or an advert. */
const USUAL = 0.7;
/** A sign is the list's own if `usual` of its records have it. One that only `some` have shows a mixture. */
const EVENNESS = { usual: 0.5, some: 0.15, ofMixture: 0.5 };
/** Two things are often alike by chance, so a list counts as if it had this many records fewer. */
const RECORDS_BY_CHANCE = 1;
/** About two lines of a menu. */
const MIN_WORTH = 4;

/** The repeat that most looks like a page's records. */
export const bestListOn: (page: Page) => List | undefined = perObject((page) => {
  const finalists = repeatsOn(page)
    .map(({ scopes }) => ({ scopes: innermost(scopes) }))
    .map(({ scopes }) => ({ scopes, worth: scopes.length * mean(spread(scopes, SAMPLED).map(worthOf)) }))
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
function appraise(members: Scope[]): List {
  const all = withoutHeaders(members);
  const models = spread(all, MODELS);
  const likeness = perObject((scope: Scope): number => {
    const overlaps = models
      .filter((model) => model !== scope)
      .map((model) => overlap(skeletonOf(model), skeletonOf(scope)));
    return mean(overlaps.sort((a, b) => b - a).slice(0, Math.ceil(overlaps.length / 2)));
  });
  const isTelling = (scope: Scope): boolean => signsIn(scope).length > 0;
  const needsSign = shareOf(all, isTelling) >= USUAL;
  const needsFigure = shareOf(all, hasFigure) >= USUAL;
  const scopes = all.filter((scope) => {
    if (needsSign && isTelling(scope)) return likeness(scope) >= MIN_LIKENESS.withSign;
    const hasParts = wordsIn(scope).length > 1;
    if (needsSign) return likeness(scope) > MIN_LIKENESS.withoutSign && hasParts;
    return likeness(scope) >= MIN_LIKENESS.usual && (!needsFigure || hasFigure(scope) || hasParts);
  });
  const shares = SIGNS.map((sign) => shareOf(scopes, (scope) => signsIn(scope).includes(sign)));
  const usual = shares.filter((share) => share >= EVENNESS.usual);
  const evenness = usual.length ? mean(usual) : shareOf(scopes, isTelling) > EVENNESS.some ? EVENNESS.ofMixture : 1;
  const variety = unique(scopes.map(textOf)).length / scopes.length;
  const worth = sum(scopes.map((scope) => worthOf(scope) * (1 - LOSS_IF_UNUSUAL * (1 - likeness(scope)))));
  return { scopes, worth: worth * evenness * variety * (1 - RECORDS_BY_CHANCE / scopes.length) };
}

/** Besides true headers: a title across a table, and words that stand first in it, above rows that have figures. */
function withoutHeaders(scopes: Scope[]): Scope[] {
  const cellsOf = ({ root }: Scope): string[] => root.children.filter(isTag).map(({ name }) => name);
  const rows = scopes.filter(({ root }) => isTag(root) && root.name === "tr");
  const width = mean(rows.map((row) => cellsOf(row).length));
  const headers = [...groupBy(rows, ({ root }) => root.parent)].flatMap(([parent, own]) => {
    if (parent && isTag(parent) && parent.name === "thead") return own;
    const isTitle = (row: Scope): boolean => cellsOf(row).length === 1 && width >= 2;
    const [first, ...rest] = own.filter((row) => !isTitle(row));
    const isHeader = (row: Scope): boolean =>
      cellsOf(row).every((name) => name === "th") ||
      isTitle(row) ||
      (row === first && !hasFigure(row) && shareOf(rest, hasFigure) >= USUAL);
    return own.filter(isHeader);
  });
  const isLeftOut = new Set(headers);
  return scopes.filter((scope) => !isLeftOut.has(scope));
}
