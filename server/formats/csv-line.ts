import { stringify } from "csv-stringify/sync";
import { printable } from "../lib/printable.ts";

/** What a spreadsheet would run as a formula, or would be taken for one made safe. A number is left as it is. */
const FORMULA = /^(?![-+]?\d[\d.,]*$)'*[=+\-@\t\r]/;

const NEEDS_CARE = /^['=+\-@]|[^ -~]/;

/** One row of CSV. Text that a spreadsheet would run gets a leading apostrophe, and so stays text. */
export function csvLine(cells: (string | number | null)[]): string {
  return csvLines([cells]);
}

/** Much quicker than a row at a time. */
export function csvLines(rows: (string | number | null)[][]): string {
  const safe = rows.map((cells) => cells.map((cell) => (typeof cell === "string" ? asText(cell) : String(cell ?? ""))));
  const hasBreak = safe.some((cells) => cells.some((cell) => cell.includes("\n")));
  return stringify(safe, hasBreak ? { quoted_match: /[\r\n]/ } : {});
}

/** A cell without the apostrophe that `csvLine`, and other careful writers, put before it. */
export function unguarded(cell: string): string {
  return /^'+[=+\-@\t\r]/.test(cell) ? cell.slice(1) : cell;
}

function asText(cell: string): string {
  if (!NEEDS_CARE.test(cell)) return cell;
  const text = printable(cell.replace(/\r(?!\n)/g, "\n"));
  return FORMULA.test(cell) ? `'${text}` : text;
}
