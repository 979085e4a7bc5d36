import { maxBy } from "../../lib/collections.ts";
import { type DataRecord, type FieldValue, textsOf } from "../../model/record.ts";
import { isJsonObject, type Json } from "../../page/embedded-json.ts";
import type { Page } from "../../page/page.ts";
import { findJsonRecords, jsonFieldValue, jsonText } from "../apply-json.ts";
import { perObject, spread, unique } from "../collections.ts";
import { compileJsonPath, filterSegment, keySegment } from "../rules/json-path.ts";
import type { JsonFieldPattern, JsonPattern } from "../wrapper.ts";
import { cutsFor } from "./cuts/cuts.ts";
import { fieldNames, fieldOf, isRejected, itemsOf, sameValue, Unlearnable } from "./lesson.ts";
import { fold } from "./similarity.ts";

type Keys = (string | number)[];

/** A value inside some JSON, and the keys that lead to it. */
interface Entry {
  keys: Keys;
  value: Json;
}

interface Case {
  object: Json;
  record: DataRecord;
}

export interface JsonLesson {
  page: Page;
  records: DataRecord[];
  not: DataRecord[];
}

const SEPARATORS = [", ", " "];
const MAX_PARTS = 6;
const MAX_OPTIONS = 6;
const MIN_LENGTH_OF_PART = 3;
/** Keys that say what kind of thing an object is. */
const TYPE_KEYS = ["@type", "__typename", "type"];

export function jsonTextsOf(page: Page): string[] {
  return leavesOf(page.json).map(({ text }) => text);
}

/** The value as the page's JSON spells it, if it has it: whole, in several members, or inside a longer string. */
export function spellingInJson(page: Page, value: string): string | undefined {
  const leaves = leavesOf(page.json);
  if (sourcesOf(leaves, value).length) return value;
  return leaves.find(({ text }) => fold(text) === fold(value))?.text;
}

export function learnJson(lessons: JsonLesson[]): JsonPattern {
  const examples = lessons.flatMap(({ page, records }) =>
    records.map((record) => ({ record, holders: holdersOf(page.json, record), page })),
  );
  const lost = examples.find(({ holders }) => !holders.length);
  if (lost)
    throw new Unlearnable(`no object in the JSON of ${lost.page.url} holds all of ${JSON.stringify(lost.record)}`);
  const patterns = spread(examples[0]?.holders ?? [], MAX_OPTIONS).flatMap((model) => {
    const chosen = examples.map(({ holders }) => maxBy(holders, ({ keys }) => kinship(keys, model.keys)) as Entry);
    const depth = Math.min(...chosen.map(({ keys }) => keys.length));
    // Examples that differ in what they have may stop at different depths, and a wider object may be the record.
    return [depth, depth - 1]
      .filter((length) => length >= 0)
      .flatMap((length) => {
        const entries = chosen.map(({ keys }, n) => entryAt(examples[n]?.page.json ?? null, keys.slice(0, length)));
        return patternFor(
          entries,
          examples.map(({ record }) => record),
        );
      });
  });
  const best = maxBy(patterns, (pattern) => yieldOf(pattern, lessons));
  if (!best || yieldOf(best, lessons) < 0)
    throw new Unlearnable(
      "the examples are in the page's JSON, but no one path gives them and nothing that was rejected",
    );
  return best;
}

/** How many records a pattern gives, or -1 if it gets an example wrong. */
function yieldOf(pattern: JsonPattern, lessons: JsonLesson[]): number {
  const found = lessons.map(({ page }) => findJsonRecords(pattern, page.json));
  const isRight = lessons.every(
    ({ records, not }, n) =>
      records.every((wanted) => found[n]?.some((record) => sameValue(wanted, record))) &&
      !found[n]?.some((record) => isRejected(record, not)),
  );
  return isRight ? unique(found.flat().map((record) => JSON.stringify(record))).length : -1;
}

function patternFor(entries: Entry[], records: DataRecord[]): JsonPattern[] {
  const fields = fieldsFor(entries.map(({ value }, n) => ({ object: value, record: records[n] as DataRecord })));
  if (!fields) return [];
  const usual = fields.filter(({ name }) => records.every((record) => fieldOf(record, name) !== undefined));
  const segments = (entries[0]?.keys ?? []).map((key, at) =>
    typeof key === "number" || entries.some(({ keys }) => keys[at] !== key) ? "[*]" : keySegment(key),
  );
  const typed = TYPE_KEYS.flatMap((key) => {
    const [type, ...others] = unique(entries.map(({ value }) => (isJsonObject(value) ? value[key] : undefined)));
    return typeof type === "string" && !others.length && segments.at(-1) === "[*]"
      ? [[...segments.slice(0, -1), filterSegment(key, type)]]
      : [];
  });
  // At the top of JSON-LD, a page's publisher stands beside its subject and must be kept out.
  const choices = segments[0] === ".ld" && segments.length === 2 && typed.length ? typed : [segments, ...typed];
  return choices.map((path) => ({
    path: `$${path.join("")}`,
    minFields: Math.max(Math.ceil(usual.length / 2), 1),
    fields,
  }));
}

