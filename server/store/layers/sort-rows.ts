import { foldText } from "./word-pattern.ts";

/** A feature's value in one column. */
export type Cell = string | number | string[] | null;

const DIGITS_COMPARED = 15;

/** Row numbers in the order that a person expects: "2 Mill Rd" before "10 Mill Rd", É among the Es, blanks last. */
export function sortRows(cells: Cell[], ids: string[], descending: boolean): Uint32Array {
  const keys = cells.map((cell) =>
    cell === null || typeof cell === "number"
      ? cell
      : foldText(String(cell)).replace(/\d+/g, (digits) => digits.padStart(DIGITS_COMPARED, "0")),
  );
  const rows = keys.map((_, row) => row);
  rows.sort((a, b) => {
    const first = keys[a] ?? null;
    const second = keys[b] ?? null;
    // Ties go by id, so that every server gives the same pages.
    if (first === second) return (ids[a] as string) < (ids[b] as string) ? -1 : 1;
    if (first === null || second === null) return first === null ? 1 : -1;
    return first < second === descending ? 1 : -1;
  });
  return Uint32Array.from(rows);
}
