import { perText } from "../../collections.ts";
import { regexOf } from "../../rules/shapes.ts";

type Shape = [source: string, cost: number];

/** Each with what it costs a rule. A cost of 1 is worth one wrong value. */
const NAMED_SHAPES: Shape[] = [
  ["{phone}", 0.1],
  ["{address}", 0.1],
  ["{addressLines}", 0.14],
  ["{street}", 0.2],
  [String.raw`{street}(?:(?<= \p{L}{1,4})\.)?`, 0.22],
  ["{date}", 0.15],
  ["{time}", 0.15],
];
const COST = { reference: 0.15, endAtShape: 0.12, startAtShape: 0.3 };
const MAX_SHAPE_LENGTH = 80;
const REFERENCE = /^\p{Lu}{1,5}[-‐‑– ]?\d[\d‐‑–/.-]*\d\p{Lu}{0,5}$/u;

const wholly = perText((shape) => regexOf(`^(?:${shape})$`));
const closing = perText((shape) => regexOf(`${shape}$`));
const opening = perText((shape) => regexOf(`^${shape}`));

/** The shapes of a value that would pick it out of any sentence. */
export function tellingShapesOf(value: string): Shape[] {
  // A reference such as `LB-1625` keeps its letters, and may be typed with any kind of dash.
  const own = REFERENCE.test(value)
    ? [
        value
          .replaceAll(".", "\\.")
          .replace(/\d+/g, "\\d+")
          .replace(/[-‐‑–]/g, "[-‐‑–]\\s?"),
      ]
    : [];
  const shapes = [...NAMED_SHAPES, ...own.map((source): Shape => [source, COST.reference])];
  return /\d/.test(value) ? shapes.filter(([shape]) => wholly(shape).test(value)) : [];
}

/** A value that comes straight after an address, a date or a phone. */
export function startsAtShape(before: string): Shape[] {
  const near = before.slice(-MAX_SHAPE_LENGTH);
  const starts = /\d/.test(near)
    ? ["street", "postcode", "phone", "date", "time"].map((name) => String.raw`{${name}}[.,;:)]?\s(?:[-–—] )?`)
    : [];
  return starts.filter((start) => closing(start).test(near)).map((start) => [start, COST.startAtShape]);
}

/** Where a name meets its address, or an address its phone, a line may or may not have been ended. */
export function endsAtShape(value: string, after: string): Shape[] {
  const nexts = [String.raw`[,;]?\s{address}`, String.raw`[,;]?\s{number}`, String.raw`[,;]?\s{phone}`].filter((next) =>
    opening(next).test(after),
  );
  const ends = nexts.flatMap((next) => [`([^]+?)(?=${next}|$)`, String.raw`(.+?)(?=${next}|\n|$)`, `(.+?)(?=${next})`]);
  if (after && wholly("[^]+{postcode}").test(value)) ends.push("([^]{1,150}?{postcode})");
  return ends.map((end) => [end, COST.endAtShape]);
}