function fieldsFor(cases: Case[]): JsonFieldPattern[] | undefined {
  const fields = fieldNames(cases.map(({ record }) => record)).map((name) =>
    cases
      .flatMap((taught) => optionsFor(name, taught, cases))
      .find((field) =>
        cases.every(({ object, record }) => {
          const [found, wanted] = [jsonFieldValue(field, object), fieldOf(record, name)];
          return found === wanted || sameValue(found, wanted);
        }),
      ),
  );
  return fields.every((field) => field !== undefined) ? fields : undefined;
}

function optionsFor(name: string, { object, record }: Case, cases: Case[]): JsonFieldPattern[] {
  const value = fieldOf(record, name);
  const [first] = itemsOf(value);
  const list = Array.isArray(value) ? { list: true } : {};
  const pathOf = (keys: Keys): string =>
    `$${keys.map((key) => (typeof key === "number" && list.list ? "[*]" : keySegment(key))).join("")}`.replace(
      /\[\*\]$/,
      "",
    );
  if (first === undefined) return [];
  if (typeof first === "string") {
    return sourcesOf(leavesOf(object), first).map(({ keys, ...how }) => ({
      name,
      paths: keys.map(pathOf),
      ...how,
      ...list,
    }));
  }
  return holdersOf(object, first)
    .slice(0, MAX_OPTIONS)
    .flatMap(({ keys }) => {
      const paths = [pathOf(keys)];
      const inner = cases.flatMap((taught) => {
        const objects = objectsAt(paths[0] as string, taught.object);
        return itemsOf(fieldOf(taught.record, name)).map((item, n) => ({
          object: objects[n] ?? null,
          record: item as DataRecord,
        }));
      });
      const fields = fieldsFor(inner);
      return fields ? [{ name, paths, ...list, fields }] : [];
    });
}

function objectsAt(path: string, object: Json): Json[] {
  return compileJsonPath(path)(object).flat();
}

interface Source {
  keys: Keys[];
  separator?: string;
  text?: string;
}

interface Leaf {
  keys: Keys;
  text: string;
}

function sourcesOf(leaves: Leaf[], value: string): Source[] {
  const inside = leaves.filter(({ text }) => value.includes(text));
  const whole = inside
    .filter(({ text }) => text === value)
    .sort((a, b) => a.keys.length - b.keys.length)
    .map(({ keys }) => ({ keys: [keys] }));
  if (whole.length) return whole;
  const joined = SEPARATORS.flatMap((separator) => {
    const keys = partsOf(value + separator, separator, inside, MAX_PARTS);
    return keys ? [{ keys, separator }] : [];
  });
  const around =
    value.length < MIN_LENGTH_OF_PART ? [] : leaves.filter(({ text }) => text.includes(value)).slice(0, MAX_OPTIONS);
  const cut = around.flatMap(({ keys, text }) =>
    cutsFor(text, text.indexOf(value), text.indexOf(value) + value.length)
      .sort((a, b) => a.cost - b.cost)
      .map(({ pattern }) => ({ keys: [keys], text: pattern })),
  );
  return [...joined, ...cut];
}

function partsOf(rest: string, separator: string, leaves: Leaf[], most: number): Keys[] | undefined {
  if (!rest) return [];
  const first = most
    ? maxBy(
        leaves.filter(({ text }) => rest.startsWith(text + separator)),
        ({ text }) => text.length,
      )
    : undefined;
  const others = first && partsOf(rest.slice(first.text.length + separator.length), separator, leaves, most - 1);
  return first && others && [first.keys, ...others];
}

/** The smallest objects that hold every value of a record. */
function holdersOf(root: Json, record: FieldValue, keys: Keys = []): Entry[] {
  if (typeof root !== "object" || root === null) return [];
  const leaves = leavesOf(root);
  if (!textsOf(record).every((text) => sourcesOf(leaves, text).length)) return [];
  const deeper = childrenOf(root).flatMap(([key, child]) => holdersOf(child, record, [...keys, key]));
  return deeper.length ? deeper : [{ keys, value: root }];
}

function kinship(keys: Keys, model: Keys): number {
  return (
    keys.filter((key, at) => key === model[at] || (typeof key === "number" && typeof model[at] === "number")).length -
    Math.abs(keys.length - model.length)
  );
}

function entryAt(root: Json, keys: Keys): Entry {
  return { keys, value: keys.reduce((value, key) => (value as Record<string, Json>)[key] ?? null, root) };
}

function childrenOf(value: object): [string | number, Json][] {
  return Array.isArray(value) ? [...value.entries()] : Object.entries(value);
}

const leavesOfObject = perObject((root: object): Leaf[] => {
  const leaves: Leaf[] = [];
  function descend(value: Json, keys: Keys): void {
    if (typeof value === "object" && value !== null)
      for (const [key, child] of childrenOf(value)) descend(child, [...keys, key]);
    else if (jsonText(value)) leaves.push({ keys, text: jsonText(value) });
  }
  descend(root as Json, []);
  return leaves;
});

function leavesOf(root: Json): Leaf[] {
  return typeof root === "object" && root !== null ? leavesOfObject(root) : [];
}
