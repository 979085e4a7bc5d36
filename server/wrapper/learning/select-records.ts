import { isTag } from "domhandler";
import { maxBy, remember } from "../../lib/collections.ts";
import { type DataRecord, type FieldValue, textsOf } from "../../model/record.ts";
import { ancestorsOf, elementsIn } from "../../page/dom.ts";
import { type Group, gather, keepObjects, recordOf } from "../assemble.ts";
import { mean, perObject, sum, unique } from "../collections.ts";
import { type Match, matchRule } from "../rules/match.ts";
import type { Scope } from "../rules/scope.ts";
import { sortOf } from "../structure/repeats.ts";
import type { Boundary, Rule } from "../wrapper.ts";
import { type Division, likenessTo } from "./boundaries.ts";
import { exclusions } from "./exclusions.ts";
import type { Field } from "./learn-fields.ts";
import { fieldOf, isRejected, type Lesson, type Settings } from "./lesson.ts";
import { occurrencesIn } from "./occurrences.ts";
import { skeletonOf } from "./surroundings.ts";

/** A boundary and a least number of fields, with how well the records that they give resemble the examples. */
export interface Selection {
  each: Boundary;
  minFields: number;
  score: number;
  /** The scopes of the records that were not taught. */
  others: Scope[];
}

interface Sample extends Group {
  scope: Scope;
}

type Option = Selection & { kept: Sample[] };

/** A record adds to the score if it is better than this, on a scale where the examples are 1. */
const BAR = 0.45;
const WEIGHT = {
  likeness: 0.3,
  unlikeInDocument: 0.5,
  inDocument: 0.15,
  oddness: 0.3,
  headerRow: 1,
  rejected: 5,
  otherPlace: 0.25,
  otherClass: 0.3,
};
/** Asking for more fields than half the examples' would drop, on a later page, the records that lack one. */
const COST = { unless: 0.15, eachFieldFewer: 0.01, eachFieldMore: 0.3 };
const ANCESTORS_COMPARED = 2;
/** Only a record that is plainly wrong is worth a rule of its own. */
const PLAINLY_WRONG = -0.15;
/** A first row in bold that fits this well is a record all the same. */
const JUST_LIKE_EXAMPLES = 0.95;
/** A boundary may mark out this many times as many scopes as the likeliest does, with a few to spare. */
const MAX_GROWTH = 4;
const SPARE_SCOPES = 5;
const MAX_APPRAISED = 200;
const STAND_INS = 20;

/** Ranks the ways to divide the page, now that the fields can say which scopes hold records. */
export function rankSelections(
  divisions: Division[],
  model: Division,
  fields: Field[],
  lessons: Lesson[],
  settings: Settings,
): Selection[] {
  const patterns = fields.map(({ pattern }) => pattern);
  const sampleOf = perObject((scope: Scope): Sample => ({ ...gather(patterns, scope), scope }));
  const appraise = appraiser(fields, model.taught.map(sampleOf), lessons, settings);
  const fewest = Math.max(Math.min(...model.taught.map((scope) => sampleOf(scope).parts.size)), 1);
  const usual = Math.ceil(fewest / 2);

  // Of a long list, a few records of each build stand for the rest.
  const standIns = new Map<string, Sample[]>();
  const buildOf = ({ scope, parts }: Sample): string =>
    `${[...skeletonOf(scope)]} ${[...parts.keys()]} ${placeOf(scope)}`;
  const isLong = model.scopes.flat().length > MAX_APPRAISED && !lessons.some(({ not }) => not.length);
  const worthOf = perObject((sample: Sample): number => {
    const alike = isLong ? remember(standIns, buildOf(sample), () => []) : [];
    if (alike.length >= STAND_INS) return mean(alike.map(appraise));
    alike.push(sample);
    return appraise(sample);
  });

  function select(division: Division, minFields: number, unless: Rule[]): Option {
    const allowed = (scope: Scope): boolean => !unless.some((rule) => matchRule(rule, scope).length);
    const kept = division.scopes.flatMap((scopes) => keepObjects(scopes.filter(allowed).map(sampleOf), minFields));
    const others = kept.map(({ scope }) => scope).filter((scope) => !model.taught.includes(scope));
    const cost =
      division.cost +
      COST.unless * unless.length +
      Math.max(COST.eachFieldMore * (minFields - usual), COST.eachFieldFewer * (usual - minFields));
    const each = unless.length ? { ...division.boundary, unless } : division.boundary;
    return { each, minFields, others, kept, score: sum(kept.map(worthOf)) - cost };
  }

  function withExclusions(division: Division, { kept, minFields }: Option): Option[] {
    const scopesWhere = (test: (worth: number) => boolean): Scope[] =>
      kept.filter((sample) => test(worthOf(sample))).map(({ scope }) => scope);
    const verdicts = {
      taught: model.taught,
      right: scopesWhere((worth) => worth > 0),
      wrong: scopesWhere((worth) => worth < PLAINLY_WRONG),
      rejected: scopesWhere((worth) => worth === -WEIGHT.rejected),
    };
    const unless = exclusions(verdicts, settings.kinds);
    return unless.length ? [select(division, minFields, unless)] : [];
  }

  return comparable(divisions, model)
    .map((division) => {
      const options = Array.from({ length: fewest }, (_, n) => select(division, n + 1, []));
      const plain = maxBy(options, ({ score }) => score) as Option;
      const bases = unique([plain, options[Math.min(plain.minFields, usual) - 1] as Option]);
      return maxBy([plain, ...bases.flatMap((base) => withExclusions(division, base))], ({ score }) => score) as Option;
    })
    .sort((a, b) => b.score - a.score);
}

