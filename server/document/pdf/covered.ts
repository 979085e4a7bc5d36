import type { Shade, Word } from "../reading.ts";
import type { Pdf } from "./pdfium.ts";
import type { SheetText } from "./words.ts";

/** No channel of a black box, or of the text that is lost in it, is above this. */
const BLACK = 60;

/** Without the words that are black on black. Their publisher meant to blot them out, though they are still in the file. */
export function withoutCovered(
  { c, out }: Pdf,
  textPage: number,
  { words, starts }: SheetText,
  shades: Shade[],
): Word[] {
  const isBlack = ({ colour }: Shade): boolean => [16, 8, 0].every((shift) => ((colour >> shift) & 0xff) <= BLACK);
  if (!shades.some(isBlack)) return words;
  return words.filter(({ left, top, right, bottom }, n) => {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const behind = shades.findLast(
      (shade) => shade.left <= x && shade.right >= x && shade.top <= y && shade.bottom >= y,
    );
    if (!behind || !isBlack(behind)) return true;
    c.FPDFText_GetFillColor(textPage, starts[n] as number, out, out + 4, out + 8, out + 12);
    return Math.max(...new Uint32Array(c.memory.buffer, out, 3)) > BLACK;
  });
}
