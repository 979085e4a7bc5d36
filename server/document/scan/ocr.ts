import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import Tesseract from "tesseract.js";
import { UsageError } from "../../model/errors.ts";
import { pictureOf, type Raster } from "./picture.ts";

/** Reads a grey picture into lines of words, with boxes in pixels. */
export type Ocr = (raster: Raster) => Promise<Tesseract.Line[]>;

export async function withOcr<T>(languages: string[], work: (ocr: Ocr) => Promise<T>): Promise<T> {
  const worker = await start(languages);
  try {
    await worker.setParameters({ tessedit_pageseg_mode: Tesseract.PSM.SINGLE_BLOCK, user_defined_dpi: "300" });
    return await work(async (raster) => {
      const png = await pictureOf(raster).png({ compressionLevel: 1 }).toBuffer();
      const { data } = await worker.recognize(png, {}, { blocks: true, text: false });
      return (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines));
    });
  } finally {
    await worker.terminate();
  }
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
