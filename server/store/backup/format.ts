import { z } from "zod";

/**
 * A backup is a gzipped tar. It holds, in this order:
 * - `manifest.json`;
 * - `tables/NAME/N.json`, each a list of rows, and each row a list of its columns as PostgreSQL writes them in text;
 * - `imagery/…`, as in the data folder;
 * - `rows.json`, with each table's count. Without it, the file was cut short.
 */
export const MANIFEST = "manifest.json";
export const ROW_COUNTS = "rows.json";
export const IMAGERY = "imagery";
export const FORMAT_VERSION = 1;

/** What every format version has, so that a newer one is known as such. */
export const manifestHead = z.object({ format: z.literal("geoglean-backup"), version: z.int(), release: z.string() });

export const manifestSchema = manifestHead.extend({
  /** The last migration that the database had. */
  schema: z.int().min(1),
  createdAt: z.iso.datetime(),
  /** Each table's columns. */
  tables: z.record(z.string(), z.array(z.string())),
  sequences: z.record(z.string(), z.string().regex(/^\d+$/)),
});

export type Manifest = z.output<typeof manifestSchema>;

export interface BackupEntry {
  name: string;
  bytes: Buffer;
}

/** An empty file that marks a backup of the database alone. Restoring it leaves the imagery's files as they are. */
export const NO_IMAGERY = "no-imagery";
