import { readFile } from "node:fs/promises";
import { inPool, READING_FILES } from "../../ingest/threads.ts";
import { UsageError } from "../../model/errors.ts";
import { framesOf, PRINT_DPI, type PrintedMap } from "../../model/layer/printed-map.ts";
import type { Sql } from "../../store/db/database.ts";

/** Twice what fills a page. */
const MAX_PIXELS = 18_000_000;

/** The browser has drawn the map, and `picturePath` holds it. This sets the page around it. */
export const printMap = inPool(import.meta.url, print, READING_FILES);

async function print(_: Sql, printed: PrintedMap, picturePath: string): Promise<Uint8Array> {
  if (printed.table && printed.format === "png")
    throw new UsageError("A PNG is one page. Choose PDF to have the table.");
  const { default: sharp } = await import("sharp");
  const { mapPdf } = await import("../../formats/print/map-pdf.ts");

  const picture = await sharp(await readFile(picturePath), { limitInputPixels: MAX_PIXELS })
    .flatten({ background: "white" })
    .jpeg({ quality: 93, chromaSubsampling: "4:4:4" })
    .toBuffer()
    .catch(() => {
      throw new UsageError("The map's picture is damaged or too large. Print it again.");
    });
  const pdf = await mapPdf(printed, picture);
  if (printed.format === "pdf") return pdf;
  const { renderSheet } = await import("../../document/render-sheet.ts");
  const sheet = { ...framesOf(printed).page, turns: 0, words: [], rules: [], shades: [] };
  const png = await renderSheet(pdf, { url: printed.title, sheets: [sheet] }, 1, PRINT_DPI / 72);
  return sharp(png).removeAlpha().withDensity(PRINT_DPI).png().toBuffer();
}
