import type { AnyNode } from "domhandler";
import { ancestorsOf, commonAncestor } from "../../page/dom.ts";
import { holds, type Scope, spanOf } from "../rules/scope.ts";
import { type Occurrence, occurrencesIn } from "./occurrences.ts";

const MAX_OCCURRENCES = 4;
/** A place is tried if it is less than this more doubtful than the best. */
const MAX_EXTRA_DOUBT = { varied: 1, constant: 2 };
/** The doubt of a value that never varies, for each step in the tree to another of the record, and for lying outside them all, inside one, or in a sentence. */
const REMOTENESS = { eachStep: 0.5, mostForSteps: 2, outsideRecord: 1.5, insideAnother: 3, inSentence: 4 };
const WORD_BEFORE = /(^| )\p{Ll}+ $/u;
const MAX_WORD_LENGTH = 20;
/** What a rule pays for each unit of that doubt. */
const COST_OF_REMOTENESS = 0.25;

/**
 * A value that has a node of its own is not to be taken from a sentence that mentions it. One that is the same in every
 * example may also stand in the site's header or in a slogan, so its place is the one among the record's other values.
 */
export function likeliestPlaces(
  scope: Scope,
  value: string,
  neighbours: Occurrence[] = [],
): { found: Occurrence; cost: number }[] {
  const record = neighbours.length > 1 ? spanOf(scope.page, commonAncestor(neighbours.map(({ node }) => node))) : scope;
  const remotenessOf = (place: Occurrence): number => {
    if (neighbours.some((other) => holds(other, place))) return REMOTENESS.insideAnother;
    if (WORD_BEFORE.test(scope.page.visible.text.slice(Math.max(place.start - MAX_WORD_LENGTH, 0), place.start)))
      return REMOTENESS.inSentence;
    // The main heading is about the record, however far it stands from the other values.
    if (ancestorsOf(place.node).some(({ name }) => name === "h1") && place.doubt === 0) return REMOTENESS.eachStep;
    const steps = Math.min(...neighbours.map((other) => stepsBetween(place.node, other.node)));
    return (
      Math.min(REMOTENESS.eachStep * steps, REMOTENESS.mostForSteps) +
      (holds(record, place) ? 0 : REMOTENESS.outsideRecord)
    );
  };
  const places = occurrencesIn(scope, value)
    .map((found) => ({ found, doubt: found.doubt + (neighbours.length ? remotenessOf(found) : 0) }))
    .sort((a, b) => a.doubt - b.doubt)
    .slice(0, MAX_OCCURRENCES);
  const least = places[0]?.doubt ?? 0;
  return places
    .filter(({ doubt }) => doubt < least + (neighbours.length ? MAX_EXTRA_DOUBT.constant : MAX_EXTRA_DOUBT.varied))
    .map(({ found, doubt }) => ({ found, cost: neighbours.length ? COST_OF_REMOTENESS * (doubt - least) : 0 }));
}

/** The elements that must be left and entered to go from one node to the other. */
function stepsBetween(node: AnyNode, other: AnyNode): number {
  const top = ancestorsOf(commonAncestor([node, other])).length;
  return Math.max(ancestorsOf(node).length - top - 1, 0) + Math.max(ancestorsOf(other).length - top - 1, 0);
}
