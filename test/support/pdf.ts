import PDFDocument from "pdfkit";
import sharp from "sharp";
import { readDocument } from "../../server/document/read-document.ts";
import { renderSheet } from "../../server/document/render-sheet.ts";

/** A PDF of whatever `draw` does to a PDFKit document. `options` are PDFKit's, such as `userPassword`. */
export async function pdfOf(draw, options = {}) {
  const pdf = new PDFDocument({ size: "LETTER", margin: 54, info: { CreationDate: new Date(0) }, ...options });
  draw(pdf.fontSize(11));
  pdf.end();
  return Buffer.concat(await pdf.toArray());
}

/** Paragraphs, which wrap and run over pages. "" is a blank line, and "# " starts a bold one. */
export function textPdf(paragraphs, options = {}) {
  return pdfOf((pdf) => {
    for (const text of paragraphs) {
      if (!text) pdf.moveDown();
      else pdf.font(text.startsWith("# ") ? "Helvetica-Bold" : "Helvetica").text(text.replace(/^# /, ""));
    }
  }, options);
}

/** A ruled table, whose first row is its header. */
export function tablePdf([header, ...rows], options = {}) {
  const bold = header.map((text) => ({ text, font: { src: "Helvetica-Bold" } }));
  return pdfOf((pdf) => pdf.table({ data: [bold, ...rows] }), options);
}

/** The same pages as grey pictures, turned clockwise. `spoil` may blur or stain each, given as a sharp image. */
export async function scanOf(bytes, { degrees = 0.7, dpi = 200, spoil = (picture) => picture } = {}) {
  const { sheets } = await readDocument("original.pdf", bytes);
  const pictures = [];
  for (const n of sheets.keys()) {
    const png = await renderSheet(bytes, { url: "original.pdf", sheets }, n + 1, dpi / 72);
    const turned = await spoil(sharp(png)).png().toBuffer();
    const picture = sharp(turned).rotate(degrees, { background: "white" }).greyscale().jpeg({ quality: 70 });
    pictures.push(await picture.toBuffer({ resolveWithObject: true }));
  }
  return pdfOf(
    (pdf) => {
      for (const { data, info } of pictures) {
        const size = [(info.width * 72) / dpi, (info.height * 72) / dpi];
        pdf.addPage({ size }).image(data, 0, 0, { width: size[0] });
      }
    },
    { autoFirstPage: false },
  );
}
