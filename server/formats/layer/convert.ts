import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { stringify } from "csv-stringify/sync";
import PQueue from "p-queue";
import { MEGABYTE, packageFile } from "../../lib/files.ts";
import { withScratchFolder } from "../../lib/held-files.ts";
import { GeogleanError, messageOf, UsageError } from "../../model/errors.ts";
import type { ColumnType } from "../../model/layer/layer-columns.ts";
import type { Conversion, Converted } from "./convert-worker.ts";

export type Row = (string | number | null)[];

export interface Table {
  names: string[];
  /** GDAL's name for the type of each column. */
  types: string[];
  batches: AsyncIterable<Row[]>;
}

export const GDAL_TYPES: Record<ColumnType, string> = {
  text: "String",
  number: "Real",
  date: "Date",
  datetime: "DateTime",
  timestamp: "DateTime",
};

/** GDAL makes a file in memory, so what it is given has a limit, and only one file is made at a time. */
const MAX_TABLE_BYTES = 500 * MEGABYTE;
const queue = new PQueue({ concurrency: 1 });

/**
 * Has GDAL write a table in another format, in a thread of its own so that the server goes on answering. The options
 * are asked for once the table has been read.
 */
export function convert(table: Table, optionsOf: () => string[], geometry?: string): Promise<Converted> {
  return withScratchFolder("export", async (folder) => {
    const path = join(folder, "table.csv");
    await writeFile(`${path}t`, table.types.join());
    await writeFile(path, linesOf(table));
    return queue.add(() => runGdal({ path, options: optionsOf(), geometry }));
  });
}

async function* linesOf({ names, batches }: Table): AsyncGenerator<string> {
  let length = 0;
  yield stringify([names], { quoted: true });
  for await (const rows of batches) {
    const lines = stringify(rows, { quoted_string: true });
    length += lines.length;
    if (length > MAX_TABLE_BYTES) {
      throw new UsageError(
        `This format takes ${MAX_TABLE_BYTES / MEGABYTE} MB of values at most. Filter the layer, or export GeoJSON or CSV.`,
      );
    }
    yield lines;
  }
}

async function runGdal(workerData: Conversion): Promise<Converted> {
  const worker = new Worker(packageFile("dist/formats/layer/convert-worker.js"), { workerData, execArgv: [] });
  try {
    return (await once(worker, "message"))[0];
  } catch (error) {
    throw new GeogleanError(`The file could not be made: ${messageOf(error)}. Filter the layer, or export GeoJSON.`);
  } finally {
    await worker.terminate();
  }
}
