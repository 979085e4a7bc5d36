import { endsLikeLabel, isWordy } from "../shape.ts";
import type { WordsCost } from "../template-words.ts";
import {
  DELIMITER,
  delimiterLike,
  escapeRegex,
  LINE_END,
  MAX_COUNT,
  MAX_WORDS_LENGTH,
  outlinePattern,
  type Part,
  SHAPE,
  START,
  takesSpareComma,
  UP_TO_BAR,
  WORD_END,
  WORD_START,
} from "./parts.ts";

/** And of finding its end. */
const END = {
  line: 0.05,
  countedLines: 0.35,
  linesFromEnd: 0.2,
  eachLineFromEnd: 0.03,
  lineFromEnd: 0.06,
  beforeWords: 0.14,
  beforePhoneOrCaption: 0.12,
  beforePhone: 0.18,
  beforeLowerCase: 0.09,
  beforePhrase: 0.16,
  afterPostcode: 0.16,
  /** Rewards, for a second way to end that the examples also allow. */
  orAfterPostcode: -0.02,
  orBeforeLastLine: -0.02,
  firstStop: 0.1,
  eachStopPassed: 0.15,
  lastStop: 0.2,
  lastStopBeforeShorter: 0.08,
  requiredStop: 0.22,
  beforeOutline: 0.3,
  beforePostcode: 0.08,
  beforeFigure: 0.25,
  word: 0.3,
  unit: -0.1,
};
const PHONE_LIKE = String.raw`[+(]*\d[\d ()./-]{5,}\d`;
/** A state and ZIP code, and a British or Canadian postcode. */
const POSTCODES = [String.raw`[A-Z]{2},? \d{5}(?:-\d{4})?`, String.raw`[A-Z]\d[A-Z\d]? \d[A-Z][A-Z\d]`];
const SENTENCE_GOES_ON = [String.raw`, \p{Ll}`, String.raw`,? (?!(?:of|and|the|de|del|la|van|von) \p{Lu})\p{Ll}`];
const ANY_LABEL = String.raw`[^:：\n]{1,30}[:：]`;
export function endsAtLine(value: string, after: string, wordsCost: WordsCost): Part[] {
  const lines = value.split("\n").length;
  const ends: Part[] = [lines > 1 ? [String.raw`((?:.*\n){${lines - 1}}.+)`, END.countedLines] : ["(.+)", END.line]];
  const following = after.split("\n").slice(1);
  const count = following.length;
  const rest = count ? String.raw`(?=(?:\n.*){${count}}$)` : / [|•·] /.test(value) ? "$" : UP_TO_BAR;
  if (count <= MAX_COUNT / 2) {
    ends.push([`([^]+?)${rest}`, count && END.linesFromEnd + END.eachLineFromEnd * count]);
    if (lines === 1) ends.push([`(.+)${rest}`, END.lineFromEnd + START.eachCounted * count]);
  }
  const code = POSTCODES.find((pattern) => new RegExp(`${pattern}$`, "u").test(value));
  if (code) ends.push([String.raw`([^]+?)(?=(?<=${code})\n|$)`, count ? END.afterPostcode : END.orAfterPostcode]);
  for (const [opening, cost] of openingsOf(following, wordsCost)) {
    ends.push([String.raw`([^]+?)(?=\n${opening}|$)`, cost]);
    if (code) ends.push([String.raw`([^]+?)(?=\n${opening}|(?<=${code})\n|$)`, cost + END.orAfterPostcode]);
  }
  return ends;
}

/** How the line after a value begins. In a record that lacks that line, the one that closes every record comes next. */
function openingsOf([line, ...later]: string[], wordsCost: WordsCost): Part[] {
  if (line === undefined) return [];
  const openings: Part[] = [];
  const words = /^[^\d:：]{1,30}[:：]?/u.exec(line)?.[0].trim();
  if (words && isWordy(words)) openings.push([escapeRegex(words), END.beforeWords + wordsCost(words)]);
  const phoneOrLabel = `(?:${PHONE_LIKE}${LINE_END}|${ANY_LABEL})`;
  if (new RegExp(`^${phoneOrLabel}`, "u").test(line)) openings.push([phoneOrLabel, END.beforePhoneOrCaption]);
  if (new RegExp(`^${PHONE_LIKE}`, "u").test(line)) openings.push([PHONE_LIKE, END.beforePhone]);
  const last = later.at(-1) ?? "";
  if (!isWordy(last) || wordsCost(last) > 0) return openings;
  return [
    ...openings,
    ...openings.map(([opening, cost]): Part => [`(?:${opening}|${escapeRegex(last)})`, cost + END.orBeforeLastLine]),
  ];
}

