import { buffer } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";
import PDFDocument from "pdfkit";
import { sansFontFile } from "../../lib/fonts.ts";
import {
  type Addressee,
  addresseesOf,
  type DatedAbutters,
  type LabelSheet,
  statementOf,
  subjectNameOf,
} from "../../model/town/abutter-notice.ts";

type Pdf = InstanceType<typeof PDFDocument>;

/** In points. `pitch` is from one column's left edge to the next's. Rows have no gap. */
interface Stock {
  paper: string;
  columns: number;
  rows: number;
  left: number;
  top: number;
  width: number;
  height: number;
  pitch: number;
}

const INCH = 72;
const MM = INCH / 25.4;
const STOCKS: Record<LabelSheet, Stock> = {
  5160: {
    paper: "LETTER",
    columns: 3,
    rows: 10,
    left: 0.1875 * INCH,
    top: 0.5 * INCH,
    width: 2.625 * INCH,
    height: INCH,
    pitch: 2.75 * INCH,
  },
  L7160: {
    paper: "A4",
    columns: 3,
    rows: 7,
    left: 7.25 * MM,
    top: 15.15 * MM,
    width: 63.5 * MM,
    height: 38.1 * MM,
    pitch: 66 * MM,
  },
};
/** A printer feeds a sheet a little askew. */
const INSET = { across: 9, down: 5 };
/** A label's text takes the largest at which no line wraps, down to the third, and otherwise the largest that fits. */
const SIZES = [10, 9, 8, 7, 6];
const UNWRAPPED_SIZES = 3;
const CAPTION = { size: 6, top: 20 };
const STATEMENT = { margin: 54, titleSize: 14, size: 10 };
/** What the font lacks, or would set in the wrong direction. */
const UNPRINTABLE = /[^\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{Script=Common}\p{M}]/u;

/**
 * Sheets of mailing labels, one for each owner and address, and then a page that says what they were made from. An
 * address that no label can hold whole is left to that page, and counted in `unprinted`.
 */
export async function labelsPdf(list: DatedAbutters, sheet: LabelSheet): Promise<{ bytes: Buffer; unprinted: number }> {
  const stock = STOCKS[sheet];
  const title = `Abutters within ${list.within} of ${subjectNameOf(list)}`;
  const pdf = new PDFDocument({
    autoFirstPage: false,
    font: sansFontFile(""),
    info: { Title: title, Creator: "geoglean" },
  });
  const bytes = buffer(pdf);
  const perSheet = stock.columns * stock.rows;
  const unprinted: Addressee[] = [];
  let printed = 0;
  for (const addressee of addresseesOf(list)) {
    const lines = [addressee.name, ...addressee.mailingAddress].map((line) =>
      line.normalize("NFC").replace(/[\s\p{C}]+/gu, " "),
    );
    const size = UNPRINTABLE.test(lines.join()) ? undefined : sizeFor(pdf, lines, stock);
    if (!size) {
      unprinted.push(addressee);
      continue;
    }
    if (printed % perSheet === 0)
      await startSheet(pdf, stock, `Sheet ${printed / perSheet + 1} · ${list.date} · ${title}`);
    drawLabel(pdf.fontSize(size), lines.join("\n"), stock, printed++ % perSheet);
  }
  drawStatement(pdf, stock, [
    ...statementOf(list),
    ["Labels", howToPrint(printed, Math.ceil(printed / perSheet), sheet)],
    ...unprinted.map(({ parcels }): [string, string] => [
      "To address by hand, from the Excel list",
      `An owner of ${parcels.join(", ")}, whose name or address a label cannot hold`,
    ]),
  ]);
  pdf.end();
  return { bytes: await bytes, unprinted: unprinted.length };
}

function sizeFor(pdf: Pdf, lines: string[], stock: Stock): number | undefined {
  const width = stock.width - 2 * INSET.across;
  const fits = (size: number): boolean =>
    pdf.fontSize(size).heightOfString(lines.join("\n"), { width }) <= stock.height - 2 * INSET.down;
  const isUnwrapped = (size: number): boolean => lines.every((line) => pdf.fontSize(size).widthOfString(line) < width);
  return SIZES.slice(0, UNWRAPPED_SIZES).find((size) => isUnwrapped(size) && fits(size)) ?? SIZES.slice(1).find(fits);
}

/** The caption is in the margin, which is no label. */
async function startSheet(pdf: Pdf, { paper, left, columns, pitch }: Stock, caption: string): Promise<void> {
  // A long list must not hold up other requests.
  await nextTurn();
  const room = { width: columns * pitch - 2 * INSET.across, height: CAPTION.size, ellipsis: true };
  pdf
    .addPage({ size: paper, margin: 0 })
    .fontSize(CAPTION.size)
    .text(caption, left + INSET.across, CAPTION.top, room);
}

function drawLabel(pdf: Pdf, text: string, stock: Stock, at: number): void {
  const width = stock.width - 2 * INSET.across;
  const left = stock.left + (at % stock.columns) * stock.pitch + INSET.across;
  const middle = stock.top + (Math.floor(at / stock.columns) + 0.5) * stock.height;
  pdf.text(text, left, middle - pdf.heightOfString(text, { width }) / 2, { width });
}

function drawStatement(pdf: Pdf, { paper }: Stock, statement: [string, string][]): void {
  const [plain, bold] = [sansFontFile(""), sansFontFile("-Bold")];
  pdf.addPage({ size: paper, margin: STATEMENT.margin });
  pdf.font(bold).fontSize(STATEMENT.titleSize).text("List of abutters").fontSize(STATEMENT.size);
  for (const [heading, text] of statement)
    pdf.moveDown(0.6).font(bold).text(`${heading}: `, { continued: true }).font(plain).text(text);
}

function howToPrint(labels: number, sheets: number, sheet: LabelSheet): string {
  if (!labels) return "None.";
  return `${labels}. Print ${sheets === 1 ? "page 1" : `pages 1 to ${sheets}`} on Avery ${sheet}, at actual size, and not fitted to the page.`;
}
