import type { CellObject, WorkBook } from "@e965/xlsx";
import { format, isDateFormat } from "numfmt";

/** A workbook's cell, as text. */
export interface ShownCell {
  text: string;
  /** A date's moment in ISO notation, whatever its format leaves out. */
  iso?: string;
  /** A number that its format may have rounded. */
  unrounded?: string;
}

/** The digits that a spreadsheet holds. Those after them are the noise of binary fractions. */
const DIGITS = 15;
const DAYS_FROM_1900_TO_1904 = 1462;
/** What a format shows as it stands, or uses as a setting. */
const LITERALS = /"[^"]*"|\\.|\[[^\]]*\]/g;

/** Excel's own date formats, which it shows as the computer's settings say, with the year in full. */
const BY_COMPUTER: Record<string, string> = { "m/d/yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm" };

/** Shows a workbook's cells as a spreadsheet does in this locale. */
export function cellShower(book: WorkBook, locale: string): (cell: CellObject) => ShownCell {
  const mark = new Intl.NumberFormat(locale).formatToParts(0.5).find(({ type }) => type === "decimal")?.value ?? ".";
  const options = { locale, nbsp: false, throws: false, invalid: "" };
  return ({ t: type, v: value, z, w }) => {
    if (type === "e") return { text: w ?? "#N/A" };
    if (typeof value === "boolean") return { text: value ? "TRUE" : "FALSE" };
    if (typeof value !== "number") return { text: String(value ?? "") };
    const whole = String(Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS)));
    const pattern = typeof z === "string" ? (BY_COMPUTER[z] ?? z) : "General";
    const isDay = /[dy]/i.test(pattern.replace(LITERALS, "")) && isDateFormat(pattern);
    const serial = isDay && book.Workbook?.WBProps?.date1904 ? value + DAYS_FROM_1900_TO_1904 : value;
    // OpenDocument stores the text that was shown.
    const saved = book.bookType === "ods" ? w : undefined;
    const shown = saved ?? (/^(General|@)$/i.test(pattern) ? "" : format(pattern, serial, options));
    // A number that is cut to fit its column's width is given whole.
    const text = /^#*$|\dE\+\d/.test(shown.trim()) ? whole.replace(".", mark) : shown.trim();
    if (isDay) return { text, iso: format(serial % 1 ? 'yyyy-mm-dd"T"hh:mm:ss' : "yyyy-mm-dd", serial) };
    return { text, unrounded: Number.isInteger(value) || text === whole ? undefined : whole };
  };
}