export function endsInLine(value: string, after: string, edge: string, wordsCost: WordsCost): Part[] {
  const any = value.includes("\n") ? "[^]" : ".";
  const next = /^ ?(\p{L}+[:：]?|.)/u.exec(after)?.[1] as string;
  const restOfLine = after.split("\n")[0] as string;
  const ends: Part[] = [];
  if (!/\d/.test(next)) {
    const isMark = DELIMITER.test(next[0] as string);
    const word = `${after.startsWith(" ") ? WORD_START : ""}${escapeRegex(next)}${endsLikeLabel(next) ? "" : WORD_END}`;
    const stop = isMark ? delimiterLike(after, after.indexOf(next), next) : word;
    const doubt = isMark ? 0 : wordsCost(next);
    const count = value.split(new RegExp(stop, "u")).length - 1;
    const passed = count ? `(?:(?:(?!${stop})${any})*${stop}){${count}}` : "";
    const orEnd = `${any === "." ? String.raw`\n|` : ""}$`;
    const last = takesSpareComma(value, restOfLine.slice(1), next) ? END.lastStopBeforeShorter : END.lastStop;
    ends.push(
      [`(${passed}${any}+?)(?=${stop}|${orEnd})`, END.firstStop + END.eachStopPassed * count + doubt],
      [`(${any}+)(?=${stop})`, last + doubt],
      [`(${any}+?)(?=${stop})`, END.requiredStop + doubt],
    );
  }
  // A name may hold commas and full stops, but the sentence goes on in lower case.
  for (const stop of value.includes(" ") || /^\p{Lu}/u.test(value) ? SENTENCE_GOES_ON : []) {
    if (new RegExp(`^${stop}`, "u").test(after)) ends.push([String.raw`(.+?)(?=${stop}|\n|$)`, END.beforeLowerCase]);
  }
  const phrase = /^[,;.]? \p{L}+ \p{L}+/u.exec(after)?.[0];
  if (phrase)
    ends.push([`(${any}+?)(?=${escapeRegex(phrase)})`, END.beforePhrase + wordsCost(phrase.replace(/^\W+/, ""))]);
  const outline = outlinePattern(restOfLine);
  if (outline?.includes("\\d")) {
    const most = value.length + 2 * MAX_WORDS_LENGTH;
    ends.push([`(${any}{1,${most}}?)${edge}(?=${outline}${LINE_END})`, END.beforeOutline]);
  }
  const code = POSTCODES.find((pattern) => new RegExp(`^,? ${pattern}$`, "u").test(restOfLine));
  if (code) ends.push([`(${any}+?)(?=,? ${code})`, END.beforePostcode]);
  const gap = /^[ ,;]+(?=\d)/.exec(after)?.[0];
  if (gap) ends.push([String.raw`(${any}+?)(?=${gap}\d|\n|$)`, END.beforeFigure]);
  if (after.startsWith(" ") && !/\s/.test(value)) ends.push([String.raw`(\S+)`, END.word]);
  return ends;
}

/** A number that is known by the unit after it: "3 beds". A word with a colon after it is the next value's caption. */
export function unitEnds(value: string, after: string, wordsCost: WordsCost): Part[] {
  const unit = /^\s?(\p{L}{2,}|[^\s\d]{1,3}(?=\s|$))/u.exec(after)?.[1];
  if (!unit || !/^[\d.,]+$/.test(value) || /^\s?\S+[:：]/.test(after)) return [];
  // Without its last letter, a plural also matches its singular.
  const stem = /^\p{L}{4,}$/u.test(unit) ? unit.slice(0, -1) : unit;
  return [[String.raw`(\d[\d.,]*)\s?(?=${escapeRegex(stem)})`, END.unit + wordsCost(unit), /\p{L}/u.test(unit)]];
}

export function shapesOf(value: string): Part[] {
  const families: Part[] = [
    [String.raw`${PHONE_LIKE}(?:,? ?(?:x|[Ee]xt\.?) ?\d+)?`, SHAPE.phone],
    [String.raw`\p{Sc}? ?\d(?:[\d.,]*\d)?(?: ?\p{Sc})?`, SHAPE.amount],
    [String.raw`\S+@\S+\w`, SHAPE.contact],
    [String.raw`(?:https?://|www\.)\S+`, SHAPE.contact],
  ];
  const shapes = families.filter(([shape]) => new RegExp(`^${shape}$`, "u").test(value));
  if (/^\p{Sc} ?\d[\d.,]*$/u.test(value)) shapes.push([String.raw`\p{Sc} ?\d(?:[\d.,]*\d)?`, SHAPE.amount]);
  const outline = /\d/.test(value) && outlinePattern(value);
  if (outline) shapes.push([outline, SHAPE.outline]);
  if (/^\d{4,6}$/.test(value)) shapes.push([String.raw`\d{${value.length}}(?!\d)`, SHAPE.code]);
  return shapes;
}
