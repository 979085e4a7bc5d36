import type { Box } from "../reading.ts";
import type { Pdf } from "./pdfium.ts";

/** As PDF writes one: x' = ax + cy + e, and y' = bx + dy + f. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

/** A page as it is shown: cropped, turned, and measured from its top left corner. */
export interface Frame {
  width: number;
  height: number;
  turns: number;
  /** From the page's own coordinates. */
  matrix: Matrix;
}

/** PDFium gives whole pixels, so it is asked about very small ones. */
const PIXELS_PER_POINT = 1000;
const PROBE_POINTS = 1000;

export function frameOf({ c, out }: Pdf, page: number, turns: number): Frame {
  const sides = [c.FPDF_GetPageWidthF(page), c.FPDF_GetPageHeightF(page)];
  const [width, height] = (turns % 2 ? sides.reverse() : sides) as [number, number];
  function shown(x: number, y: number): [number, number] {
    c.FPDF_PageToDevice(page, 0, 0, width * PIXELS_PER_POINT, height * PIXELS_PER_POINT, turns, x, y, out, out + 4);
    const [across = 0, down = 0] = new Int32Array(c.memory.buffer, out, 2);
    return [across / PIXELS_PER_POINT, down / PIXELS_PER_POINT];
  }
  const [e, f] = shown(0, 0);
  const step = ([x, y]: [number, number]): [number, number] => [(x - e) / PROBE_POINTS, (y - f) / PROBE_POINTS];
  return { width, height, turns, matrix: [...step(shown(PROBE_POINTS, 0)), ...step(shown(0, PROBE_POINTS)), e, f] };
}

/** First `inner`, then `outer`. */
export function multiply([a, b, c, d, e, f]: Matrix, [A, B, C, D, E, F]: Matrix): Matrix {
  return [a * A + b * C, a * B + b * D, c * A + d * C, c * B + d * D, e * A + f * C + E, e * B + f * D + F];
}

/** The box between two opposite corners. */
export function boxBetween(m: Matrix, x1: number, y1: number, x2: number, y2: number): Box {
  const across1 = m[0] * x1 + m[2] * y1 + m[4];
  const across2 = m[0] * x2 + m[2] * y2 + m[4];
  const down1 = m[1] * x1 + m[3] * y1 + m[5];
  const down2 = m[1] * x2 + m[3] * y2 + m[5];
  return {
    left: rounded(Math.min(across1, across2)),
    top: rounded(Math.min(down1, down2)),
    right: rounded(Math.max(across1, across2)),
    bottom: rounded(Math.max(down1, down2)),
  };
}

/** To a hundredth of a point, which keeps a stored reading short. */
export function rounded(points: number): number {
  return Math.round(points * 100) / 100 + 0;
}
