import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { PGlite, types } from "@electric-sql/pglite";
import { codeOf, messageOf } from "../../../model/errors.ts";
import { quickestPostgis, TEMPLATE_FILE } from "./files.ts";
import { DURABLE_START, syncFolder, syncToDisk } from "./sync.ts";

export type Statement = { text: string; params?: unknown[] } | "close";
export type Outcome = { rows: unknown[] } | { message: string; code?: string; fatal: boolean };
export type WorkerRequest = { id: number; statement: Statement };
/** A panic answers no request, and has no id. Nor has a notification. */
export type WorkerReply = (Outcome & { id?: number }) | { payload: string };

/**
 * A checkpoint then removes the log's old files, where it would keep up to a gigabyte of them for reuse. A new one is
 * not filled with zeros first, which would hold every reader up.
 */
const SMALL_LOG = ["-c", "wal_recycle=off", "-c", "wal_init_zero=off"];

const FIRST_TABLE_TYPE = 10_000;

const port = parentPort as MessagePort;
const pglite = await open(workerData);
pglite.onNotification((_, payload) => port.postMessage({ payload } satisfies WorkerReply));
port.on("message", async ({ id, statement }: WorkerRequest) => port.postMessage({ id, ...(await answer(statement)) }));

async function open(folder: string): Promise<PGlite> {
  // The marker tells a folder that a crash left half made from one that holds data.
  const unfinished = `${folder}.unfinished`;
  const isNew = !existsSync(folder) || existsSync(unfinished);
  if (isNew) {
    writeFileSync(unfinished, "");
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { mode: 0o700 });
  }
  const loadDataDir = isNew && existsSync(TEMPLATE_FILE) ? new Blob([readFileSync(TEMPLATE_FILE)]) : undefined;
  const extensions = { postgis: quickestPostgis, syncToDisk };
  const opened = await PGlite.create({
    dataDir: folder,
    extensions,
    startParams: [...DURABLE_START, ...SMALL_LOG],
    serializers: { [types.BYTEA]: (bytes) => `\\x${Buffer.from(bytes).toString("hex")}` },
    parsers: { [types.BYTEA]: (text) => new Uint8Array(Buffer.from(text.slice(2), "hex")) },
    loadDataDir,
    onStderr: reportPanic,
  });
  // PGlite has a parser for lists of each table's rows, which nothing selects, and copies them all for every statement.
  opened.parsers = Object.fromEntries(Object.entries(opened.parsers).filter(([oid]) => Number(oid) < FIRST_TABLE_TYPE));
  rmSync(unfinished, { force: true });
  // A marker that came back after a power cut would have the data thrown away.
  syncFolder(dirname(folder));
  return opened;
}

/** PostgreSQL panics when a commit finds the disk full. PGlite then spins for ever, so only the log can tell. */
function reportPanic(line: string): boolean {
  // A line that continues quoted text starts with a tab, so stored text cannot pass for a panic.
  const message = /^\d\S* \S+ \S+ \[\d+\] PANIC: +(.*)/.exec(line)?.[1];
  if (message) port.postMessage({ message, fatal: true } satisfies WorkerReply);
  return false;
}

async function answer(request: Statement): Promise<Outcome> {
  try {
    if (request === "close") return await pglite.close().then(() => ({ rows: [] }));
    if (!request.params) return { rows: (await pglite.exec(request.text)).flatMap((result) => result.rows) };
    const result = await pglite.query(request.text, request.params);
    // PGlite swallows an error from GEOS or PROJ, and hangs on the next one unless it is restarted.
    return result.command ? { rows: result.rows } : { message: "a geometry could not be processed", fatal: true };
  } catch (error) {
    const isSqlError = error instanceof Error && "severity" in error && error.severity === "ERROR";
    return { message: messageOf(error), code: codeOf(error), fatal: !isSqlError };
  }
}
