import { basename } from "node:path";
import type { Lookalike } from "../../contract/imports.ts";
import { beginRun } from "../../ingest/begin-run.ts";
import type { Context } from "../../ingest/context.ts";
import { localeOf } from "../../ingest/locale.ts";
import { MEGABYTE } from "../../lib/files.ts";
import { validate } from "../../lib/validate.ts";
import type { Actor } from "../../model/account.ts";
import { UsageError } from "../../model/errors.ts";
import type { DataRecord } from "../../model/record.ts";
import type { Run } from "../../model/source/run.ts";
import { type FileReading, type SourceSettings, sourceSettings } from "../../model/source/source.ts";
import { BATCH_ROWS, type Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import { pageHashOf, savePage } from "../../store/runs/saved-pages.ts";
import type { Source } from "../../store/sources/sources.ts";
import { refuseIfBusy } from "../runs/run-control.ts";
import { changeSource, defineSource, revisionOf } from "../sources/put-source.ts";
import { destinationOf, type Naming } from "./destination.ts";
import { columnsKept, type LastFile, lastFileOf, sourcesWithColumns } from "./last-file.ts";
import { type ImportChoices, type ImportPlan, planImport, settingsOf } from "./plan-import.ts";
import { onlyFile, type Rows, readRows } from "./read-rows.ts";

export interface ImportOptions extends FileReading, ImportChoices, Naming {
  locale?: string;
}

export interface PlannedImport {
  plan: ImportPlan;
  /** The source's name, and the source as it is if there is one. */
  name?: string;
  earlier?: Source;
  /** Where the file makes a new source, those that have the same columns. */
  lookalikes: Lookalike[];
}

const PAGE_BYTES = 2 * MEGABYTE;
const MAX_ROW_BYTES = MEGABYTE;

/** Reads a file as the user says, and otherwise as the last file of its source was read. */
export async function readImport(
  sql: Sql,
  paths: string[],
  options: ImportOptions,
): Promise<{ rows: Rows; country: string; name?: string; earlier?: Source; last?: LastFile }> {
  const country = (await readSetting(sql, "town"))?.country;
  if (!country) throw new UsageError("The town is not set up yet. Add its address files first, with `reference add`.");
  const { name, earlier } = await destinationOf(sql, basename(onlyFile(paths)), options);
  const last = earlier && (await lastFileOf(sql, earlier));
  const locale = options.locale ?? (await localeOf(sql, earlier?.settings));
  const named = [...options.address, ...options.key];
  return { rows: await readRows(paths, { ...options, country, locale, named, last }), country, name, earlier, last };
}

/** What importing a file would do. The columns chosen for the layer's last file are kept, under whatever names. */
export async function previewImport(sql: Sql, paths: string[], options: ImportOptions): Promise<PlannedImport> {
  const { rows, country, name, earlier, last } = await readImport(sql, paths, options);
  const kept = earlier && last && (await columnsKept(sql, earlier, last, rows));
  const choose = (part: "address" | "key"): string[] => (options[part].length ? options[part] : (kept?.[part] ?? []));
  const plan = await planImport(rows, { address: choose("address"), key: choose("key") }, country);
  return { plan, name, earlier, lookalikes: earlier ? [] : await sourcesWithColumns(sql, rows.columns) };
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
): Promise<Run & Pick<PlannedImport, "lookalikes">> {
  const { plan, name, earlier, lookalikes } = await previewImport(context.db, paths, options);
  const named = validate(
    sourceSettings.omit({ start: true }),
    { layer: options.layer, name, locale: options.locale },
    "The import",
  );
  const pages = [...pagesOf(plan)];
  const { file, fields, columns, records, reading, account } = plan;
  const settings: SourceSettings = {
    ...named,
    ...earlier?.settings,
    layer: named.layer,
    locale: named.locale ?? earlier?.settings.locale,
    start: [`import:${encodeURIComponent(file)}`],
    ...settingsOf(plan),
    next: false,
    repair: false,
    imported: { file, rows: records.length, columns, reading, account, pages: pages.map(pageHashOf) },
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
  return { ...(run as Run), lookalikes };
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
