import { type Element, isTag, type ParentNode } from "domhandler";
import { remember } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { classesOf, elementsIn } from "../../page/dom.ts";
import { tidy } from "../../page/visible-text.ts";
import { perObject, perText, shareOf, sum, unique } from "../collections.ts";
import { hidesEmail } from "../hidden-emails.ts";
import type { Match } from "../rules/match.ts";
import type { Scope } from "../rules/scope.ts";
import { isTelling, kindOf } from "../structure/kinds.ts";
import { sortOf } from "../structure/repeats.ts";
import { headerAbove } from "./column-headers.ts";
import { leadsOf } from "./lists.ts";
import { digitShare, isWordy, oddnessAmong } from "./shape.ts";
import { lettersOf } from "./similarity.ts";
import { type Edge, type Surroundings, surroundingsOf } from "./surroundings.ts";

export interface Sighting {
  match: Match;
  scope: Scope;
}

/** Judges a value that nobody labelled by its likeness to the examples: 1 is just like them, and under 0 is wrong. */
export interface Judge {
  /** For each of a record's values of the field. */
  fits(matches: Match[], scope: Scope): number[];
  oddness(text: string): number;
  /** The caption or column header that every example has. */
  label?: string;
}

const PENALTY = {
  /** It stands under the caption of something else, or lacks the examples' own. */
  otherLabel: 1.3,
  noLabel: 0.6,
  otherWords: 0.2,
  /** In a record that is built just like an example, it is in another cell or another element. */
  otherColumn: 1.3,
  otherSlot: 0.7,
  /** For lacking all the examples' classes, for having others, and for having others on its own element. */
  missingMarks: 0.45,
  otherMarks: 0.27,
  otherElement: 0.36,
  /** Its own element has a class, where the examples' had none. */
  ownClass: 0.4,
  /** It is plainly a date, say, where the examples are addresses. */
  otherKind: 0.6,
  noAddress: 0.4,
  tag: 0.2,
  depth: 0.1,
  edge: 0.35,
  insideWord: 1,
  /** It begins or ends in another kind of element. */
  otherEnd: 0.3,
  after: 0.2,
  ownName: 1.5,
};
/** In a place that leaves no doubt, an odd value ("price on request") is still the value. */
const MAX_ODDNESS = { inPlace: 0.7, elsewhere: 2 };
const MAX_SIBLINGS_COMPARED = 20;
const MIN_DIGIT_SHARE_OF_FIGURE = 0.7;

/** `taught` holds every taught value of every field: none of them is a caption. */
export function judgeBy(name: string, sightings: Sighting[], taught: string[], isList: boolean): Judge {
  const leadsIn = (matches: Match[], scope: Scope): Match[] => (isList ? leadsOf(matches, scope) : matches);
  const seen = sightings.map(({ match, scope }) => {
    const items = sightings.filter((other) => other.scope === scope).map((other) => other.match);
    return surroundingsOf(match, scope, leadsIn(items, scope)[items.indexOf(match)]);
  });
  const around = seen.length === 1 ? [withoutNeighbours(seen[0] as Surroundings)] : seen;
  const oddness = perText(oddnessAmong(sightings.map(({ match }) => tidy(match.text))));
  const kinds = unique(sightings.map(({ match }) => kindOf(match.text)));
  const isOtherKind = (text: string): boolean =>
    kinds.every(isTelling) && isTelling(kindOf(text)) && !kinds.includes(kindOf(text));
  const isAddress = sightings.every(({ match }) => opensAsAddress(match.text));
  const label = sharedLabel(around, taught);
  const slot = label === undefined && !isList ? slotCheck(around) : () => undefined;
  const checks = [
    labelCheck(label, around, sightings),
    marksCheck(around),
    columnCheck(around),
    ...agreementChecks(around, isList),
  ];
  const isPlain = sightings.every(({ scope }, n) => leavesNoDoubt(around[n] as Surroundings, scope));
  const known = perObject((_: Scope) => new Map<string, number>());

  function measure(match: Match, lead: Match | undefined, scope: Scope): number {
    const surroundings = surroundingsOf(match, scope, lead);
    const isInSlot = slot(surroundings);
    const misplaced =
      sum(checks.map((check) => check(surroundings, scope))) + (isInSlot === false ? PENALTY.otherSlot : 0);
    const isInPlace =
      ((isPlain || isInSlot) && surroundings.isWholeElement) ||
      (label !== undefined && label === surroundings.label?.text && !misplaced);
    const odd = hidesEmail(match.text)
      ? 0
      : oddness(tidy(match.text)) + (isAddress && !opensAsAddress(match.text) ? PENALTY.noAddress : 0);
    const most = isInPlace ? MAX_ODDNESS.inPlace : MAX_ODDNESS.elsewhere;
    const fit = 1 - misplaced - Math.min(odd, most) - (lettersOf(match.text) === lettersOf(name) ? PENALTY.ownName : 0);
    // Finding a value's kind is slow, and one that is already wrong needs none.
    return fit > 0 && isOtherKind(match.text) ? fit - PENALTY.otherKind : fit;
  }

  function fits(matches: Match[], scope: Scope): number[] {
    const leads = leadsIn(matches, scope);
    return matches.map((match, n) =>
      remember(known(scope), `${leads[n]?.start} ${match.start} ${match.text}`, () => measure(match, leads[n], scope)),
    );
  }

  return { fits, oddness, label: label ?? sharedHeader(around, sightings) };
}

