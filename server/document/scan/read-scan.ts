import { maxBy } from "../../lib/collections.ts";
import { quantile } from "../layout/tally.ts";
import { rounded } from "../pdf/frame.ts";
import type { Box, Sheet } from "../reading.ts";
import { withoutBackground } from "./background.ts";
import type { Ocr } from "./ocr.ts";
import { pictureOf, type Raster, rasterOf, straighten } from "./picture.ts";
import { withoutRules } from "./rules.ts";
import { legibility, MIN_LEGIBILITY, type Seen, wordsOf } from "./scanned-words.ts";
import { findSlant } from "./slant.ts";

export const SCAN_PIXELS_PER_POINT = 300 / 72;

/** The side, in pixels, of the part of a sheet that is tried each way up. */
const PROBE = 1200;
/** A first reading that is less sure than this is wiped from no picture, and gives way to the second. */
const MIN_FIRST_CONFIDENCE = 30;
const MIN_SECOND_CONFIDENCE = 40;
/** In pixels. */
const WIPE_MARGIN = 3;
const MIN_INK = 60;
const STAIN = 150;
/** A speck is smaller than this share of the usual line, both ways. */
const SPECK = 0.3;

/** Straightens and cleans a picture of a sheet, and reads it. If that gives nonsense, it may be lying on its side. */
export async function readScan(drawn: Raster, sheet: Sheet, ocr: Ocr): Promise<Sheet> {
  const grey = await rasterOf(pictureOf(drawn).removeAlpha().toColourspace("b-w"));
  const asItLies = await readUpright(grey, sheet, ocr);
  if (legibility(asItLies.words) >= MIN_LEGIBILITY) return asItLies;
  const turns = await turnsToUpright(grey, ocr);
  if (!turns) return asItLies;
  const [width, height] = turns % 2 ? [sheet.height, sheet.width] : [sheet.width, sheet.height];
  return readUpright(await turned(grey, turns), { ...sheet, width, height, turns: (sheet.turns + turns) % 4 }, ocr);
}

async function readUpright(grey: Raster, sheet: Sheet, ocr: Ocr): Promise<Sheet> {
  const slantDegrees = findSlant(grey);
  const { clean: flat, shades } = await withoutBackground(await straighten(grey, slantDegrees));
  const { clean, rules } = withoutRules(flat);
  const points = (pixels: number): number => rounded((pixels * sheet.width) / grey.width);
  const inPoints = <T extends Box>(box: T): T => ({
    ...box,
    left: points(box.left),
    top: points(box.top),
    right: points(box.right),
    bottom: points(box.bottom),
  });
  const words = wordsOf(await readTwice(clean, ocr));
  return {
    ...sheet,
    scan: { slantDegrees },
    words: words.map(inPoints),
    rules: rules.map(inPoints),
    shades: shades.map(inPoints),
  };
}

/** Looking for columns copes with cells that are not level, but passes over lone figures. The second look finds those. */
async function readTwice(clean: Raster, ocr: Ocr): Promise<Seen[]> {
  if (!hasInk(clean)) return [];
  const first = await ocr(clean, "columns");
  const sure = first.filter(({ confidence }) => confidence >= MIN_FIRST_CONFIDENCE);
  // With little left to read, Tesseract would make words of the faintest stain.
  const rest = { ...clean, data: clean.data.map((value) => (value > STAIN ? 255 : value)) };
  for (const { left, top, right, bottom } of sure) {
    for (let y = Math.max(top - WIPE_MARGIN, 0); y < Math.min(bottom + WIPE_MARGIN, clean.height); y++) {
      rest.data.fill(
        255,
        y * clean.width + Math.max(left - WIPE_MARGIN, 0),
        y * clean.width + Math.min(right + WIPE_MARGIN, clean.width),
      );
    }
  }
  const least =
    (quantile(
      sure.map(({ height }) => height),
      0.5,
    ) ?? 0) * SPECK;
  const isWord = (word: Seen): boolean =>
    word.confidence >= MIN_SECOND_CONFIDENCE &&
    Math.max(word.right - word.left, word.bottom - word.top) >= least &&
    !sure.some((other) => overlap(word, other));
  const second = (hasInk(rest) ? await ocr(rest, "lines") : []).filter(isWord);
  return [...first.filter((word) => sure.includes(word) || !second.some((other) => overlap(word, other))), ...second];
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function hasInk({ data }: Raster): boolean {
  let ink = 0;
  for (let at = 0; at < data.length && ink < MIN_INK; at++) if ((data[at] as number) < 128) ink++;
  return ink >= MIN_INK;
}

async function turnsToUpright(grey: Raster, ocr: Ocr): Promise<number> {
  const [width, height] = [Math.min(PROBE, grey.width), Math.min(PROBE, grey.height)];
  const [left, top] = busiestCorner(grey, width, height);
  const part = await rasterOf(pictureOf(grey).extract({ left, top, width, height }));
  const scores: number[] = [];
  for (const turns of [0, 1, 2, 3]) {
    const picture = await turned(part, turns);
    const words = await ocr(await straighten(picture, findSlant(picture)), "lines");
    scores.push(
      words.reduce(
        (sum, { text, confidence }) => sum + (confidence >= MIN_LEGIBILITY && text.length > 2 ? text.length : 0),
        0,
      ),
    );
  }
  return maxBy([0, 1, 2, 3], (turns) => scores[turns] as number) as number;
}

/** Of nine parts of a picture, the top left corner of the one with most ink. */
function busiestCorner({ data, width, height }: Raster, across: number, down: number): [number, number] {
  const shares = [0, 0.5, 1];
  const corners = shares.flatMap((x) =>
    shares.map((y): [number, number] => [Math.floor((width - across) * x), Math.floor((height - down) * y)]),
  );
  return maxBy(corners, ([left, top]) => {
    let ink = 0;
    for (let y = top; y < top + down; y += 4)
      for (let x = left; x < left + across; x += 4) if ((data[y * width + x] as number) < 128) ink++;
    return ink;
  }) as [number, number];
}

function turned(raster: Raster, turns: number): Promise<Raster> {
  return rasterOf(pictureOf(raster).rotate(90 * turns));
}
