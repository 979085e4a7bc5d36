import type { AnyNode } from "domhandler";
import { minBy } from "../../lib/collections.ts";
import { type DataRecord, type FieldValue, textsOf } from "../../model/record.ts";
import { ancestorsOf, commonAncestor } from "../../page/dom.ts";
import { lastAtMost, perObject, spread, sum, unique } from "../collections.ts";
import { overlaps } from "../rules/scope.ts";
import { fieldOf, type Lesson, type Settings, Unlearnable } from "./lesson.ts";
import { DOUBT, type Occurrence, occurrencesIn, pointedAt } from "./occurrences.ts";

/** Where one example's values stand. */
export interface Placed {
  lesson: Lesson;
  record: DataRecord;
  values: { field: string; at: Occurrence }[];
}

/** One value of an example. Its key, such as `hours/0/day`, pairs it with the same value of the others. */
interface Leaf {
  key: string;
  field: string;
  places: Occurrence[];
}

interface Example {
  lesson: Lesson;
  record: DataRecord;
  leaves: Leaf[];
}

const COST = { otherPath: 2, sameAnchor: 50, samePlace: 1.5, againstOrder: 0.3, eachDoubling: 0.1 };
const MAX_ANCHORS = 3;
const MAX_PATHS = 8;
const NEIGHBOURS = 2;
const LEVELS_TO_NEXT_CELL = 2;

/**
 * A value often stands in several places. Those meant lie close together in each example, apart from the other
 * examples, and on the same path of tags in every example and on every page.
 */
export function placeExamples(lessons: Lesson[], settings: Settings): Placed[] {
  const examples = lessons.flatMap((lesson) =>
    lesson.records.map((record) => ({ lesson, record, leaves: leavesOf(record, lesson, settings) })),
  );
  const options = anchorChoices(examples).flatMap((anchors) =>
    spread(unique(anchors.flatMap(({ places }) => places.map(({ node }) => tagPath(node)))), MAX_PATHS).map((path) =>
      arrange(examples, anchors, path),
    ),
  );
  return minBy(options, ({ cost }) => cost)?.placed ?? [];
}

export const tagPath: (node: AnyNode) => string = perObject((node) =>
  ancestorsOf(node)
    .map(({ name }) => name)
    .join("<"),
);

function leavesOf(record: DataRecord, { within, records }: Lesson, settings: Settings): Leaf[] {
  function descend(value: FieldValue, key: string, field: string, own: string): Leaf[] {
    if (typeof value !== "string") {
      return Object.entries(value).flatMap(([name, child]) =>
        descend(child, `${key}/${name}`, field, Array.isArray(value) ? own : name),
      );
    }
    // With fewer hints than examples that have this value, some example may mean a place that nobody pointed at.
    const pointed = pointedAt(within, own, value, settings);
    const uses = records.filter((other) => textsOf(fieldOf(other, field)).includes(value)).length;
    const places = (pointed.length >= uses ? pointed : occurrencesIn(within, value)).sort((a, b) => a.start - b.start);
    if (!places.length) throw new Unlearnable(`the ${field} "${value}" is not inside its record on ${within.page.url}`);
    return [{ key, field, places }];
  }
  return Object.entries(record).flatMap(([field, value]) => descend(value, field, field, field));
}

/** The leaves to start from: the rarest that every example has, or failing that each one's own rarest. */
function anchorChoices(examples: Example[]): Leaf[][] {
  const shared = (examples[0]?.leaves ?? [])
    .map(({ key }) => examples.flatMap(({ leaves }) => leaves.filter((leaf) => leaf.key === key)))
    .filter((leaves) => leaves.length === examples.length);
  const crowding = (leaves: Leaf[]): number =>
    sum(leaves.map(({ places }) => places.length)) +
    COST.sameAnchor * (leaves.length - unique(leaves.map(({ places }) => places[0])).length);
  if (shared.length) return shared.sort((a, b) => crowding(a) - crowding(b)).slice(0, MAX_ANCHORS);
  return [examples.map(({ leaves }) => minBy(leaves, ({ places }) => places.length) as Leaf)];
}