function opensAsAddress(text: string): boolean {
  return /^\d+\S* (?:\p{Lu}|\d|- )/u.test(text);
}

type Check = (surroundings: Surroundings, scope: Scope) => number;

/** One example cannot show whether the words beside it are the template's or the record's. */
function withoutNeighbours(surroundings: Surroundings): Surroundings {
  return { ...surroundings, label: surroundings.label?.isMarked ? surroundings.label : undefined };
}

function sharedLabel(around: Surroundings[], taught: string[]): string | undefined {
  const label = around[0]?.label;
  if (!label || around.some((one) => lettersOf(one.label?.text ?? "") !== lettersOf(label.text))) return undefined;
  return label.isMarked || !taught.some((value) => value.includes(label.text)) ? label.text : undefined;
}

function sharedHeader(around: Surroundings[], sightings: Sighting[]): string | undefined {
  const headers = sightings.map(({ scope }, n) => around[n]?.holders[0] && headerAbove(around[n].holders[0], scope));
  return unique(headers).length === 1 ? headers[0] : undefined;
}

/** Words that the examples share by chance, such as a category, must not count as their caption. */
function labelCheck(label: string | undefined, around: Surroundings[], sightings: Sighting[]): Check {
  const textOf = ({ page, start, end }: Scope): string => page.visible.text.slice(start, end);
  const isMarked = around.some((one) => one.label?.isMarked);
  const hasOwnLabels = around.some((one) => one.label);
  return (surroundings, scope) => {
    const other = surroundings.label;
    if (label === undefined) return other?.isMarked && !hasOwnLabels ? PENALTY.otherWords : 0;
    if (lettersOf(other?.text ?? "") === lettersOf(label)) return 0;
    const labelsSomethingElse = other && sightings.some((sighting) => textOf(sighting.scope).includes(other.text));
    const isElsewhere = textOf(scope).includes(label);
    return (isMarked && other) || labelsSomethingElse || isElsewhere
      ? PENALTY.otherLabel
      : isMarked
        ? PENALTY.noLabel
        : PENALTY.otherWords;
  };
}

/** To lack the examples' classes may be a matter of style. To have others in their place is to be something else. */
function marksCheck(around: Surroundings[]): Check {
  const all = new Set(around.flatMap((one) => [...one.marks]));
  const shared = [...all].filter((mark) => around.every((one) => one.marks.has(mark)));
  const own = around[0]?.holders[0]?.attribs.class;
  const isOwnShared = own !== undefined && around.every((one) => one.holders[0]?.attribs.class === own);
  const isBare = around.every((one) => !one.holders[0]?.attribs.class);
  return ({ marks, holders }) => {
    const missing = shareOf(shared, (mark) => !marks.has(mark));
    const isReplaced = [...marks].some((mark) => !all.has(mark));
    const isOtherElement = isReplaced && isOwnShared && holders[0]?.attribs.class !== own;
    if (!missing)
      return isBare && holders[0] && classesOf(holders[0]).some((name) => !all.has(name)) ? PENALTY.ownClass : 0;
    return PENALTY.missingMarks * missing + PENALTY.otherMarks * +isReplaced + PENALTY.otherElement * +isOtherElement;
  };
}

