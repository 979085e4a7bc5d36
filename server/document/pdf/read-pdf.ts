import { maxBy } from "../../lib/collections.ts";
import { damaged, tooLarge } from "../errors.ts";
import { DOCUMENT_TIME_LIMIT_MS, MAX_SCANNED_SHEETS, MAX_SHEET_CHARACTERS, MAX_SHEETS, MAX_WORDS } from "../limits.ts";
import type { Reading, Sheet } from "../reading.ts";
import { type LeftOut, remarksOnLeftOut, remarksOnScans } from "../remarks.ts";
import { withoutCovered } from "./covered.ts";
import { drawSheet } from "./draw.ts";
import { type Drawings, readDrawings } from "./drawings.ts";
import { readFormFields } from "./form-fields.ts";
import { frameOf, rounded } from "./frame.ts";
import { type Pdf, withPdf, withSheet } from "./pdfium.ts";
import { hasScrambledPage, isCutShort } from "./soundness.ts";
import { readWords, type SheetText } from "./words.ts";

interface SheetRead {
  sheet: Sheet;
  leftOut?: LeftOut;
}

/** A scanner or a court may stamp this many characters on a picture of a page. */
const MAX_STAMP_CHARACTERS = 200;
const MIN_SCAN_COVER = 0.4;
/** On a sheet with no text at all, a smaller picture is read too, and so are letters drawn as outlines. */
const MIN_BARE_COVER = 0.05;
const MIN_OUTLINED_LETTERS = 50;

export async function readPdf(
  name: string,
  bytes: Buffer,
  languages: string[],
  onScan?: (done: number, total: number) => void,
): Promise<Reading> {
  if (isCutShort(bytes)) throw damaged(name, "is cut short: its end is missing");
  const deadline = Date.now() + DOCUMENT_TIME_LIMIT_MS;
  function checkTime(): void {
    if (Date.now() < deadline) return;
    throw tooLarge(name, `takes more than the limit of ${DOCUMENT_TIME_LIMIT_MS / 60_000} minutes to read`);
  }
  return withPdf(name, bytes, async (pdf) => {
    if (!pdf.c.EPDF_IsEncrypted(pdf.document) && hasScrambledPage(bytes)) throw damaged(name);
    const read = readSheets(pdf, checkTime);
    const sheets = read.map(({ sheet }) => sheet);
    const remarks = remarksOnLeftOut(read.map(({ leftOut }) => leftOut));
    const scans = [...sheets.entries()].filter(([, { scan }]) => scan);
    if (scans.length > MAX_SCANNED_SHEETS) {
      throw tooLarge(name, `has ${scans.length} scanned pages, and the limit is ${MAX_SCANNED_SHEETS}`);
    }
    if (!scans.length) return { format: "pdf", sheets, remarks };
    const { withOcr } = await import("../scan/ocr.ts");
    const { readScan, SCAN_PIXELS_PER_POINT } = await import("../scan/read-scan.ts");
    await withOcr(languages, async (ocr) => {
      for (const [done, [index, sheet]] of scans.entries()) {
        checkTime();
        onScan?.(done, scans.length);
        const drawn = drawSheet(pdf, index, { ...sheet, pixelsPerPoint: SCAN_PIXELS_PER_POINT });
        sheets[index] = await readScan(drawn, sheet, ocr);
      }
    });
    return { format: "pdf", sheets, remarks: [...remarks, ...remarksOnScans(sheets)] };
  });
}

function readSheets(pdf: Pdf, checkTime: () => void): SheetRead[] {
  const count = pdf.c.FPDF_GetPageCount(pdf.document);
  if (count < 1) throw damaged(pdf.name, "has no pages");
  if (count > MAX_SHEETS) throw tooLarge(pdf.name, `has ${count} pages, and the limit is ${MAX_SHEETS}`);
  let words = 0;
  return Array.from({ length: count }, (_, index) => {
    checkTime();
    const read = withSheet(pdf, index, (page) => readSheet(pdf, page));
    words += read.sheet.words.length;
    if (words > MAX_WORDS)
      throw tooLarge(pdf.name, `has more than the limit of ${MAX_WORDS.toLocaleString("en")} words`);
    return read;
  });
}

/** A sheet that needs OCR comes with `scan` set and nothing on it. */
function readSheet(pdf: Pdf, page: number): SheetRead {
  const { c } = pdf;
  const textPage = c.FPDFText_LoadPage(page);
  try {
    if (c.FPDFText_CountChars(textPage) > MAX_SHEET_CHARACTERS) {
      throw tooLarge(
        pdf.name,
        `has a page with more than the limit of ${MAX_SHEET_CHARACTERS.toLocaleString("en")} characters`,
      );
    }
    const asShown = readWords(pdf, textPage, frameOf(pdf, page, 0));
    const turns = maxBy([0, 1, 2, 3], (each) => asShown.byTurns[each] as number) as number;
    const frame = frameOf(pdf, page, turns);
    const text = turns ? readWords(pdf, textPage, frame) : asShown;
    const drawings = readDrawings(pdf, page, frame);
    const size = { width: rounded(frame.width), height: rounded(frame.height), turns };
    if (needsOcr(text, drawings))
      return { sheet: { ...size, scan: { slantDegrees: 0 }, words: [], rules: [], shades: [] } };
    const { rules, shades } = drawings;
    const shown = withoutCovered(pdf, textPage, text, shades);
    const words = [...shown, ...readFormFields(pdf, page, frame)];
    const leftOut = {
      covered: text.words.length - shown.length,
      sideways: text.sideways.map((word) => word.text),
      hasPicture: drawings.pictured >= MIN_SCAN_COVER,
    };
    return { sheet: { ...size, words, rules, shades }, leftOut };
  } finally {
    c.FPDFText_ClosePage(textPage);
  }
}

/** A scanner's own hidden text is read again, since it does not say which of its digits are guesses. */
function needsOcr({ byTurns, unsound }: SheetText, { pictured, curved }: Drawings): boolean {
  const characters = byTurns.reduce((sum, count) => sum + count);
  if (unsound > characters / 2) return true;
  if (characters > MAX_STAMP_CHARACTERS) return false;
  return pictured >= (characters ? MIN_SCAN_COVER : MIN_BARE_COVER) || curved >= MIN_OUTLINED_LETTERS + characters;
}
