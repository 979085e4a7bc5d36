import { endsLikeLabel, isWordy, outlineOf } from "./shape.ts";
import { endsAtShape, startsAtShape, tellingShapesOf } from "./shaped-cuts.ts";
import type { WordsCost } from "./template-words.ts";

/** Regular expressions that pick values out of a longer text. With neither, the text is the value. */
export interface Cut {
  pattern?: string;
  /** What stands between the items of a list. */
  split?: string;
  cost: number;
  /** It finds the value by a caption, wherever the text came from. */
  isLabelled?: boolean;
  /** It finds the value by a shape that little else has, wherever the text came from. */
  isShaped?: boolean;
  /** It only tests a whole text's shape. Little else has the `telling` shape of a phone, or an e-mail or web address. */
  guard?: "telling" | "vague";
}

type Part = [source: string, cost: number, isLabelled?: boolean];

/** What each way of finding a value's start costs. A cost of 1 is worth one wrong value. */
const START = {
  captionInLine: 0.1,
  captionAbove: 0.3,
  endOfCaption: 0.1,
  wordsBefore: 0.3,
  anyLine: 0.2,
  nthLine: 0.1,
  nthDelimiter: 0.05,
  eachCounted: 0.05,
  lastDelimiter: 0.2,
  lastDelimiterAfterLonger: 0.08,
  outline: 0.25,
  firstDigit: 0.3,
  nthWord: 0.4,
  anywhere: 0.25,
};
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
/** And of knowing it by its looks. A guard only tests a value that needs no cutting. */
const SHAPE = { phone: 0.15, amount: 0.2, contact: 0.1, outline: 0.3, code: 0.18, guard: 0.35 };

const LINE_START = String.raw`(?<=^|\n)`;
const LINE_END = String.raw`(?=\n|$)`;
const WORD_START = String.raw`(?<![\p{Lu}\p{Ll}])`;
const WORD_END = String.raw`(?![\p{Lu}\p{Ll}])`;
/** Nor inside "O'Neil", "Wilkes-Barre" or "1,200". */
const NOT_IN_WORD = String.raw`(?<![\p{Lu}\p{Ll}](?=['’-]?[\p{Lu}\p{Ll}])|\d(?=[.,]?\d|\p{Ll}))`;
/** What comes after a bar or a bullet in another record is another thing, such as a link to book a table. */
export const UP_TO_BAR = "(?= [|•·] |$)";
const PHONE_LIKE = String.raw`[+(]*\d[\d ()./-]{5,}\d`;
/** A state and ZIP code, and a British or Canadian postcode. */
const POSTCODES = [String.raw`[A-Z]{2},? \d{5}(?:-\d{4})?`, String.raw`[A-Z]\d[A-Z\d]? \d[A-Z][A-Z\d]`];
const SENTENCE_GOES_ON = [String.raw`, \p{Ll}`, String.raw`,? (?!(?:of|and|the|de|del|la|van|von) \p{Lu})\p{Ll}`];
const ANY_LABEL = String.raw`[^:：\n]{1,30}[:：]`;
const DELIMITER = /[^\p{L}\p{N}\s]/u;
/** In a longer text, only a caption can be trusted to find a value. */
const MAX_COUNTED_LENGTH = 400;
/** In a longer one still, neither can the words before a value, nor its shape. */
const MAX_PROSE_LENGTH = 4000;
const APART = String.raw`(?<![\w.,/#$‐–-])`;
const MAX_COUNT = 6;
const MAX_WORDS_COUNTED = 2;
const MAX_OUTLINE = 14;
/** Unbounded, a run of words in a look-ahead is read again from each word of a long paragraph. */
const MAX_WORDS_LENGTH = 60;

