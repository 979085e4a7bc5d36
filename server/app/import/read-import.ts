import { basename } from "node:path";
import type { Lookalike } from "../../contract/imports.ts";
import { type ImportChoices, type ImportPlan, planImport } from "../../ingest/kinds/table/plan-import.ts";
import { onlyFile, type Rows, readRows } from "../../ingest/kinds/table/read-rows.ts";
import { localeOf } from "../../ingest/locale.ts";
import { UsageError } from "../../model/errors.ts";
import type { FileReading } from "../../model/source/source.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import type { Source } from "../../store/sources/sources.ts";
import { destinationOf, type Naming } from "./destination.ts";
import { columnsKept, type LastFile, lastFileOf, sourcesWithColumns } from "./last-file.ts";
import { momentOfFile, refuseRewriting } from "./past-file.ts";

export interface ImportOptions extends FileReading, ImportChoices, Naming {
  locale?: string;
  /** 0 takes back what was said of the last file. */
  blurMetres?: number;
  /** The date or time that a past file stands for. */
  asOf?: string;
}

export interface PlannedImport {
  plan: ImportPlan;
  /** The source's name, and the source as it is if there is one. */
  name?: string;
  earlier?: Source;
  /** Where the file makes a new source, those that have the same columns. */
  lookalikes: Lookalike[];
}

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
export async function planFile(sql: Sql, paths: string[], options: ImportOptions): Promise<PlannedImport> {
  const { rows, country, name, earlier, last } = await readImport(sql, paths, options);
  if (options.asOf) {
    await refuseRewriting(sql, options.layer ?? "", name ?? "", await momentOfFile(sql, options.asOf));
  }
  const kept = earlier && last && (await columnsKept(sql, earlier, last, rows));
  const choose = (part: "address" | "key"): string[] => (options[part].length ? options[part] : (kept?.[part] ?? []));
  const wasBlurred = Boolean(earlier?.settings.blurMetres);
  const isBlurred = options.blurMetres === undefined ? wasBlurred : options.blurMetres > 0;
  // The last file's address may have been a guess that blurred rows would not be given.
  const address = isBlurred && !wasBlurred ? options.address : choose("address");
  const plan = await planImport(rows, { address, key: choose("key"), isBlurred }, country);
  return { plan, name, earlier, lookalikes: earlier ? [] : await sourcesWithColumns(sql, rows.columns) };
}