/** Those that give the examples the same scopes, and not a flood of others. */
function comparable(divisions: Division[], model: Division): Division[] {
  const most = MAX_GROWTH * (model.scopes.flat().length + SPARE_SCOPES);
  return divisions.filter(
    ({ taught, scopes }) => taught.every((scope, n) => scope === model.taught[n]) && scopes.flat().length <= most,
  );
}

function appraiser(
  fields: Field[],
  taught: Sample[],
  lessons: Lesson[],
  { isComplete }: Settings,
): (sample: Sample) => number {
  const likeness = likenessTo(taught.map(({ scope }) => scope));
  const patterns = fields.map(({ pattern }) => pattern);
  const usual = new Set(
    patterns.map(({ name }) => name).filter((name) => taught.every(({ parts }) => parts.has(name))),
  );
  const strangeness = strangenessAmong(taught.map(({ scope }) => scope));
  const not = lessons.flatMap((lesson) => lesson.not);
  return perObject(({ scope, parts }: Sample) => {
    if (taught.some((sample) => sample.scope === scope)) return 1 - BAR;
    if (isComplete || (not.length && isRejectedIn(scope, recordOf(patterns, parts), not))) return -WEIGHT.rejected;
    const fits = fields.flatMap(({ pattern: { name }, judge }) => {
      const found = parts.get(name) as Match[] | undefined;
      if (!found) return usual.has(name) ? [0] : [];
      return judge
        ? mean(judge.fits(found, scope)) - WEIGHT.oddness * mean(found.map(({ text }) => judge.oddness(text)))
        : 1;
    });
    // In a document, all paragraphs are built alike, so likeness can only count against one.
    const quality = scope.page.isDocument
      ? mean(fits) - WEIGHT.unlikeInDocument * (1 - likeness(scope)) + WEIGHT.inDocument
      : (1 - WEIGHT.likeness) * mean(fits) + WEIGHT.likeness * likeness(scope);
    return (
      quality -
      BAR -
      strangeness(scope) -
      (quality < JUST_LIKE_EXAMPLES && isHeaderRow(scope, parts) ? WEIGHT.headerRow : 0)
    );
  });
}

/** An office in the footer is built much like those of the list, but stands elsewhere and is not called the same. */
function strangenessAmong(taught: Scope[]): (scope: Scope) => number {
  const ownSort = ({ root }: Scope): string => (isTag(root) ? sortOf(root) : "");
  const [places, sorts] = [new Set(taught.map(placeOf)), new Set(taught.map(ownSort))];
  // Counted from the right, since a cell that spans rows is most often at the left.
  const columnOf = ({ root, page }: Scope): number =>
    page.isDocument && isTag(root) && root.name === "td" ? (root.parent?.children.toReversed().indexOf(root) ?? 0) : 0;
  const columns = new Set(taught.map(columnOf));
  return (scope) =>
    (columns.has(columnOf(scope)) ? 0 : WEIGHT.otherPlace) +
    (places.has(placeOf(scope)) ? 0 : WEIGHT.otherPlace + (sorts.has(ownSort(scope)) ? 0 : WEIGHT.otherClass));
}

function placeOf({ root }: Scope): string {
  return ancestorsOf(root).slice(0, ANCESTORS_COMPARED).map(sortOf).join();
}

/** A rule that takes in more than a rejected value has not got rid of it. */
function isRejectedIn(scope: Scope, record: DataRecord, not: DataRecord[]): boolean {
  const holdsWhole = ([name, value]: [string, FieldValue]): boolean =>
    typeof value === "string" &&
    textsOf(fieldOf(record, name)).some((text) => text.includes(value)) &&
    occurrencesIn(scope, value).some(({ doubt }) => doubt === 0);
  return isRejected(record, not) || not.some((wrong) => Object.entries(wrong).every(holdsWhole));
}

/** A table's first row, with no figure in it, above rows that have some or are styled otherwise. */
function isHeaderRow({ root }: Scope, parts: Group["parts"]): boolean {
  if (!isTag(root) || root.name !== "tr" || root.parent?.children.find(isTag) !== root) return false;
  const isBold = root.children
    .filter(isTag)
    .every(
      (cell) =>
        cell.name === "th" || elementsIn(cell).some(({ name }) => /^(b|strong)$/.test(name)) || !cell.children.length,
    );
  return isBold && [...parts.values()].flat().every((part) => !/\d/.test((part as Match).text ?? ""));
}
