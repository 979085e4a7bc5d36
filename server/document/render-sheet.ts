import { NotFoundError } from "../model/errors.ts";
import { drawSheet } from "./pdf/draw.ts";
import { withPdf } from "./pdf/pdfium.ts";
import type { Sheet } from "./reading.ts";
import { pictureOf, straighten } from "./scan/picture.ts";

/** A PNG of a PDF's page, numbered from 1. It is upright and straight, so that the words' boxes fit it. */
export async function renderSheet(
  bytes: Buffer,
  { url, sheets }: { url: string; sheets: Sheet[] },
  number: number,
  pixelsPerPoint = 2,
): Promise<Buffer> {
  const sheet = sheets[number - 1];
  if (!sheet) throw new NotFoundError(`${url} has no page ${number}.`);
  const drawn = await withPdf(url, bytes, (pdf) => drawSheet(pdf, number - 1, { ...sheet, pixelsPerPoint }));
  return pictureOf(await straighten(drawn, sheet.scan?.slantDegrees ?? 0))
    .png()
    .toBuffer();
}
