import type { Box, Word } from "../reading.ts";
import { boxBetween, type Frame, rounded } from "./frame.ts";
import { type Pdf, textFrom } from "./pdfium.ts";

const ANNOTATIONS = { typed: 3, field: 20 };
const FIELDS = { checkbox: 2, radio: 3, menu: 4, list: 5, text: 6 };
/** The flags "hidden" and "no view". */
const UNSEEN = 2 | 32;
const PASSWORD_FIELD = 1 << 13;
/** A field does not say where each of its letters is, so these are typical: points, and ems. */
const TYPE_SIZE = 10;
const LETTER_WIDTH = 0.5;
const LEADING = 1.15;

/** What was typed into a form's fields, or onto the page, as words in the places where it shows. */
export function readFormFields(pdf: Pdf, page: number, frame: Frame): Word[] {
  const { c, out } = pdf;
  return Array.from({ length: c.FPDFPage_GetAnnotCount(page) }, (_, n) => {
    const annotation = c.FPDFPage_GetAnnot(page, n);
    const value = c.FPDFAnnot_GetFlags(annotation) & UNSEEN ? "" : shownIn(pdf, annotation);
    c.FPDFAnnot_GetRect(annotation, out);
    const [left = 0, top = 0, right = 0, bottom = 0] = new Float32Array(c.memory.buffer, out, 4);
    c.FPDFPage_CloseAnnot(annotation);
    return wordsIn(boxBetween(frame.matrix, left, top, right, bottom), value.trim());
  }).flat();
}

function shownIn({ c, form, out }: Pdf, annotation: number): string {
  const kind = c.FPDFAnnot_GetSubtype(annotation);
  if (kind === ANNOTATIONS.typed) {
    Buffer.from(c.memory.buffer).write("Contents\0", out, "latin1");
    return textFrom(c, (...place) => c.FPDFAnnot_GetStringValue(annotation, out, ...place));
  }
  if (kind !== ANNOTATIONS.field || !form) return "";
  const field = c.FPDFAnnot_GetFormFieldType(form, annotation);
  if (field === FIELDS.checkbox || field === FIELDS.radio) return c.FPDFAnnot_IsChecked(form, annotation) ? "☒" : "☐";
  if (field < FIELDS.menu || field > FIELDS.text || c.FPDFAnnot_GetFormFieldFlags(form, annotation) & PASSWORD_FIELD)
    return "";
  return textFrom(c, (...place) => c.FPDFAnnot_GetFormFieldValue(form, annotation, ...place));
}

function wordsIn(box: Box, value: string): Word[] {
  if (!value) return [];
  const lines = value.split(/\s*[\r\n]\s*/);
  const height = box.bottom - box.top;
  const size = Math.min(TYPE_SIZE, height / lines.length);
  const isOneLine = lines.length === 1 && height < 3 * size;
  return lines.flatMap((line, n) => {
    const top = rounded(
      isOneLine ? box.top + (height - size) / 2 : box.top + n * Math.min(size * LEADING, height / lines.length),
    );
    const letter = Math.min(size * LETTER_WIDTH, (box.right - box.left) / line.length);
    return [...line.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
      text,
      left: rounded(box.left + index * letter),
      top,
      right: rounded(box.left + (index + text.length) * letter),
      bottom: rounded(top + size),
      spaced: index > 0,
    }));
  });
}
