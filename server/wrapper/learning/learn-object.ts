import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import type { DataRecord } from "../../model/record.ts";
import { findObjects } from "../assemble.ts";
import { mean, spread } from "../collections.ts";
import type { Scope } from "../rules/scope.ts";
import type { FieldPattern, ObjectPattern } from "../wrapper.ts";
import { type Division, divisionsOf, likeliest, likenessTo } from "./boundaries.ts";
import { inheritanceChoices, type Layout, layoutsOf } from "./layouts.ts";
import { type Field, learnInherited, learnInSequence, prepareFields, type Taught } from "./learn-fields.ts";
import { fieldNames, fieldOf, isRejected, type Lesson, type Settings, sameValue, Unlearnable } from "./lesson.ts";
import { type Placed, placeExamples } from "./placement.ts";
import { rankSelections } from "./select-records.ts";
import { skeletonOf } from "./surroundings.ts";

/** One way of reading the examples that reproduces them. */
interface Reading {
  pattern: ObjectPattern;
  score: number;
  /** How many records it finds besides the examples. */
  extra: number;
}

const MAX_SURVEYED = 50;
const MIN_LIKENESS = 0.25;
const PLAINLY_ALIKE = 0.5;
/** A later, less plain layout must be clearly better. */
const MIN_LEAD = 0.25;
/** Pages taught one record each are lists only if their other records are nearly as good as the examples. */
const MIN_WORTH_ON_DETAIL_PAGES = 0.42;
const MIN_WORTH_ON_LIST_PAGES = 0.1;
const MAX_SELECTIONS_TRIED = 5;

/** Learns the pattern of a page's records or, with `isComplete`, of a list nested in a record. */
export function learnObject(lessons: Lesson[], settings: Settings): ObjectPattern {
  const faults: Unlearnable[] = [];
  const isOneEach = !settings.isComplete && lessons.every(({ records }) => records.length <= 1);
  const placed = attempt(faults, () => placeExamples(lessons, settings));
  if (isOneEach) {
    const long = placed && bestList(placed, lessons, settings, [], lessons.length);
    if (long && isConvincingList(long, lessons, settings)) return long.pattern;
    const single = attempt(faults, () => verified(learnSingle(lessons, settings), lessons, settings));
    if (single) return single;
    faults.reverse();
  }
  const list = placed && bestList(placed, lessons, settings, faults, 0);
  const pattern = list?.pattern ?? (placed && attempt(faults, () => learnSequence(placed, lessons, settings)));
  if (pattern) return pattern;
  throw faults[0] ?? new Unlearnable("the examples do not lie on the page as separate records");
}

function attempt<T>(faults: Unlearnable[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Unlearnable)) throw error;
    faults.push(error);
  }
}

/** Layouts are tried only if they show `minAlike` more things that are built like the examples. */
function bestList(
  placed: Placed[],
  lessons: Lesson[],
  settings: Settings,
  faults: Unlearnable[],
  minAlike: number,
): Reading | undefined {
  const tried = new Set<string>();
  let best: Reading | undefined;
  for (const layout of layoutsOf(placed)) {
    const divisions = divisionsOf(layout, placed, lessons, settings.kinds);
    const model = likeliest(divisions);
    const key = JSON.stringify([layout.inherited, model?.scopes.flat().map(({ start, end }) => [start, end])]);
    const count = model?.scopes.flat().length ?? 0;
    const isHopeless = best
      ? count <= best.extra + placed.length
      : count === placed.length && count === lessons.length && !settings.isComplete;
    if (!model || tried.has(key) || isHopeless) continue;
    tried.add(key);
    const likeness = likenessTo(model.taught);
    if (
      minAlike &&
      model.scopes.flat().filter((scope) => likeness(scope) >= PLAINLY_ALIKE).length < placed.length + minAlike
    )
      continue;
    const reading = attempt(faults, () => readAs(layout, { divisions, model, placed }, lessons, settings));
    if (reading && (!best || reading.score > best.score + MIN_LEAD)) best = reading;
  }
  return best;
}

function isConvincingList({ score, extra }: Reading, lessons: Lesson[], { expectsList }: Settings): boolean {
  const least = expectsList ? MIN_WORTH_ON_LIST_PAGES : MIN_WORTH_ON_DETAIL_PAGES;
  return extra >= lessons.length && score / (extra + lessons.length) >= least;
}

interface Divided {
  divisions: Division[];
  model: Division;
  placed: Placed[];
}

