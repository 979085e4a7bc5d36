import { randomUUID } from "node:crypto";
import { MEGABYTE } from "../../lib/files.ts";
import { VERSION } from "../../lib/version.ts";
import { UsageError } from "../../model/errors.ts";
import { BATCH_ROWS, type Database, type Sql } from "../db/database.ts";
import { schemaVersion } from "../db/migrate.ts";
import { FORMAT_VERSION, MANIFEST, type Manifest } from "./format.ts";
import { quoted, readSequences, savedTables, type Table } from "./tables.ts";

const BATCH_BYTES = 8 * MEGABYTE;

type Save = (name: string, text: string) => Promise<void>;

interface Snapshot {
  manifest: Manifest;
  cursors: { table: string; cursor: string; batchRows: number }[];
}

/** Saves the manifest, then every table as it stood at one moment, while others go on writing. Gives the row counts. */
export async function dumpTables(db: Database, save: Save): Promise<Record<string, number>> {
  if (db.kind === "postgres") return db.transaction(async (tx) => readOut(tx, await takeSnapshot(tx, ""), save));
  // A transaction here would stop the map until the last byte was sent. Held cursors keep their rows after a short one.
  const snapshot = await db.transaction((tx) => takeSnapshot(tx, "with hold"));
  try {
    return await readOut(db, snapshot, save);
  } finally {
    // A database that has restarted has no cursors, and the first error is the one to report.
    for (const { cursor } of snapshot.cursors) await db.script(`close ${cursor}`).catch(() => {});
  }
}

async function takeSnapshot(tx: Sql, hold: string): Promise<Snapshot> {
  await tx.script(`set transaction isolation level repeatable read, read only;
    set local datestyle = iso; set local intervalstyle = postgres; set local extra_float_digits = 1`);
  const schema = await schemaVersion(tx);
  if (!schema) throw new UsageError("This database has no geoglean data to back up. Check DATABASE_URL and --data.");
  const tables = await savedTables(tx);
  const cursors: Snapshot["cursors"] = [];
  for (const table of tables) {
    const cursor = quoted(randomUUID());
    const cells = table.columns.map(({ name }) => `${quoted(name)}::text`);
    await tx.script(
      `declare ${cursor} no scroll cursor ${hold} for select to_json(array[${cells}])::text as row from ${quoted(table.name)}`,
    );
    cursors.push({ table: table.name, cursor, batchRows: await batchRowsOf(tx, table) });
  }
  const manifest: Manifest = {
    format: "geoglean-backup",
    version: FORMAT_VERSION,
    release: VERSION,
    schema,
    createdAt: new Date().toISOString(),
    tables: Object.fromEntries(tables.map(({ name, columns }) => [name, columns.map((column) => column.name)])),
    sequences: Object.fromEntries(
      (await readSequences(tx)).flatMap(({ name, value }) => (value ? [[name, value]] : [])),
    ),
  };
  return { manifest, cursors };
}

/** Fewer where rows are large, as saved pages are, so that memory stays flat. */
async function batchRowsOf(sql: Sql, { name, columns }: Table): Promise<number> {
  const size = columns.map((column) => `coalesce(pg_column_size(${quoted(column.name)}), 0)`).join(" + ");
  const [largest] = await sql.query<{ bytes: number | null }>(`select max(${size}) as bytes from ${quoted(name)}`);
  return Math.min(Math.ceil(BATCH_BYTES / (largest?.bytes || 1)), BATCH_ROWS);
}

async function readOut(sql: Sql, { manifest, cursors }: Snapshot, save: Save): Promise<Record<string, number>> {
  await save(MANIFEST, JSON.stringify(manifest));
  const counts: Record<string, number> = {};
  for (const { table, cursor, batchRows } of cursors) {
    let count = 0;
    for (;;) {
      const rows = (await sql.script(`fetch ${batchRows} from ${cursor}`)) as { row: string }[];
      if (!rows.length) break;
      await save(`tables/${table}/${count}.json`, `[${rows.map(({ row }) => row).join(",\n")}]`);
      count += rows.length;
    }
    counts[table] = count;
  }
  return counts;
}