/** The ways to cut `text.slice(from, to)` out of `text`, from the general to the particular. */
export function cutsFor(text: string, from: number, to: number, wordsCost: WordsCost = () => 0): Cut[] {
  const [before, value, after] = [text.slice(0, from), text.slice(from, to), text.slice(to)];
  const shapes = shapesOf(value);
  if (!before && !after) {
    const guards = shapes.map(
      ([shape, cost]): Cut => ({
        pattern: `^(${shape})$`,
        cost: SHAPE.guard,
        guard: cost <= SHAPE.phone ? "telling" : "vague",
      }),
    );
    const figure = /\d/.test(value)
      ? [{ pattern: String.raw`^(?=\D*\d)([^]+)`, cost: SHAPE.guard, guard: "vague" as const }]
      : [];
    return [
      { cost: 0 },
      ...guards,
      ...figure,
      ...byShapeAlone(value).map((cut) => ({ ...cut, guard: "telling" as const })),
    ];
  }
  const isLong = before.length + after.length > MAX_COUNTED_LENGTH;
  const isProse = text.length < MAX_PROSE_LENGTH;
  const labels = [...labelStarts(before, wordsCost), ...startsAtShape(before)];
  const starts =
    !isLong || (isProse && before.length < MAX_COUNTED_LENGTH / 4 && !before.includes("\n"))
      ? [...labels, ...countedStarts(before, value)]
      : labels.filter(([, , isLabelled]) => isLabelled || isProse);
  const edge = isInWord(text, to) ? "" : NOT_IN_WORD;
  const known = tellingShapesOf(value).map(([shape, cost]): Part => [`(${shape})`, cost]);
  const shaped = shapes.map(([shape, cost]): Part => [`(${shape})${/^(\n|$)/.test(after) ? LINE_END : edge}`, cost]);
  const ends = [
    ...(/^(\n|$)/.test(after) ? endsAtLine(value, after, wordsCost) : endsInLine(value, after, edge, wordsCost)),
    ...endsAtShape(value, after),
    ...shaped,
    ...known,
  ];
  const anywhere: Part = [String.raw`(?<![\w.,])${isInWord(text, from) ? "" : NOT_IN_WORD}`, START.anywhere];
  const floating = isLong ? [] : [...shaped, ...unitEnds(value, after, wordsCost)].map((end) => join(anywhere, end));
  const joined = starts.flatMap((start) => ends.filter((end) => !isSlow(start, end)).map((end) => join(start, end)));
  return [...joined, ...floating, ...(isProse ? byShapeAlone(value) : [])].filter(({ cost }) => Number.isFinite(cost));
}

