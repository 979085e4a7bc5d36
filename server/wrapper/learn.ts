import { withTimeLimit } from "../lib/time-limit.ts";
import { UsageError } from "../model/errors.ts";
import type { DataRecord } from "../model/record.ts";
import { viewOf } from "../page/view.ts";
import { applyWrapper } from "./apply.ts";
import { unique } from "./collections.ts";
import { hidesEmail } from "./hidden-emails.ts";
import { jsonTextsOf, learnJson, spellingInJson } from "./learning/learn-json.ts";
import { describeMiss } from "./learning/learn-object.ts";
import { learnShown } from "./learning/learn-shown.ts";
import {
  type ExamplePage,
  type Examples,
  everyText,
  fieldNames,
  fieldOf,
  type RuleKind,
  type Settings,
  sameValue,
  Unlearnable,
} from "./learning/lesson.ts";
import { mapTexts, nearSpellingOn, notOnPage, partsOn, spellingOn } from "./learning/respell.ts";
import { tidyExamples } from "./learning/tidy-examples.ts";
import { WRAPPER_VERSION, type Wrapper } from "./wrapper.ts";

export interface LearnOptions {
  /** Uses one kind of rule, where the default is the better of the two for each field. */
  only?: RuleKind;
  /** Takes one example to be one of many, where the default is a page of one record unless it is plainly a list. */
  expectsList?: boolean;
  /** Told of each value that the page spells otherwise than the example did. */
  onRespelt?: (taught: string, shown: string) => void;
  onRivals?: Settings["onRivals"];
}

const TIME_LIMIT_MS = 60_000;

/** Learns a wrapper that gives exactly the examples, or throws a `UsageError` that says which it cannot give. */
export function learnWrapper(examples: ExamplePage[], options: LearnOptions = {}): Wrapper {
  const tidied = tidyExamples(examples);
  try {
    const wrapper = withTimeLimit(
      TIME_LIMIT_MS,
      () =>
        induce(
          tidied.map((example) => respelt(example, options)),
          options,
        ),
      () => `Learning was stopped after ${TIME_LIMIT_MS / 1000} s. Teach from a smaller page, or with fewer examples.`,
    );
    checkReproduces(wrapper, tidied);
    return examples.some(({ page }) => page.isDocument) ? { ...wrapper, documents: true } : wrapper;
  } catch (error) {
    if (!(error instanceof Unlearnable)) throw error;
    throw new UsageError(
      `Cannot learn from these examples: ${error.message}. Give each example all of its fields, copied the same way from one record.`,
    );
  }
}

function respelt({ page, records, ...rest }: Examples[number], { onRespelt }: LearnOptions): Examples[number] {
  const respell = (value: string, field: string): string => {
    if (hidesEmail(value)) {
      throw new UsageError(
        `The ${field} "${value}" on ${page.url} only stands for an e-mail address that a script fills in. Leave it out of the example, or load the page with scripts.`,
      );
    }
    const shown =
      spellingOn(page, value) ??
      spellingOn(viewOf(page).page, value) ??
      spellingInJson(page, value) ??
      (partsOn(page, value) && value) ??
      nearSpellingOn(page, value);
    if (shown === undefined) throw notOnPage(page, field, value, jsonTextsOf(page));
    if (shown !== value) onRespelt?.(value, shown);
    return shown;
  };
  return { ...rest, page, records: records.map((record) => mapTexts(record, respell)) };
}

/** What the pages show is learned from what they show. JSON serves for the rest, or for all if that fails. */
function induce(examples: Examples, { only, expectsList, onRivals }: LearnOptions): Wrapper {
  const taught = examples.map(({ page, records, not }) => ({
    page: page.url,
    records,
    ...(not.length > 0 && { not }),
  }));
  const names = fieldNames(examples.flatMap(({ records }) => records));
  const shown = names.filter((name) =>
    everyText(
      examples,
      name,
      (page, text) => spellingOn(page, text) ?? spellingOn(viewOf(page).page, text) ?? partsOn(page, text),
    ),
  );
  const hidden = names.filter((name) => !shown.includes(name));
  const inJson = hidden.length ? names.filter((name) => everyText(examples, name, spellingInJson)) : [];
  if (hidden.length && inJson.length === names.length && !shown.length)
    return { version: WRAPPER_VERSION, json: learnJson(examples), examples: taught };
  const kinds: RuleKind[] = only ? [only] : ["path", "regex"];
  const visible = learnShown(withFields(examples, shown), { kinds, expectsList, onRivals });
  if (!hidden.length) return { version: WRAPPER_VERSION, ...visible, examples: taught };
  const joinOn = visible.record.each && shown.find((name) => inJson.includes(name) && isKey(examples, name));
  const json = learnJson(
    withFields(examples, joinOn ? [joinOn, ...hidden] : hidden).map((example) => ({ ...example, not: [] })),
  );
  return { version: WRAPPER_VERSION, ...visible, json: joinOn ? { ...json, joinOn } : json, examples: taught };
}

function isKey(examples: Examples, name: string): boolean {
  return examples.every(({ records }) => {
    const values = records.map((record) => fieldOf(record, name));
    return values.every((value) => typeof value === "string") && unique(values).length === values.length;
  });
}

function withFields(examples: Examples, names: string[]): Examples {
  const narrow = (record: DataRecord): DataRecord =>
    Object.fromEntries(Object.entries(record).filter(([name]) => names.includes(name)));
  return examples.map((example) => ({
    ...example,
    records: example.records.map(narrow).filter((record) => Object.keys(record).length),
  }));
}

function checkReproduces(wrapper: Wrapper, examples: Examples): void {
  for (const [n, { page }] of examples.entries()) {
    const found = applyWrapper(wrapper, page);
    const missed = wrapper.examples[n]?.records.find((wanted) => !found.some((record) => sameValue(wanted, record)));
    if (missed) throw new Unlearnable(describeMiss(missed, found, page.url));
  }
}
