import type { Box, Shade } from "../reading.ts";
import { boxBetween, type Frame, type Matrix, multiply, rounded } from "./frame.ts";
import type { Pdf } from "./pdfium.ts";

export interface Drawings {
  rules: Box[];
  shades: Shade[];
  /** The share of the sheet that pictures cover. */
  pictured: number;
  /** Shapes with curves, which may be letters drawn as outlines. */
  curved: number;
}

const OBJECTS = { path: 2, image: 3, form: 5 };
const SEGMENTS = { line: 0, curve: 1, move: 2 };
/** In points. */
const MAX_RULE_THICKNESS = 3;
const MIN_RULE_LENGTH = 4;
const MAX_TILT = 0.6;
/** A fill whose every channel is above this looks like the paper. */
const WHITE = 251;
/** More than these make a map or a plan, whose lines part no cells. */
const MAX_RULES = 20_000;

export function readDrawings(pdf: Pdf, page: number, frame: Frame): Drawings {
  const { c, out } = pdf;
  const found: Drawings = { rules: [], shades: [], pictured: 0, curved: 0 };
  let view = new Float32Array(c.memory.buffer, out, 6);
  function floats(): Float32Array {
    if (!view.length) view = new Float32Array(c.memory.buffer, out, 6);
    return view;
  }

  function matrixOf(object: number, outer: Matrix): Matrix {
    c.FPDFPageObj_GetMatrix(object, out);
    return multiply(Array.from(floats()) as Matrix, outer);
  }

  function addRule({ left, top, right, bottom }: Box): boolean {
    const [width, height] = [right - left, bottom - top];
    if (Math.min(width, height) > MAX_RULE_THICKNESS) return false;
    const [x, y] = [rounded((left + right) / 2), rounded((top + bottom) / 2)];
    if (Math.max(width, height) < MIN_RULE_LENGTH) return true;
    found.rules.push(width > height ? { left, top: y, right, bottom: y } : { left: x, top, right: x, bottom });
    return true;
  }

  function addPath(object: number, matrix: Matrix): void {
    c.FPDFPath_GetDrawMode(object, out, out + 4);
    c.FPDFPageObj_GetFillColor(object, out + 8, out + 12, out + 16, out + 20);
    const [isFilled, isStroked, red = 0, green = 0, blue = 0, alpha] = new Int32Array(c.memory.buffer, out, 6);
    const isColoured = alpha && Math.min(red, green, blue) <= WHITE;
    let sides: Box[] = [];
    let [x, y, isCurved] = [0, 0, false];
    function close(): void {
      if (isStroked) sides.forEach(addRule);
      const area = isFilled && sides.length > 2 && around(sides);
      if (area && !addRule(area) && isColoured && !isCurved)
        found.shades.push({ ...area, colour: (red << 16) | (green << 8) | blue });
      if (isCurved) found.curved++;
      [sides, isCurved] = [[], false];
    }
    for (let n = 0, count = c.FPDFPath_CountSegments(object); n < count; n++) {
      const segment = c.FPDFPath_GetPathSegment(object, n);
      const kind = c.FPDFPathSegment_GetType(segment);
      c.FPDFPathSegment_GetPoint(segment, out, out + 4);
      const [toX, toY] = [floats()[0] as number, floats()[1] as number];
      const side = boxBetween(matrix, x, y, toX, toY);
      if (kind === SEGMENTS.move) close();
      else if (kind === SEGMENTS.curve) isCurved = true;
      else if (Math.min(side.right - side.left, side.bottom - side.top) <= MAX_TILT) sides.push(side);
      [x, y] = [toX, toY];
    }
    close();
  }

  function visit(object: number, outer: Matrix): void {
    const kind = c.FPDFPageObj_GetType(object);
    if (kind === OBJECTS.form) {
      const matrix = matrixOf(object, outer);
      for (let n = 0, count = c.FPDFFormObj_CountObjects(object); n < count; n++) {
        visit(c.FPDFFormObj_GetObject(object, n), matrix);
      }
    } else if (kind === OBJECTS.path) {
      if (found.rules.length + found.shades.length <= MAX_RULES) addPath(object, matrixOf(object, outer));
    } else if (kind === OBJECTS.image) {
      const box = boxBetween(matrixOf(object, outer), 0, 0, 1, 1);
      addRule(box);
      found.pictured += ((box.right - box.left) * (box.bottom - box.top)) / (frame.width * frame.height);
    }
  }

  for (let n = 0, count = c.FPDFPage_CountObjects(page); n < count; n++) {
    visit(c.FPDFPage_GetObject(page, n), frame.matrix);
  }
  return found.rules.length + found.shades.length > MAX_RULES ? { ...found, rules: [], shades: [] } : found;
}

function around(boxes: Box[]): Box {
  return boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}
