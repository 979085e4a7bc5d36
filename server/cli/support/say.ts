import { printable } from "../../lib/printable.ts";

/** Tells the user something, on standard error. */
export function say(message: string): void {
  console.error(printable(message));
}

/** Gives a result, on standard output. */
export function show(text: string): void {
  console.log(printable(text));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Rows as aligned columns. */
export function table(rows: string[][]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widthOf(column))).join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}
