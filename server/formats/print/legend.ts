import type { Frame, PrintedMap } from "../../model/layer/printed-map.ts";
import { INK, type Pdf, SMALLEST_TYPE, SOFT_INK, tooLong } from "./pen.ts";

type Line = PrintedMap["legend"][number];

const LARGEST_TYPE = 9;
const MIN_COLUMN_WIDTH = 150;
const COLUMN_GAP = 10;
/** In ems. */
const SWATCH = 1.6;
const RAMP = 5;

/** In as many columns as the frame has room for, and the largest type at which all of it fits. */
export function drawLegend(pdf: Pdf, lines: Line[], frame: Frame): void {
  const columns = Math.max(1, Math.floor(frame.width / MIN_COLUMN_WIDTH));
  const width = (frame.width - COLUMN_GAP * (columns - 1)) / columns;
  for (let size = LARGEST_TYPE; size >= SMALLEST_TYPE; size -= 0.5) {
    const heights = lines.map(
      (line) => setType(pdf, line, size).heightOfString(line.label, { width: width - indentOf(line, size) }) + size / 3,
    );
    let [column, down] = [0, 0];
    const places = lines.map((line, n) => {
      // A heading stays with the line under it.
      const needed = (heights[n] as number) + (line.isHeading ? (heights[n + 1] ?? 0) + size : 0);
      if (down + needed > frame.height) [column, down] = [column + 1, 0];
      else if (line.isHeading && down) down += size * 0.7;
      const place = { x: frame.x + column * (width + COLUMN_GAP), y: frame.y + down };
      down += heights[n] as number;
      return place;
    });
    if (column >= columns) continue;
    for (const [n, { x, y }] of places.entries()) drawLine(pdf, lines[n] as Line, { x, y, width, height: 0 }, size);
    return;
  }
  throw tooLong("the legend");
}

function setType(pdf: Pdf, { isHeading }: Line, size: number): Pdf {
  return pdf.font(isHeading ? "bold" : "plain").fontSize(size);
}

function indentOf({ colours }: Line, size: number): number {
  return colours.length && size * (colours.length > 1 ? RAMP + 0.6 : SWATCH);
}

function drawLine(pdf: Pdf, line: Line, { x, y, width }: Frame, size: number): void {
  const { label, colours, isHeading, opacity } = line;
  pdf.opacity(opacity);
  const step = (size * RAMP) / colours.length;
  for (const [n, colour] of colours.entries()) {
    if (colours.length > 1) pdf.rect(x + n * step, y + size * 0.15, step, size * 0.9).fill(colour);
    else
      pdf
        .circle(x + size / 2, y + size * 0.6, size * 0.45)
        .lineWidth(0.7)
        .fillAndStroke(colour, INK);
  }
  const indent = indentOf(line, size);
  pdf.opacity(1);
  setType(pdf, line, size)
    .fillColor(isHeading || colours.length ? INK : SOFT_INK)
    .text(label, x + indent, y, { width: width - indent });
}
