import type { WordsCost } from "../template-words.ts";
import { endsAtLine, endsInLine, shapesOf, unitEnds } from "./ends.ts";
import { LINE_END, type Part, SHAPE, START } from "./parts.ts";
import { endsAtShape, startsAtShape, tellingShapesOf } from "./shaped-cuts.ts";
import { countedStarts, labelStarts } from "./starts.ts";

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

/** Nor inside "O'Neil", "Wilkes-Barre" or "1,200". */
const NOT_IN_WORD = String.raw`(?<![\p{Lu}\p{Ll}](?=['’-]?[\p{Lu}\p{Ll}])|\d(?=[.,]?\d|\p{Ll}))`;
/** In a longer text, only a caption can be trusted to find a value. */
const MAX_COUNTED_LENGTH = 400;
/** In a longer one still, neither can the words before a value, nor its shape. */
const MAX_PROSE_LENGTH = 4000;
const APART = String.raw`(?<![\w.,/#$‐–-])`;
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
