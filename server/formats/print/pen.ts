import type PDFDocument from "pdfkit";
import { UsageError } from "../../model/errors.ts";
import type { Frame } from "../../model/layer/printed-map.ts";

export type Pdf = InstanceType<typeof PDFDocument>;

export const INK = "#16202a";
export const SOFT_INK = "#4a5560";
export const SMALLEST_TYPE = 5.5;

/** Writes a text as large as will fit, up to `size`. Nothing is cut off: what cannot fit is refused. */
export function writeWithin(pdf: Pdf, text: string, { x, y, width, height }: Frame, size: number, what: string): void {
  let fitting = size;
  while (pdf.fontSize(fitting).heightOfString(text, { width }) > height) {
    fitting -= 0.5;
    if (fitting < SMALLEST_TYPE) throw tooLong(what);
  }
  pdf.text(text, x, y, { width });
}

export function tooLong(what: string): UsageError {
  return new UsageError(
    `There is no room on the page for ${what}. Switch off some layers or filters, and print again.`,
  );
}
