export interface TableRow {
  /** The row's number in the file, as a spreadsheet or an editor shows it. */
  line: number;
  /** At least one for each column. More mean that a separator was left unquoted. */
  cells: string[];
  /** The whole numbers behind the cells that a sheet shows rounded, by position. */
  unrounded?: Map<number, string>;
}

/** A house number before a word, or a decimal: no column is called that. */
const DATA = /^\d+\w? \p{L}+ \p{L}|^-?\d+[.,]\d{3,}$/u;
/** `Total`, `Grand total:`, `Ward 1 Total`, `Total (12 licences)`, `Total fees`; but not `Total Wine`. */
const TOTAL =
  /^((.{1,40} )?(sub-?)?tota(ls?|is|les|ux)|sum(me|a)?|soma|gesamt(summe)?|average)( (geral|general|général|due|(of|for|de) .*|rows|records|entries|fees|amounts?|costs?|units|permits|licen[cs]es))?[\s:=]*(\(.*\)|[\d.,]+( [a-z]+)?)?$/i;
const AMOUNT = /^(\p{Lu}{0,3}\p{Sc}|\p{Lu}{3} |[-−+(\s])*[\d.,'’\s-]*[\p{Sc}%)\s]*$/u;
const DEGREES = /^-?\d{1,3}[.,]\d{4,}$/;
/** `(USD)`, `[m]`, `$/month`, `sq ft`, `yyyy-mm-dd`. */
const UNIT =
  /^(\(.*\)|\[.*\]|[-–#]|(in )?(\p{Lu}{0,2}\p{Sc}|%|°|usd|eur|gbp|brl|cad|dollars|euros|(sq\.? ?)?(ft|feet|k?m|mi|met(re|er)s)\.?[2²]?|acres|ha|kg|lbs?|days|months|years|hours|(decimal )?deg(rees)?|units?|count|text|number|date|[dmy]{2,4}([-/.][dmy]{2,4}){2}|hh:mm)( ?(\/|per ) ?[a-z. ]+)?)$/iu;
const NOTE =
  /^([*#†`]|(sources?|notes?|fonte|fuente|quelle) ?:|(generated|printed|exported|prepared|updated|end of|page \d)\b)/i;

export function widthOf(cells: string[]): number {
  return cells.findLastIndex((cell) => cell.trim()) + 1;
}

export function filledIn(cells: string[]): string[] {
  return cells.map((cell) => cell.trim()).filter(Boolean);
}

export function looksLikeData(cells: string[]): boolean {
  return cells.some((cell) => DATA.test(cell.trim()));
}

/** A label and amounts, with nothing else. A petrol station called Total has an address, or coordinates. */
export function isTotal(cells: string[]): boolean {
  const label = cells.find((cell) => cell.trim())?.trim() ?? "";
  if (!TOTAL.test(label) || DATA.test(label)) return false;
  const rest = filledIn(cells).slice(1);
  const hasAmount = rest.length > 0 || /^totals?\b.*\d|^totals?:?$/i.test(label);
  return hasAmount && rest.every((cell) => AMOUNT.test(cell)) && rest.filter((cell) => DEGREES.test(cell)).length < 2;
}

/** Every cell names a unit, or is a word over a column of amounts where the row has no name of its own. */
export function isUnits(cells: string[], below: TableRow[]): boolean {
  const isOverAmounts = (at: number): boolean => {
    const column = filledIn(below.map((row) => row.cells[at] ?? ""));
    return at > 0 && !/\d\d/.test(cells[at] ?? "") && column.length > 1 && column.every((cell) => AMOUNT.test(cell));
  };
  return widthOf(cells) > 0 && cells.every((cell, at) => !cell.trim() || UNIT.test(cell.trim()) || isOverAmounts(at));
}

/** Whether a row is one cell that reads as a remark or, being set apart from the table, could be one. */
export function isNote(cells: string[], isApart: boolean): boolean {
  if (widthOf(cells) !== 1) return false;
  return (
    NOTE.test(cells[0]?.trim() ?? "") || (isApart && !looksLikeData(cells) && /\S+ \S+ \S+ \S/.test(cells[0] ?? ""))
  );
}
