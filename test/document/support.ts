import { strToU8, zipSync } from "fflate";
import { readAnyPage } from "../../server/document/read-document.ts";
import { pdfOf } from "../support/pdf.ts";

/** Texts at places, as `[x, y, text]`, one list for each page, drawn in the order given. "*" starts a bold one. */
export function placedPdf(pages, decorate = (_pdf) => {}) {
  return pdfOf(
    (pdf) => {
      for (const texts of pages) {
        decorate(pdf.addPage());
        for (const [x, y, text] of texts) {
          pdf.fillColor("black").font(text.startsWith("*") ? "Helvetica-Bold" : "Helvetica", 10);
          pdf.text(text.replace(/^\*/, ""), x, y, { lineBreak: false });
        }
      }
    },
    { autoFirstPage: false },
  );
}

/** Lines of cells at these places across, 12 points apart. An empty line is a gap. */
export function linesAt(xs, top, lines) {
  return lines.flatMap((cells, n) =>
    [cells].flat().flatMap((text, at) => (text ? [[xs[at], top + 12 * n, text]] : [])),
  );
}

/** A document's HTML, short enough to compare at a glance. */
export async function outlineOf(bytes) {
  const { source } = await readAnyPage("test.pdf", bytes);
  return source
    .replace(/<\/?(html|body|ul|hr)>|<\/(p|h2|td|th|tr|table|span)>|<span class="marker">/g, "")
    .replace(/<td>/g, "|");
}

/** A Word file of this WordprocessingML, in which list 1 is numbered. */
export function docxOf(body) {
  const w = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  const numbering =
    '<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>';
  return Buffer.from(
    zipSync({
      "word/document.xml": strToU8(`<w:document ${w}><w:body>${body}</w:body></w:document>`),
      "word/numbering.xml": strToU8(`<w:numbering ${w}>${numbering}</w:numbering>`),
    }),
  );
}

/** A Word paragraph. "#" starts a numbered one, and "*" a bold one. */
export function paragraph(text) {
  const numbered = text.startsWith("#")
    ? '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    : "";
  const runs = text
    .replace(/^[#*]/, "")
    .split("\t")
    .map((part) => `<w:t xml:space="preserve">${part}</w:t>`);
  return `<w:p>${numbered}<w:r>${text.startsWith("*") ? "<w:rPr><w:b/></w:rPr>" : ""}${runs.join("<w:tab/>")}</w:r></w:p>`;
}
