import { minBy } from "../../lib/collections.ts";
import { UsageError } from "../../model/errors.ts";
import type { DataRecord, FieldValue } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import { tidy } from "../../page/visible-text.ts";
import { unique } from "../collections.ts";
import { piecesOf } from "../rules/text-nodes.ts";
import { findValue } from "./occurrences.ts";
import { closestText, lettersOf, sameText } from "./similarity.ts";

/** Below this, a near miss is more likely another value than a slip in copying. */
const MIN_FUZZY_SCORE = 0.9;
const MIN_SCORE_ON_SCAN = 0.75;
const MAX_PARTS = 8;
const MAX_QUOTED_LENGTH = 200;

/** The value as the page spells it, if the page has it. */
export function spellingOn(page: Page, value: string): string | undefined {
  // A JSON page shows nothing: its text is code.
  const found = page.kind === "json" ? [] : findValue(page, value);
  if (found.some(({ text }) => sameText(text, value))) return value;
  return minBy(found, ({ doubt }) => doubt)?.text;
}

/** The page's text that a value was copied from with a slip. A different figure is never a slip. */
export function nearSpellingOn(page: Page, value: string): string | undefined {
  const closest = closestText(value, textsOn(page, value));
  if (!closest || closest.text.replace(/\D/g, "") !== value.replace(/\D/g, "")) return undefined;
  return closest.score >= (page.isScanned ? MIN_SCORE_ON_SCAN : MIN_FUZZY_SCORE) ||
    (lettersOf(value) && lettersOf(closest.text) === lettersOf(value))
    ? closest.text
    : undefined;
}

/** A value that was put together from whole nodes that do not touch, such as a street and a town in separate cells. */
export function partsOn(page: Page, value: string): string[] | undefined {
  const texts = unique(piecesOf(page).map(({ text }) => text))
    .filter((text) => value.includes(text))
    .sort((a, b) => b.length - a.length);
  const parts: string[] = [];
  for (let rest = `${value} `; rest; rest = rest.slice((parts.at(-1) as string).length + 1)) {
    const part = texts.find((text) => rest.startsWith(`${text} `));
    if (!part || parts.length === MAX_PARTS) return undefined;
    parts.push(part);
  }
  return parts;
}

export function notOnPage(page: Page, field: string, value: string, hiddenTexts: string[]): UsageError {
  const closest = closestText(value, [...textsOn(page, value), ...hiddenTexts])?.text.slice(0, MAX_QUOTED_LENGTH);
  const hint = closest
    ? `The closest text is "${closest}". Copy the value as the page shows it.`
    : "The page shows no text. If scripts draw it, save it from a browser.";
  return new UsageError(`The ${field} "${value}" is not on ${page.url}. ${hint}`);
}

export function mapTexts(record: DataRecord, change: (text: string, field: string) => FieldValue): DataRecord {
  function descend(value: FieldValue, field: string): FieldValue {
    if (typeof value === "string") return change(value, field);
    return Array.isArray(value) ? (value.map((item) => descend(item, field)) as FieldValue) : mapTexts(value, change);
  }
  return Object.fromEntries(Object.entries(record).map(([field, value]) => [field, descend(value, field)]));
}

/** Nodes, lines and pairs of lines, and stretches of as many words as the value has that share a word with it. */
function textsOn(page: Page, value: string): string[] {
  const lines = page.visible.text.split("\n").filter(Boolean);
  const wanted = value.split(" ");
  const words = tidy(page.visible.text).split(" ");
  const stretches = words.flatMap((word, at) => {
    const from = at - wanted.indexOf(word);
    return from >= 0 && from <= at ? [words.slice(from, from + wanted.length).join(" ")] : [];
  });
  return [
    ...piecesOf(page).map(({ text }) => tidy(text)),
    ...lines,
    ...lines.slice(1).map((line, n) => `${lines[n]} ${line}`),
    ...stretches,
  ];
}
