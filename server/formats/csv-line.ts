import { stringify } from "csv-stringify/sync";
import { printable } from "../lib/printable.ts";

/** What a spreadsheet would run as a formula, or would be taken for one made safe. A number is left as it is. */
const FORMULA = /^(?![-+]?\d[\d.,]*$)'*[=+\-@\t\r]/;

/** One row of CSV. Text that a spreadsheet would run gets a leading apostrophe, and so stays text. */
export function csvLine(cells: (string | number | null)[]): string {
  return stringify([cells.map((cell) => (typeof cell === "string" ? asText(cell) : cell))], {
    quoted_match: /[\r\n]/,
  });
}

/** A cell without the apostrophe that `csvLine`, and other careful writers, put before it. */
export function unguarded(cell: string): string {
  return /^'+[=+\-@\t\r]/.test(cell) ? cell.slice(1) : cell;
}

function asText(cell: string): string {
  const text = printable(cell.replace(/\r(?!\n)/g, "\n"));
  return FORMULA.test(cell) ? `'${text}` : text;
}
