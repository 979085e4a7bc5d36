import type { Box } from "../reading.ts";
import type { Raster } from "./picture.ts";

/** A faint rule is lighter than print. */
const INK = 205;
/** In pixels. No letter of ordinary type is this wide, or this tall. */
const MIN_LENGTH = { level: 110, upright: 80 };
const MAX_BREAK = 1;
/** A rule's blurred edges are wiped with it. */
const FRINGE = 2;
/** Ink this far above and below an underline is a letter's tail, and stays. */
const TAIL = 5;

/** Finds the rules on a straightened picture, in pixels, and wipes them: OCR would read them as letters. */
export function withoutRules(raster: Raster): { clean: Raster; rules: Box[] } {
  const { width, height } = raster;
  const data = Uint8Array.from(raster.data);
  const levels = runsIn(raster.data, { lines: height, lineStep: width, length: width, step: 1 }, MIN_LENGTH.level);
  const uprights = runsIn(raster.data, { lines: width, lineStep: 1, length: height, step: width }, MIN_LENGTH.upright);
  const rules = [
    ...levels.map(({ line, from, to }) => ({ left: from, right: to, top: line, bottom: line })),
    ...uprights.map(({ line, from, to }) => ({ left: line, right: line, top: from, bottom: to })),
  ];
  const isInk = (x: number, y: number): boolean => (raster.data[y * width + x] ?? 255) < INK;
  for (const { left, right, top, bottom } of rules) {
    for (let x = Math.max(left - FRINGE, 0); x <= Math.min(right + FRINGE, width - 1); x++) {
      if (top === bottom && isInk(x, top - TAIL) && isInk(x, top + TAIL)) continue;
      for (let y = Math.max(top - FRINGE, 0); y <= Math.min(bottom + FRINGE, height - 1); y++)
        data[y * width + x] = 255;
    }
  }
  return { clean: { ...raster, data }, rules };
}

interface Walk {
  lines: number;
  lineStep: number;
  length: number;
  step: number;
}

function runsIn(
  data: Uint8Array,
  { lines, lineStep, length, step }: Walk,
  least: number,
): { line: number; from: number; to: number }[] {
  const runs = [];
  for (let line = 0; line < lines; line++) {
    let [from, to] = [0, -Infinity];
    for (let at = 0; at <= length + MAX_BREAK + 1; at++) {
      if (at < length && (data[line * lineStep + at * step] as number) < INK) {
        if (to < 0) from = at;
        to = at;
      } else if (at - to > MAX_BREAK) {
        if (to - from >= least) runs.push({ line, from, to });
        to = -Infinity;
      }
    }
  }
  return runs;
}
