import { type Element, isTag } from "domhandler";
import { ancestorsOf, elementsIn } from "../../page/dom.ts";
import { perObject, remember, shareOf, sum, unique } from "../collections.ts";
import { type Match, tidy } from "../rules/match.ts";
import type { Scope } from "../rules/scope.ts";
import { headerAbove } from "./paths.ts";
import { digitShare, isWordy, oddnessAmong } from "./shape.ts";
import { lettersOf } from "./similarity.ts";
import { type Surroundings, surroundingsOf } from "./surroundings.ts";

export interface Sighting {
  match: Match;
  scope: Scope;
}

/** Judges a value that nobody labelled by its likeness to the examples: 1 is just like them, and under 0 is wrong. */
export interface Judge {
  fit(match: Match, scope: Scope): number;
  oddness(text: string): number;
  /** The caption or column header that every example has. */
  label?: string;
}

const PENALTY = {
  otherLabel: 1.3,
  otherColumn: 1.3,
  otherWords: 0.2,
  marks: 0.9,
  mostMarks: 1.2,
  tag: 0.2,
  edge: 0.35,
  after: 0.2,
  ownName: 1.5,
};
/** In a place that leaves no doubt, an odd value ("price on request") is still the value. */
const MAX_ODDNESS_IN_PLACE = 0.7;

/** `taught` holds every taught value of every field: none of them is a caption. */
export function judgeBy(name: string, sightings: Sighting[], taught: string[]): Judge {
  const seen = sightings.map(({ match, scope }) => surroundingsOf(match, scope));
  const around = seen.length === 1 ? [withoutNeighbours(seen[0] as Surroundings)] : seen;
  const oddness = oddnessAmong(sightings.map(({ match }) => tidy(match.text)));
  const label = sharedLabel(around, taught);
  const checks = [
    labelCheck(label, around, sightings),
    marksCheck(around),
    columnCheck(around),
    ...agreementChecks(around),
  ];
  const isPlain = sightings.every(({ scope }, n) => leavesNoDoubt(around[n] as Surroundings, scope));
  const known = perObject((_: Scope) => new Map<string, number>());

  function measure(match: Match, scope: Scope): number {
    const surroundings = surroundingsOf(match, scope);
    const misplaced = sum(checks.map((check) => check(surroundings, scope)));
    const isInPlace =
      (isPlain && surroundings.isWholeElement) ||
      (label !== undefined && label === surroundings.label?.text && !misplaced);
    const odd = Math.min(oddness(tidy(match.text)), isInPlace ? MAX_ODDNESS_IN_PLACE : 2);
    return 1 - misplaced - odd - (lettersOf(match.text) === lettersOf(name) ? PENALTY.ownName : 0);
  }

  return {
    fit: (match, scope) => remember(known(scope), `${match.start} ${match.text}`, () => measure(match, scope)),
    oddness,
    label: label ?? sharedHeader(around, sightings),
  };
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
      : PENALTY.otherWords * (isMarked ? 3 : 1);
  };
}

/** To lack the examples' classes may be a matter of style. To have others in their place is to be something else. */
function marksCheck(around: Surroundings[]): Check {
  const all = new Set(around.flatMap((one) => [...one.marks]));
  const shared = [...all].filter((mark) => around.every((one) => one.marks.has(mark)));
  const own = around[0]?.holders[0]?.attribs.class;
  const isOwnShared = own !== undefined && around.every((one) => one.holders[0]?.attribs.class === own);
  return ({ marks, holders }) => {
    const missing = shareOf(shared, (mark) => !marks.has(mark));
    const isReplaced = missing > 0 && [...marks].some((mark) => !all.has(mark));
    const isOtherElement = isReplaced && isOwnShared && holders[0]?.attribs.class !== own;
    return Math.min(
      PENALTY.marks * (missing / 2 + (isReplaced ? 0.3 : 0) + (isOtherElement ? 0.4 : 0)),
      PENALTY.mostMarks,
    );
  };
}

/** In a row with as many cells as the examples' rows, a value in another cell is another field's. */
function columnCheck(around: Surroundings[]): Check {
  const columnOf = ({ holders }: Surroundings): [width: number, at: number] => {
    const cell = holders.flatMap((holder) => [holder, ...ancestorsOf(holder)]).find(({ name }) => /^t[dh]$/.test(name));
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

/** Each of these counts only if every example agrees on it. */
function agreementChecks(around: Surroundings[]): Check[] {
  const afterPenalty = around.length > 1 ? PENALTY.after : 0;
  const traits: [(surroundings: Surroundings) => unknown, number][] = [
    [({ holders }) => holders[0]?.name, PENALTY.tag],
    [({ holders }) => holders.length, PENALTY.tag / 2],
    [({ edges }) => edges[0], PENALTY.edge],
    [({ edges }) => edges[1], PENALTY.edge],
    [({ isWholeElement }) => isWholeElement, PENALTY.tag],
    [({ after }) => digitShare(after) > 0.7, afterPenalty],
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
  const kindOf = (element: Element): string =>
    `${element.name} ${element.attribs.class} ${(element.parent as Element).attribs?.class}`;
  return (
    holders.at(-1)?.name === "td" ||
    elementsIn(scope.root).filter((other) => kindOf(other) === kindOf(holder)).length === 1
  );
}
