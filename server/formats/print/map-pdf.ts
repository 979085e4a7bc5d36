import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { sansFontFile } from "../../lib/fonts.ts";
import { UsageError } from "../../model/errors.ts";
import { type Frame, framesOf, type PrintedMap } from "../../model/layer/printed-map.ts";
import { drawLegend } from "./legend.ts";
import { INK, type Pdf, SOFT_INK, writeWithin } from "./pen.ts";
import { drawScale } from "./scale-bar.ts";

const TYPE = { title: 18, subtitle: 9, credits: 7.5, table: 8 };
const TITLE_HEIGHT = 23;
const SCALE_HEIGHT = 36;
const CELL_PADDING = 3;
const NUMBER_WIDTH = 28;
/** In characters: a column's width follows its texts' usual length, within these. */
const COLUMN_WEIGHT = { least: 10, most: 45 };

/** A page with the map, and then the table on as many pages as it takes. `picture` is a JPEG. */
export async function mapPdf(printed: PrintedMap, picture: Buffer): Promise<Buffer> {
  const { page, head, map, legend, foot } = framesOf(printed);
  const pdf = new PDFDocument({ size: [page.width, page.height], margin: 0, info: { Title: printed.title } });
  pdf.registerFont("plain", sansFontFile()).registerFont("bold", sansFontFile("-Bold"));
  writeWithin(
    pdf.font("bold").fillColor(INK),
    printed.title,
    { ...head, height: TITLE_HEIGHT },
    TYPE.title,
    "the title",
  );
  writeWithin(
    pdf.font("plain").fillColor(SOFT_INK),
    printed.subtitle,
    below(head, TITLE_HEIGHT),
    TYPE.subtitle,
    "the filters",
  );
  pdf.image(picture, map.x, map.y, { width: map.width, height: map.height });
  pdf.rect(map.x, map.y, map.width, map.height).lineWidth(0.6).stroke(INK);
  drawLegend(pdf, printed.legend, legend);
  drawScale(pdf, printed, foot.x, foot.y + 7);
  writeWithin(
    pdf.font("plain").fillColor(SOFT_INK),
    printed.credits,
    below(foot, SCALE_HEIGHT),
    TYPE.credits,
    "the sources",
  );
  if (printed.table) drawTable(pdf, printed.table, { ...head, height: foot.y + foot.height - head.y });
  pdf.end();
  return buffer(pdf);
}

function below(frame: Frame, points: number): Frame {
  return { ...frame, y: frame.y + points, height: frame.height - points };
}

/** Its first column holds the numbers. The header is on every page. */
function drawTable(pdf: Pdf, { title, columns, rows }: NonNullable<PrintedMap["table"]>, frame: Frame): void {
  const weights = columns.slice(1).map((name, n) => {
    const usual = rows.reduce((sum, row) => sum + (row[n + 1]?.length ?? 0), 0) / (rows.length || 1);
    return Math.min(Math.max(usual, name.length, COLUMN_WEIGHT.least), COLUMN_WEIGHT.most);
  });
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const widths = [NUMBER_WIDTH, ...weights.map((weight) => ((frame.width - NUMBER_WIDTH) * weight) / total)];
  const inner = (n: number): { width: number } => ({ width: (widths[n] as number) - 2 * CELL_PADDING });
  const heightOf = (cells: string[], font: string): number =>
    Math.max(
      ...columns.map((_, n) =>
        pdf
          .font(font)
          .fontSize(TYPE.table)
          .heightOfString(cells[n] || " ", inner(n)),
      ),
    ) +
    2 * CELL_PADDING;
  let [y, number] = [0, 1];

  function drawRow(cells: string[], font: string): void {
    const height = heightOf(cells, font);
    let x = frame.x;
    for (const [n, width] of widths.entries()) {
      pdf.text(cells[n] ?? "", x + CELL_PADDING, y + CELL_PADDING, inner(n));
      x += width;
    }
    y += height;
    pdf.moveTo(frame.x, y).lineTo(x, y).lineWidth(0.3).stroke(SOFT_INK);
  }

  function newPage(): void {
    pdf.addPage().font("plain").fontSize(TYPE.credits).fillColor(SOFT_INK);
    pdf.text(`Page ${++number}`, frame.x, frame.y + frame.height + 6, { width: frame.width, align: "right" });
    writeWithin(
      pdf.font("bold").fillColor(INK),
      title,
      { ...frame, height: TITLE_HEIGHT },
      TYPE.subtitle + 2,
      "the table's title",
    );
    y = frame.y + TITLE_HEIGHT;
    drawRow(columns, "bold");
  }

  newPage();
  for (const row of rows) {
    const fits = (): boolean => y + heightOf(row, "plain") <= frame.y + frame.height;
    if (!fits()) newPage();
    if (!fits())
      throw new UsageError(`Number ${row[0]} has more text than a page holds. Leave its longest column out.`);
    drawRow(row, "plain");
  }
}
