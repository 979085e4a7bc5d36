import type { Lookalike } from "../../contract/imports.ts";
import { type ImportedRows, isAddedColumn } from "../../ingest/kinds/file.ts";
import { areSameColumns } from "../../ingest/kinds/table/choose-table.ts";
import type { Rows } from "../../ingest/kinds/table/read-rows.ts";
import type { FileReading, ImportedColumns } from "../../model/source/source.ts";
import type { Sql } from "../../store/db/database.ts";
import { getRun } from "../../store/runs/runs.ts";
import { listSources, readExtraction, type Source } from "../../store/sources/sources.ts";
import { renamedColumns } from "./foresee.ts";

/** How a source's file was read, and the columns that it gave. */
export interface LastFile extends FileReading {
  columns: string[];
  chosen?: ImportedColumns;
}

/** The file that is on the map: one that was held or discarded may have been the wrong one. */
export async function lastFileOf(sql: Sql, source: Source): Promise<LastFile> {
  const { settings, extractionId } = source.publishedRunId ? await getRun(sql, source.publishedRunId) : source;
  const { rows } = (await readExtraction(sql, extractionId)) as Partial<ImportedRows>;
  const { reading, columns: chosen } = settings.imported ?? {};
  const isOwn = (field: string): boolean => !isAddedColumn(settings, field) && !chosen?.point?.includes(field);
  return { ...reading, chosen, columns: rows?.fields.filter(isOwn) ?? [] };
}

/** The address and key of the last file, under whatever names the new one has for them. */
export async function columnsKept(
  sql: Sql,
  source: Source,
  { chosen }: LastFile,
  rows: Rows,
): Promise<Pick<ImportedColumns, "address" | "key">> {
  const { address = [], key = [] } = chosen ?? {};
  const isThere = (column: string): boolean => rows.columns.includes(column);
  const renames = [...address, ...key].every(isThere) ? undefined : await renamedColumns(sql, source, rows.records);
  const carry = (columns: string[]): string[] => {
    const carried = columns.map((column) => renames?.get(column) ?? column);
    return carried.every(isThere) ? carried : [];
  };
  return { address: carry(address), key: carry(key) };
}

export async function sourcesWithColumns(sql: Sql, columns: string[]): Promise<Lookalike[]> {
  const found: Lookalike[] = [];
  for (const source of (await listSources(sql)).filter(({ settings }) => settings.imported)) {
    if (areSameColumns((await lastFileOf(sql, source)).columns, columns))
      found.push({ layer: source.layer, source: source.name });
  }
  return found;
}
