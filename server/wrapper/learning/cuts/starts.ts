import { endsLikeLabel, isWordy } from "../shape.ts";
import type { WordsCost } from "../template-words.ts";
import {
  DELIMITER,
  delimiterLike,
  escapeRegex,
  MAX_COUNT,
  outlinePattern,
  type Part,
  START,
  takesSpareComma,
  WORD_END,
  WORD_START,
} from "./parts.ts";

const LINE_START = String.raw`(?<=^|\n)`;
const MAX_WORDS_COUNTED = 2;
export function labelStarts(before: string, wordsCost: WordsCost): Part[] {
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

export function countedStarts(before: string, value: string): Part[] {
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
