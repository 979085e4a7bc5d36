import { rounded } from "../pdf/frame.ts";
import { ASCENT, type Sheet, type Word } from "../reading.ts";
import type { Ocr } from "./ocr.ts";
import { pictureOf, type Raster, rasterOf, straighten } from "./picture.ts";
import { findSlant } from "./slant.ts";

export const SCAN_PIXELS_PER_POINT = 300 / 72;

export async function readScan(drawn: Raster, sheet: Sheet, ocr: Ocr): Promise<Sheet> {
  const grey = await rasterOf(pictureOf(drawn).removeAlpha().toColourspace("b-w"));
  const { degrees } = findSlant(grey);
  const points = (pixels: number): number => rounded((pixels * sheet.width) / grey.width);
  const words = (await ocr(await straighten(grey, degrees))).flatMap(({ words, baseline, rowAttributes }) =>
    words.map(({ text, bbox, confidence }): Word => {
      const top = baseline.y0 - rowAttributes.rowHeight * ASCENT;
      const box = {
        left: points(bbox.x0),
        top: points(top),
        right: points(bbox.x1),
        bottom: points(top + rowAttributes.rowHeight),
      };
      return { text: text.replace(/\s/g, ""), ...box, confidence };
    }),
  );
  return { ...sheet, scan: { slantDegrees: degrees }, words: words.filter(({ text }) => text) };
}