/** In a row with as many cells as the examples' rows, a value in another cell is another field's. */
function columnCheck(around: Surroundings[]): Check {
  const columnOf = ({ holders }: Surroundings): [width: number, at: number] => {
    const cell = holders.find(({ name }) => /^t[dh]$/.test(name));
    const cells = cell?.parent?.children.filter(isTag) ?? [];
    return [cells.length, cells.indexOf(cell as Element)];
  };
  const columns = around.map(columnOf);
  const [width, at] = columns[0] ?? [];
  if (!width || columns.some((column) => column[0] !== width || column[1] !== at)) return () => 0;
  return (surroundings) => {
    const column = columnOf(surroundings);
    return column[0] === width && column[1] !== at ? PENALTY.otherColumn : 0;
  };
}

/** Whether a value's element is the examples' own, where its siblings are of the same kinds as theirs, in order. */
function slotCheck(around: Surroundings[]): (surroundings: Surroundings) => boolean | undefined {
  const slotOf = ({ holders }: Surroundings): [build: string, at: number] => {
    const siblings = holders.find((holder) => siblingsOf(holder.parent ?? holder).elements.length > 1);
    if (!siblings?.parent) return ["", 0];
    const { build, elements } = siblingsOf(siblings.parent);
    return [build, elements.indexOf(siblings)];
  };
  const slots = groupBy(around.map(slotOf), ([build]) => build);
  return (surroundings) => {
    const [build, at] = slotOf(surroundings);
    const known = build ? slots.get(build) : undefined;
    return known?.some(([, own]) => own === at);
  };
}

const siblingsOf = perObject((parent: ParentNode) => {
  const elements = parent.children.filter(isTag);
  const buildOf = (element: Element): string => `${sortOf(element)} ${element.children.find(isTag)?.name}`;
  return { elements, build: elements.length > MAX_SIBLINGS_COMPARED ? "" : elements.map(buildOf).join() };
});

/** Each of these counts only if every example agrees on it. Examples of a list that have one item say nothing of edges. */
function agreementChecks(around: Surroundings[], isList: boolean): Check[] {
  const afterPenalty = around.length > 1 && !isList ? PENALTY.after : 0;
  const isCut = (edge: Edge): unknown => {
    const isInText = edge === "space" || edge === "word";
    return isList ? isInText : isInText || edge === "mark" || edge;
  };
  const traits: [(surroundings: Surroundings) => unknown, number][] = [
    [({ holders }) => holders[0]?.name.replace(/\d$/, ""), PENALTY.tag],
    [({ holders }) => holders.length, PENALTY.depth],
    [({ edges }) => isCut(edges[0]), PENALTY.edge],
    [({ edges }) => isCut(edges[1]), PENALTY.edge],
    [({ edges }) => edges.includes("word"), PENALTY.insideWord],
    [({ ends }) => ends[0], PENALTY.otherEnd],
    [({ ends }) => ends[1], PENALTY.otherEnd],
    [({ isWholeElement }) => isWholeElement, isList ? 0 : PENALTY.tag],
    [({ after }) => digitShare(after) > MIN_DIGIT_SHARE_OF_FIGURE, afterPenalty],
    [({ after }) => (isWordy(after) ? after : ""), afterPenalty],
  ];
  return traits.flatMap(([traitOf, penalty]): Check[] => {
    const [usual, ...others] = unique(around.map(traitOf));
    return others.length ? [] : [(surroundings) => (traitOf(surroundings) === usual ? 0 : penalty)];
  });
}

/** A table's column, or the only element of its kind in the record. */
function leavesNoDoubt({ holders, isWholeElement }: Surroundings, scope: Scope): boolean {
  const [holder] = holders;
  if (!holder || !isWholeElement) return false;
  const lookOf = (element: Element): string =>
    `${element.name} ${element.attribs.class} ${(element.parent as Element).attribs?.class}`;
  return (
    holders.at(-1)?.name === "td" ||
    elementsIn(scope.root).filter((other) => lookOf(other) === lookOf(holder)).length === 1
  );
}
