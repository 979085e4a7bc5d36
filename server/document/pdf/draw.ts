import { tooLarge } from "../errors.ts";
import type { Raster } from "../scan/picture.ts";
import { type Pdf, withSheet } from "./pdfium.ts";

export interface DrawOptions {
  width: number;
  height: number;
  turns: number;
  pixelsPerPoint: number;
}

/** A larger sheet is drawn at a smaller scale. */
const MAX_PIXELS = 25_000_000;
const WITH_ANNOTATIONS = 0x01;
const AS_RGB = 0x10;

export function drawSheet(pdf: Pdf, index: number, options: DrawOptions): Raster {
  const { c, form } = pdf;
  const scale = Math.min(options.pixelsPerPoint, Math.sqrt(MAX_PIXELS / (options.width * options.height)));
  const pixels = (points: number): number => Math.max(Math.round(points * scale), 1);
  const [width, height] = [pixels(options.width), pixels(options.height)];
  return withSheet(pdf, index, (page) => {
    const bitmap = c.FPDFBitmap_Create(width, height, 1);
    if (!bitmap) throw tooLarge(pdf.name, `has a page, number ${index + 1}, that is too large to draw`);
    c.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
    const place = [bitmap, page, 0, 0, width, height, options.turns, WITH_ANNOTATIONS | AS_RGB];
    c.FPDF_RenderPageBitmap(...place);
    if (form) c.FPDF_FFLDraw(form, ...place);
    const data = new Uint8Array(c.memory.buffer, c.FPDFBitmap_GetBuffer(bitmap), width * height * 4).slice();
    c.FPDFBitmap_Destroy(bitmap);
    return { data, width, height, channels: 4 };
  });
}
