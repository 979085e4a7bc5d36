import { beginRun } from "../../ingest/begin-run.ts";
import type { Context } from "../../ingest/context.ts";
import type { SavedRow } from "../../ingest/kinds/file.ts";
import { type ImportPlan, settingsOf } from "../../ingest/kinds/table/plan-import.ts";
import { inPool, READING_FILES } from "../../ingest/threads.ts";
import { MEGABYTE } from "../../lib/files.ts";
import { validate } from "../../lib/validate.ts";
import type { Actor } from "../../model/account.ts";
import { UsageError } from "../../model/errors.ts";
import type { Run } from "../../model/source/run.ts";
import { type SourceSettings, sourceSettings } from "../../model/source/source.ts";
import { BATCH_ROWS, type Sql } from "../../store/db/database.ts";
import { type PackedPage, packPage, savePages } from "../../store/runs/saved-pages.ts";
import { refuseIfBusy } from "../runs/run-control.ts";
import { changeSource, defineSource, revisionOf } from "../sources/put-source.ts";
import { momentOfFile, refuseRewriting } from "./past-file.ts";
import { type ImportOptions, type PlannedImport, planFile } from "./read-import.ts";

const PAGE_BYTES = 2 * MEGABYTE;
const MAX_ROW_BYTES = MEGABYTE;

const prepareInPool = inPool(import.meta.url, prepare, READING_FILES);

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
  const { settings, fields, pages, earlier, lookalikes } = await prepareInPool(context.db, paths, options);
  const asOf = options.asOf ? await momentOfFile(context.db, options.asOf) : undefined;
  let run: Run | undefined;
  await changeSource(context, async (tx) => {
    const how = { caller, revision: earlier && revisionOf(earlier), replace: true };
    const source = await defineSource(tx, { settings, extraction: { rows: { fields } } }, how);
    await refuseIfBusy(tx, source);
    if (asOf) await refuseRewriting(tx, source.layer, source.name, asOf);
    await savePages(tx, source.id, pages);
    run = await beginRun(tx, { sourceId: source.id, trigger: "import", asOf });
    return source;
  });
  return { ...(run as Run), lookalikes };
}

interface Prepared extends Pick<PlannedImport, "earlier" | "lookalikes"> {
  settings: SourceSettings;
  fields: string[];
  pages: PackedPage[];
}

async function prepare(sql: Sql, paths: string[], options: ImportOptions): Promise<Prepared> {
  const { plan, name, earlier, lookalikes } = await planFile(sql, paths, options);
  const named = validate(
    sourceSettings.omit({ start: true }),
    { layer: options.layer, name, locale: options.locale },
    "The import",
  );
  const pages = Array.from(pagesOf(plan), packPage);
  const { file, fields, columns, records, reading, account } = plan;
  const settings: SourceSettings = {
    ...named,
    ...earlier?.settings,
    layer: named.layer,
    locale: named.locale ?? earlier?.settings.locale,
    blurMetres: (options.blurMetres ?? earlier?.settings.blurMetres) || undefined,
    start: [`import:${encodeURIComponent(file)}`],
    ...settingsOf(plan),
    next: false,
    repair: false,
    imported: { file, rows: records.length, columns, reading, account, pages: pages.map(({ hash }) => hash) },
  };
  return { settings, fields, pages, earlier, lookalikes };
}

function* pagesOf({ file, records, shapes }: ImportPlan): Generator<Buffer> {
  let [lines, length]: [string[], number] = [[], 0];
  for (const [at, record] of records.entries()) {
    const values = JSON.stringify(record);
    const shape = shapes?.[at];
    const line = shape ? JSON.stringify([record, shape] satisfies SavedRow) : values;
    if (values.length > MAX_ROW_BYTES) {
      throw new UsageError(`Record ${at + 1} of ${file} is over the limit of ${MAX_ROW_BYTES / MEGABYTE} MB.`);
    }
    lines.push(line);
    length += line.length;
    if (lines.length < BATCH_ROWS && length < PAGE_BYTES && at < records.length - 1) continue;
    yield Buffer.from(`[\n${lines.join(",\n")}\n]\n`);
    [lines, length] = [[], 0];
  }
}