/** Fields are chosen on the scopes that look like records, and once more on those that then prove to be. */
function readAs(layout: Layout, { divisions, model, placed }: Divided, lessons: Lesson[], settings: Settings): Reading {
  const names = fieldNames(placed.map(({ record }) => record));
  const taught = placed.map(({ record }, n) => ({ record, scope: model.taught[n] as Scope }));
  const choose = ownFields(
    names.filter((name) => !layout.inherited.includes(name)),
    taught,
    settings,
  );
  const likeness = likenessTo(model.taught);
  const guessed = model.scopes
    .flat()
    .filter((scope) => !settings.isComplete && !model.taught.includes(scope) && likeness(scope) >= MIN_LIKENESS);
  let own = choose(measured(guessed));
  let selections = rankSelections(divisions, model, own, lessons, settings);
  const proven = selections[0]?.others ?? [];
  if (proven.length !== guessed.length || proven.some((scope, n) => scope !== guessed[n])) {
    own = choose(measured(proven));
    selections = rankSelections(divisions, model, own, lessons, settings);
  }
  const inherited = layout.inherited.map((name) => learnInherited(name, placed, model.taught, settings));
  const fields = inOrder(names, [...own, ...inherited]);
  const faults: Unlearnable[] = [];
  for (const { each, minFields, score, others } of selections.slice(0, MAX_SELECTIONS_TRIED)) {
    const pattern = attempt(faults, () => verified({ each, minFields, fields }, lessons, settings));
    if (pattern) return { pattern, score, extra: others.length };
  }
  throw faults[0];
}

/** Records of every build, before more of the same. */
function measured(scopes: Scope[]): Scope[] {
  const builds = groupBy(
    scopes,
    (scope) =>
      `${[...skeletonOf(scope)].join()} ${scope.page.visible.text.slice(scope.start, scope.end).split("\n").length}`,
  );
  const varied = spread(
    [...builds.values()].map((same) => same[0] as Scope),
    MAX_SURVEYED / 2,
  );
  return [
    ...varied,
    ...spread(
      scopes.filter((scope) => !varied.includes(scope)),
      MAX_SURVEYED - varied.length,
    ),
  ];
}

/** One record to a scope. It needs most of the fields that every example has, so that an error page gives none. */
function learnSingle(lessons: Lesson[], settings: Settings): ObjectPattern {
  const taught = lessons.map(({ within, records }) => ({ scope: within, record: records[0] ?? {} }));
  const records = lessons.flatMap((lesson) => lesson.records);
  const names = fieldNames(records);
  const usual = names.filter((name) => records.every((record) => fieldOf(record, name) !== undefined));
  const fields = ownFields(
    names,
    settings.isComplete ? taught : taught.filter(({ record }) => records.includes(record)),
    settings,
  )([]);
  return { minFields: settings.isComplete ? 1 : Math.floor(usual.length / 2) + 1, fields: inOrder(names, fields) };
}

function learnSequence(placed: Placed[], lessons: Lesson[], settings: Settings): ObjectPattern {
  const names = fieldNames(placed.map(({ record }) => record));
  const inherited = inheritanceChoices(placed)[0] ?? [];
  const starts = placed.map(({ lesson, values }) => ({
    ...lesson.within,
    start: Math.min(...values.filter(({ field }) => !inherited.includes(field)).map(({ at }) => at.start)),
  }));
  const fields = names.map((name) =>
    inherited.includes(name) ? learnInherited(name, placed, starts, settings) : learnInSequence(name, placed, settings),
  );
  const fewest = Math.min(
    ...placed.map(({ record }) => Object.keys(record).filter((name) => !inherited.includes(name)).length),
  );
  return verified(
    {
      each: { extent: "sequence", rules: [] },
      minFields: Math.min(fewest, Math.floor(fewest / 2) + 1),
      fields: inOrder(names, fields),
    },
    lessons,
    settings,
  );
}

function ownFields(names: string[], taught: Taught[], settings: Settings): (others: Scope[]) => Field[] {
  const nested = { ...settings, isComplete: true };
  return prepareFields(names, taught, settings, (lessons, isList) =>
    (isList ? learnObject : learnSingle)(lessons, nested),
  );
}

function inOrder(names: string[], fields: Field[]): FieldPattern[] {
  return fields.map(({ pattern }) => pattern).sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
}

/** Runs the pattern as a crawl would. It must give every example exactly, and nothing that was rejected. */
function verified(pattern: ObjectPattern, lessons: Lesson[], { isComplete }: Settings): ObjectPattern {
  for (const { within, records, not } of lessons) {
    const found = findObjects(pattern, within).map(({ record }) => record);
    const stray = found.find(
      (record) =>
        ((isComplete || !records.length) && !records.some((wanted) => sameValue(wanted, record))) ||
        isRejected(record, not),
    );
    if (stray) throw new Unlearnable(`nothing on ${within.page.url} tells ${JSON.stringify(stray)} from the examples`);
    const missed = records.find((wanted) => !found.some((record) => sameValue(wanted, record)));
    if (missed) throw new Unlearnable(describeMiss(missed, found, within.page.url));
  }
  return pattern;
}

export function describeMiss(missed: DataRecord, found: DataRecord[], url: string): string {
  const closest = maxBy(found, (record) =>
    mean(Object.keys(missed).map((name) => +sameValue(missed[name], fieldOf(record, name)))),
  );
  return `the example ${JSON.stringify(missed)} on ${url} comes out as ${closest ? JSON.stringify(closest) : "no record"}`;
}
