import { maxBy } from "../../lib/collections.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import { perObject, sum, unique } from "../collections.ts";
import { jsonTextsOf } from "../learning/learn-json.ts";
import { lettersOf } from "../learning/similarity.ts";
import type { Proposal } from "./by-profile.ts";
import type { Known } from "./known.ts";

/** A record's values lie within this many letters of each other, beyond their own length. */
const MAX_SPREAD = 600;
const MAX_PLACES_TRIED = 20;
const MIN_LETTERS = 8;

/** Finds the known records that the new pages still show whole. */
export function proposeByKnown(pages: Page[], known: Known, isList: boolean): Proposal {
  const examples = pages.flatMap((page) => {
    const found = stillOn(page, known, isList);
    const own = isList ? found : [maxBy(found, (record) => textsOf(record).join("").length) ?? []].flat();
    return own.map((record) => ({ page, records: [record] }));
  });
  if (!examples.length) return { reason: "no known record is on the new pages" };
  return { examples };
}

/** The known records whose values are all on a page. In a list, they must also be close together. */
export function stillOn(page: Page, { records, profiles }: Known, isList: boolean): DataRecord[] {
  const text = lettersOn(page);
  const far = profiles.filter(({ pattern }) => pattern?.from).map(({ name }) => name);
  const found = records.filter((record) => {
    if (!lettersIn(record).every((letters) => text.includes(letters))) return false;
    const own = Object.entries(record).flatMap(([name, value]) => (far.includes(name) ? [] : textsOf(value)));
    return sum(own.map(({ length }) => length)) >= MIN_LETTERS && (!isList || lieTogether(own, text));
  });
  return [...new Map(found.map((record) => [JSON.stringify(record), record])).values()];
}

/** Links are left out: the page may hold them in another form. The longest comes first, as the likeliest to be absent. */
const lettersIn = perObject((record: DataRecord) => soughtIn(textsOf(record)));

function soughtIn(texts: string[]): string[] {
  const letters = texts.filter((text) => !/^(https?:)?\//.test(text)).map(lettersOf);
  return unique(letters).sort((a, b) => b.length - a.length);
}

const lettersOn = perObject((page: Page) =>
  lettersOf(`${page.kind === "json" ? "" : page.visible.text} ${jsonTextsOf(page).join(" ")}`),
);

function lieTogether(values: string[], text: string): boolean {
  const [longest, ...others] = soughtIn(values);
  if (!longest) return false;
  const reach = MAX_SPREAD + sum(values.map(({ length }) => length));
  for (let at = text.indexOf(longest), tried = 0; at >= 0 && tried < MAX_PLACES_TRIED; tried++) {
    const around = text.slice(Math.max(at - reach, 0), at + reach);
    if (others.every((letters) => around.includes(letters))) return true;
    at = text.indexOf(longest, at + 1);
  }
  return false;
}
