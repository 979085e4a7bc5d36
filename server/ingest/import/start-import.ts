import type { Actor } from "../../model/account.ts";
import { UsageError } from "../../model/errors.ts";
import { MEGABYTE } from "../../model/files.ts";
import type { DataRecord } from "../../model/record.ts";
import type { Run } from "../../model/run.ts";
import { type ImportedColumns, type SourceSettings, sourceSettings } from "../../model/source.ts";
import { validate } from "../../model/validate.ts";
import { BATCH_ROWS, type Sql } from "../../store/database.ts";
import { getRun } from "../../store/runs.ts";
import { pageHashOf, savePage } from "../../store/saved-pages.ts";
import { readSetting } from "../../store/settings.ts";
import type { Source } from "../../store/sources.ts";
import type { Context } from "../context.ts";
import { changeSource, defineSource, revisionOf } from "../definitions/put-source.ts";
import { beginRun, refuseIfBusy } from "../run-control.ts";
import { destinationOf, type Naming } from "./destination.ts";
import { renamedColumns } from "./foresee.ts";
import { type ImportChoices, type ImportPlan, planImport, settingsOf } from "./plan-import.ts";
import { type ReadChoices, type Rows, readRows } from "./read-rows.ts";

export interface ImportOptions extends ReadChoices, ImportChoices, Naming {
  locale?: string;
}

export interface PlannedImport {
  plan: ImportPlan;
  /** The source's name, and the source as it is if there is one. */
  name?: string;
  earlier?: Source;
}

const PAGE_BYTES = 2 * MEGABYTE;
const MAX_ROW_BYTES = MEGABYTE;

/** What importing a file would do. The columns chosen for the layer's last file are kept, under whatever names. */
export async function previewImport(sql: Sql, paths: string[], options: ImportOptions): Promise<PlannedImport> {
  const town = await readSetting(sql, "town");
  if (!town) throw new UsageError("The town is not set up yet. Add its address files first, with `reference add`.");
  const rows = await readRows(paths, options);
  const { name, earlier } = await destinationOf(sql, rows.file, options);
  const kept = earlier && (await columnsKept(sql, earlier, rows));
  const choose = (part: "address" | "key"): string[] => (options[part].length ? options[part] : (kept?.[part] ?? []));
  const plan = await planImport(rows, { ...options, address: choose("address"), key: choose("key") }, town.country);
  return { plan, name, earlier };
}

/**
 * Saves a file's rows as a source's pages and starts a run over them. From there a worker takes them through all that a
 * crawl's records go through, and a replay can read them again.
 */
export async function startImport(
  context: Context,
  paths: string[],
  options: ImportOptions,
  caller?: Actor,
): Promise<Run> {
  const { plan, name, earlier } = await previewImport(context.db, paths, options);
  const named = validate(
    sourceSettings.omit({ start: true }),
    { layer: options.layer, name, locale: options.locale },
    "The import",
  );
  const pages = [...pagesOf(plan)];
  const { file, fields, columns, records } = plan;
  const settings: SourceSettings = {
    ...named,
    ...earlier?.settings,
    layer: named.layer,
    locale: named.locale ?? earlier?.settings.locale,
    start: [`import:${encodeURIComponent(file)}`],
    ...settingsOf(plan),
    next: false,
    repair: false,
    imported: { file, rows: records.length, columns, pages: pages.map(pageHashOf) },
  };
  let run: Run | undefined;
  await changeSource(context, async (tx) => {
    const how = { caller, revision: earlier && revisionOf(earlier), replace: true };
    const source = await defineSource(tx, { settings, extraction: { rows: { fields } } }, how);
    await refuseIfBusy(tx, source);
    for (const page of pages) await savePage(tx, source.id, page);
    run = await beginRun(tx, { sourceId: source.id, trigger: "import" });
    return source;
  });
  return run as Run;
}

/** Those of the file that is on the map: one that was held or discarded may have been the wrong one. */
async function columnsKept(sql: Sql, source: Source, rows: Rows): Promise<Pick<ImportedColumns, "address" | "key">> {
  const { settings } = source.publishedRunId ? await getRun(sql, source.publishedRunId) : source;
  const { address = [], key = [] } = settings.imported?.columns ?? {};
  const isThere = (column: string): boolean => rows.columns.includes(column);
  const renames = [...address, ...key].every(isThere) ? undefined : await renamedColumns(sql, source, rows.records);
  const carry = (columns: string[]): string[] => {
    const carried = columns.map((column) => renames?.get(column) ?? column);
    return carried.every(isThere) ? carried : [];
  };
  return { address: carry(address), key: carry(key) };
}

function* pagesOf({ file, records }: { file: string; records: DataRecord[] }): Generator<Buffer> {
  let [lines, length]: [string[], number] = [[], 0];
  for (const [at, record] of records.entries()) {
    const line = JSON.stringify(record);
    if (line.length > MAX_ROW_BYTES) {
      throw new UsageError(`Record ${at + 1} of ${file} is over the limit of ${MAX_ROW_BYTES / MEGABYTE} MB.`);
    }
    lines.push(line);
    length += line.length;
    if (lines.length < BATCH_ROWS && length < PAGE_BYTES && at < records.length - 1) continue;
    yield Buffer.from(`[\n${lines.join(",\n")}\n]\n`);
    [lines, length] = [[], 0];
  }
}
