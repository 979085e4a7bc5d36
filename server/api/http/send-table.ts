import type { Response } from "express";
import { csvLine } from "../../formats/csv-line.ts";
import { convert, type Row } from "../../formats/layer/convert.ts";
import { EXPORT_FORMATS } from "../../model/layer/export-formats.ts";

export const TABLE_FORMATS = ["csv", "xlsx"] as const;

export interface Sheet {
  name: string;
  columns: string[];
  rows: Row[];
}

/** Sends a table as a download. No text in it is run by a spreadsheet. */
export async function sendTable(response: Response, format: "csv" | "xlsx", sheet: Sheet): Promise<void> {
  const { name, columns, rows } = sheet;
  // Without the byte-order mark, Excel reads UTF-8 as its own code page.
  const file = format === "csv" ? `\uFEFF${[columns, ...rows].map(csvLine).join("")}` : await workbookOf(sheet);
  response.attachment(`${name}.${format}`).type(EXPORT_FORMATS[format].mediaType).send(file);
}

async function workbookOf({ columns, rows }: Sheet): Promise<Buffer> {
  const types = columns.map((_, at) => (rows.some((row) => typeof row[at] === "number") ? "Real" : "String"));
  async function* batches(): AsyncGenerator<Row[]> {
    yield rows;
  }
  const files = await convert({ names: columns, types, batches: batches() }, () => ["-f", "XLSX", "-nln", "Sheet1"]);
  return Buffer.concat(Object.values(files));
}
