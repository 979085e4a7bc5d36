import type { FileTable, ImportPreview } from "../../contract/imports.ts";
import { readFeatures } from "../../formats/read/read-features.ts";
import { onlyFile } from "../../ingest/kinds/table/read-rows.ts";
import { contentOf } from "../../ingest/publish/identity.ts";
import { inPool, READING_FILES } from "../../ingest/threads.ts";
import { digest } from "../../lib/digest.ts";
import type { Sql } from "../../store/db/database.ts";
import { foreseeTurnover, locateRows } from "./foresee.ts";
import { type ImportOptions, planFile, readImport } from "./read-import.ts";

const SAMPLE_ROWS = 8;

// What a person is shown before a file is imported. None of these stores anything.
export const tablesOfFile = inPool(import.meta.url, listTables, READING_FILES);
export const columnsOfFile = inPool(import.meta.url, listColumns, READING_FILES);
export const previewImport = inPool(import.meta.url, preview, READING_FILES);

async function listTables(_: Sql, paths: string[], options: { encoding?: string }): Promise<FileTable[]> {
  const { sets } = await readFeatures(onlyFile(paths), options);
  return sets.map(({ layer = "", features, isHidden = false }) => ({ name: layer, rows: features.length, isHidden }));
}

async function listColumns(sql: Sql, paths: string[], options: ImportOptions): Promise<string[]> {
  return (await readImport(sql, paths, options)).rows.columns;
}

async function preview(sql: Sql, paths: string[], options: ImportOptions): Promise<ImportPreview> {
  const { plan, earlier, lookalikes } = await planFile(sql, paths, options);
  const { file, records, fields, columns, reading, account } = plan;
  const blurMetres = options.blurMetres ?? earlier?.settings.blurMetres;
  const sample = await locateRows(sql, records.slice(0, SAMPLE_ROWS), {
    columns,
    addressFields: plan.addressFields,
    blurMetres,
  });
  return {
    file,
    rows: records.length,
    repeats:
      records.length -
      new Set(records.map((record, at) => contentOf(record) + (plan.shapes?.[at] ? digest(plan.shapes[at]) : ""))).size,
    turnover: earlier?.publishedRunId ? await foreseeTurnover(sql, earlier, plan) : undefined,
    fields,
    columns,
    reading,
    locale: options.locale ?? earlier?.settings.locale,
    blurMetres,
    account,
    lookalikes,
    sample: sample.map(({ geocoding }, at) => ({ record: records[at] ?? {}, geocoding })),
  };
}
