import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import Tesseract from "tesseract.js";
import { UsageError } from "../../model/errors.ts";
import { pictureOf, type Raster } from "./picture.ts";
import type { Seen } from "./scanned-words.ts";

/** Reads a grey picture, either finding its columns first or line by line. */
export type Ocr = (raster: Raster, by: keyof typeof MODES) => Promise<Seen[]>;

const MODES = { columns: Tesseract.PSM.AUTO, lines: Tesseract.PSM.SINGLE_BLOCK };

export async function withOcr<T>(languages: string[], work: (ocr: Ocr) => Promise<T>): Promise<T> {
  const worker = await start(languages);
  try {
    return await work(async (raster, by) => {
      await worker.setParameters({
        tessedit_pageseg_mode: MODES[by],
        user_defined_dpi: "300",
        debug_file: "/dev/null",
      });
      const png = await pictureOf(raster).png({ compressionLevel: 1 }).toBuffer();
      const { data } = await worker.recognize(png, {}, { blocks: true, text: false });
      return (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines.flatMap(wordsIn)));
    });
  } finally {
    await worker.terminate();
  }
}

function wordsIn({ words, baseline: { x0, y0, x1, y1 }, rowAttributes }: Tesseract.Line): Seen[] {
  return words.flatMap(({ text, confidence, bbox }) => {
    const box = { left: bbox.x0, top: bbox.y0, right: bbox.x1, bottom: bbox.y1 };
    const baseline = y0 + ((y1 - y0) * (bbox.x0 - x0)) / (x1 - x0 || 1);
    // Tesseract also reads lines that run down the sheet, which would pass for legible text.
    const isLevel =
      Math.abs(y1 - y0) < x1 - x0 && (text.length < 3 || (box.right - box.left) * 1.3 > box.bottom - box.top);
    return text.trim()
      ? {
          ...box,
          text: text.replace(/\s/g, ""),
          confidence: isLevel ? confidence : 0,
          baseline: isLevel ? baseline : box.bottom,
          height: rowAttributes.rowHeight,
        }
      : [];
  });
}

/** Tesseract wants all its languages in one folder, and would download them if it were given none. */
async function start(languages: string[]): Promise<Tesseract.Worker> {
  const files = languages.map(fileOf);
  const langPath = mkdtempSync(join(tmpdir(), "geoglean-"));
  try {
    for (const file of files) copyFileSync(file, join(langPath, basename(file)));
    // Without a handler, a failure is thrown where nothing can catch it, as well as rejecting its call.
    const options = { langPath, cacheMethod: "none", errorHandler: (): void => {} };
    return await Tesseract.createWorker(languages, Tesseract.OEM.LSTM_ONLY, options);
  } finally {
    rmSync(langPath, { recursive: true, force: true });
  }
}

function fileOf(language: string): string {
  const name = `@tesseract.js-data/${language}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/4.0.0_best_int/${language}.traineddata.gz`);
  } catch {
    throw new UsageError(
      `Scans cannot be read in the language "${language}", which is not installed. ` +
        `Install ${name} with npm, beside geoglean, or correct GEOGLEAN_OCR_LANGUAGES.`,
    );
  }
}