/** A value that its looks alone pick out, whatever the words around it. */
function byShapeAlone(value: string): Cut[] {
  return tellingShapesOf(value).map(([shape, cost]) => ({
    pattern: `${APART}(${shape})`,
    cost: START.anywhere + cost,
    isShaped: true,
  }));
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

const OUTSIDE_WORDS = new RegExp(NOT_IN_WORD, "uy");

export function isInWord(text: string, offset: number): boolean {
  OUTSIDE_WORDS.lastIndex = offset;
  return offset < text.length && !OUTSIDE_WORDS.test(text);
}

/** A start that backs up word by word, with an end that searches forward from each, takes cubic time. */
function isSlow([start]: Part, [end]: Part): boolean {
  return start.endsWith(".* ") && end.includes("+?)");
}

function join(start: Part, end: Part): Cut {
  return { pattern: start[0] + end[0], cost: start[1] + end[1], isLabelled: start[2] || end[2] };
}

function labelStarts(before: string, wordsCost: WordsCost): Part[] {
  const line = before
    .trimEnd()
    .replace(/\s+(?=[:：]$)/, "")
    .split("\n")
    .at(-1) as string;
  const words = line.split(" ");
  const isApart = /\s$/.test(before);
  const starts: Part[] = [];
  if (isWordy(line)) {
    const cost = endsLikeLabel(line) ? 0 : before.endsWith("\n") ? START.captionAbove : START.captionInLine;
    starts.push([`${LINE_START}${labelPattern(line, isApart)}`, cost + wordsCost(line), true]);
  }
  for (const label of [words.slice(-2).join(" "), words.at(-1) as string]) {
    if (label === line || !isWordy(label) || (before.endsWith("\n") && !endsLikeLabel(label))) continue;
    const cost = (endsLikeLabel(label) ? START.endOfCaption : START.wordsBefore) + wordsCost(label);
    starts.push([WORD_START + labelPattern(label, isApart), cost, endsLikeLabel(label)]);
  }
  return starts;
}

/** The look-ahead keeps an empty value from being read as the colon, or as the caption on the next line. */
function labelPattern(label: string, isApart: boolean): string {
  const words = escapeRegex(label.replace(/\s*[:：]$/, ""));
  if (endsLikeLabel(label)) return String.raw`${words.replace(/ ?#/, " ?#")}\s*[:：]\s*(?!\s|.*[:：]\n)`;
  return String.raw`${words}${isApart && /\p{L}$/u.test(label) ? WORD_END : ""}\s*(?!\s)`;
}

function countedStarts(before: string, value: string): Part[] {
  const lines = before.split("\n");
  const inLine = lines.pop() as string;
  const lineStarts: Part[] = [[LINE_START, START.anyLine]];
  if (!lines.length) lineStarts.push(["^", 0]);
  else if (lines.length <= MAX_COUNT)
    lineStarts.push([String.raw`^(?:.*\n){${lines.length}}`, START.nthLine + START.eachCounted * lines.length]);
  const steps = inLine ? stepsInLine(inLine, value) : [["", 0] as Part];
  const toFirstDigit: Part[] =
    /^\d/.test(value) && /^\D+$/.test(before) ? [[String.raw`^\D*(?=\d)`, START.firstDigit]] : [];
  return [
    ...lineStarts.flatMap((start) => steps.map((step): Part => [start[0] + step[0], start[1] + step[1]])),
    ...toFirstDigit,
  ];
}

function stepsInLine(before: string, value: string): Part[] {
  const last = [...before.trimEnd()].at(-1) as string;
  const steps: Part[] = [];
  if (DELIMITER.test(last)) {
    const delimiter = delimiterLike(before + value, before.lastIndexOf(last), last);
    const count = (before + value[0]).split(new RegExp(delimiter, "u")).length - 1;
    if (count <= MAX_COUNT) {
      const cost = START.nthDelimiter + START.eachCounted * count;
      steps.push([String.raw`(?:(?:(?!${delimiter}).)*${delimiter}){${count}}\s*`, cost]);
    }
    const cost = takesSpareComma(before, value, last) ? START.lastDelimiterAfterLonger : START.lastDelimiter;
    steps.push([String.raw`.*${delimiter}\s*`, cost]);
  }
  const outline = outlinePattern(before.trimEnd());
  if (outline && /\d/.test(before))
    steps.push([outline + (before.endsWith(" ") ? String.raw`\s+` : ""), START.outline]);
  const words = before.split(" ").length - 1;
  if (before.endsWith(" ") && words <= MAX_WORDS_COUNTED) steps.push([String.raw`(?:\S+ ){${words}}`, START.nthWord]);
  if (before.endsWith(" ") && !value.includes(" ")) steps.push([".* ", START.nthWord]);
  return steps;
}

/** In another record, a comma more is likelier to be a street's, before its suite, than that of the town after it. */
function takesSpareComma(first: string, second: string, mark: string): boolean {
  return mark === "," && /(^|: )\d+\S* \p{L}/u.test(first) && !/\d|,/.test(second);
}

/** A dash between spaces parts two values, where the one in "Wilkes-Barre" does not. Nor does the comma in "1,200". */
function delimiterLike(text: string, at: number, mark: string): string {
  const [left = "", right = ""] = [text[at - 1], text[at + 1]];
  if (/[-–/]/.test(mark) && left === " " && right === " ") return ` ${escapeRegex(mark)} `;
  if (/[-–/]/.test(mark) && right === " ") return `${escapeRegex(mark)}(?= )`;
  return /[,.:]/.test(mark) && right === " " ? String.raw`${escapeRegex(mark)}(?!(?<=\d.)\d)` : escapeRegex(mark);
}

function endsAtLine(value: string, after: string, wordsCost: WordsCost): Part[] {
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

function endsInLine(value: string, after: string, edge: string, wordsCost: WordsCost): Part[] {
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
function unitEnds(value: string, after: string, wordsCost: WordsCost): Part[] {
  const unit = /^\s?(\p{L}{2,}|[^\s\d]{1,3}(?=\s|$))/u.exec(after)?.[1];
  if (!unit || !/^[\d.,]+$/.test(value) || /^\s?\S+[:：]/.test(after)) return [];
  // Without its last letter, a plural also matches its singular.
  const stem = /^\p{L}{4,}$/u.test(unit) ? unit.slice(0, -1) : unit;
  return [[String.raw`(\d[\d.,]*)\s?(?=${escapeRegex(stem)})`, END.unit + wordsCost(unit), /\p{L}/u.test(unit)]];
}

function shapesOf(value: string): Part[] {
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

function outlinePattern(text: string): string | undefined {
  const outline = outlineOf(text);
  if (outline.length > MAX_OUTLINE || text.includes("\n")) return undefined;
  return escapeRegex(outline).replace(/[a9]/g, (run) =>
    run === "9" ? String.raw`\d+` : String.raw`\p{L}[\p{L} '’-]{0,${MAX_WORDS_LENGTH}}(?<=\p{L})`,
  );
}