function arrange(examples: Example[], anchorLeaves: Leaf[], path: string): { placed: Placed[]; cost: number } {
  const used = new Set<Occurrence>();
  let cost = 0;
  const anchors = examples.map(({ leaves, lesson }, n) => {
    const own = (at: Occurrence): number =>
      at.doubt + (tagPath(at.node) === path ? 0 : COST.otherPath) + (used.has(at) ? COST.sameAnchor : 0);
    const spreadFrom = (at: Occurrence): number =>
      sum(leaves.map((leaf) => Math.min(...near(at, leaf).map((other) => distance(at, other, lesson)))));
    const anchor = minBy(anchorLeaves[n]?.places ?? [], (at) => own(at) + spreadFrom(at)) as Occurrence;
    cost += own(anchor);
    used.add(anchor);
    return anchor;
  });
  const placed = examples.map(
    ({ lesson, record }, n): Placed => ({
      lesson,
      record,
      values: [{ field: anchorLeaves[n]?.field as string, at: anchors[n] as Occurrence }],
    }),
  );
  for (const key of unique(examples.flatMap(({ leaves }) => leaves.map((leaf) => leaf.key)))) {
    const choices = examples.map((example, n) =>
      choicesFor(key, example, anchorLeaves[n] as Leaf, anchors[n] as Occurrence),
    );
    const relations = unique(choices.flat().map(({ relation }) => relation));
    const best =
      minBy(
        relations.map((relation) => choose(choices, relation, used)),
        (picks) => sum(picks.map((pick) => pick?.cost ?? 0)),
      ) ?? [];
    for (const [n, pick] of best.entries()) {
      if (!pick) continue;
      placed[n]?.values.push(pick);
      used.add(pick.at);
      cost += pick.cost;
    }
  }
  return { placed, cost };
}

interface Choice {
  field: string;
  at: Occurrence;
  /** Its path of tags, and its side of the anchor. */
  relation: string;
  cost: number;
}

function choicesFor(key: string, { leaves, lesson }: Example, anchorLeaf: Leaf, anchor: Occurrence): Choice[] {
  const leaf = leaves.find((other) => other.key === key);
  if (!leaf || leaf === anchorLeaf) return [];
  // People tend to list fields in the order that the page has them.
  const isListedAfter = leaves.indexOf(leaf) > leaves.indexOf(anchorLeaf);
  return near(anchor, leaf).map((at) => {
    const isAfter = at.start > anchor.start;
    const cost = distance(anchor, at, lesson) + (isAfter === isListedAfter ? 0 : COST.againstOrder);
    return { field: leaf.field, at, relation: `${isAfter} ${tagPath(at.node)}`, cost };
  });
}

function choose(choices: Choice[][], relation: string, used: Set<Occurrence>): (Choice | undefined)[] {
  const taken = new Set<Occurrence>();
  return choices.map((options) => {
    const priced = options.map((choice) => {
      const extra =
        (choice.relation === relation ? 0 : COST.otherPath) +
        (used.has(choice.at) || taken.has(choice.at) ? COST.samePlace : 0);
      return { ...choice, cost: choice.cost + extra };
    });
    const pick = minBy(priced, ({ cost }) => cost);
    if (pick) taken.add(pick.at);
    return pick;
  });
}

function near(anchor: Occurrence, { places }: Leaf): Occurrence[] {
  return unique(
    [places, wholeWordsOf(places)].flatMap((some) => {
      const next = lastAtMost(some, anchor.start, ({ start }) => start) + 1;
      return some.slice(Math.max(next - NEIGHBOURS, 0), next + NEIGHBOURS);
    }),
  );
}

/** A ward's "2" stands inside many a longer figure. */
const wholeWordsOf = perObject((places: Occurrence[]) => places.filter(({ doubt }) => doubt < DOUBT.insideWord));

/** Levels up the tree count for most, since the end of one record is close in the text to the start of the next. */
function distance(anchor: Occurrence, other: Occurrence, { within }: Lesson): number {
  // From a document's heading, or from a match across two cells, every row would seem as near as the example's own.
  const countsDescent = within.page.isDocument || anchor.doubt > 0;
  const depth = Math.max(ancestorsOf(anchor.node).length, countsDescent ? ancestorsOf(other.node).length : 0);
  const climbed = depth - ancestorsOf(commonAncestor([anchor.node, other.node])).length;
  // The town in "Troy Fire Hall" is no nearer to that name than the town in the next cell.
  const levels = anchor !== other && overlaps(anchor, other) ? LEVELS_TO_NEXT_CELL : climbed;
  return levels + COST.eachDoubling * Math.log2(1 + Math.abs(other.start - anchor.start)) + other.doubt;
}
