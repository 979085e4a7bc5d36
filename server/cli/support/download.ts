import { extname } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileError, saveWhole } from "../../lib/files.ts";
import { codeOf, GeogleanError, UsageError } from "../../model/errors.ts";
import { CURSOR_HEADER } from "../../model/layer/changes.ts";
import { NOTE_HEADER } from "../../model/layer/export-formats.ts";
import type { ApiClient } from "./api-client.ts";
import { say } from "./say.ts";

/** Writes what a route gives to a file, whole or not at all, or else to standard output. */
export async function download(api: ApiClient, path: string, output?: string): Promise<void> {
  const response = await api.open(path);
  const body = response.body as AsyncIterable<Uint8Array>;
  await (output ? saveWhole(body, output) : pipeline(body, process.stdout, { end: false })).catch((error) => {
    // Only a fault of the file system has a code. Any other is the download's.
    if (codeOf(error)) throw fileError("write", output ?? "the output", error);
    throw new GeogleanError("The export was cut off. Check that the database is running, and export again.");
  });
  if (output) say(`Wrote ${output}.`);
  const note = response.headers.get(NOTE_HEADER);
  if (note) say(decodeURIComponent(note));
  const cursor = response.headers.get(CURSOR_HEADER);
  if (cursor) say(`For what changes after this, ask for the changes --since ${cursor}`);
}

/** The format that a report was asked for in: by its flag, or by its file's ending. Nothing means text for a person. */
export function reportFormatOf({ format, output }: { format?: string; output?: string }): string | undefined {
  if (format === "xlsx" && !output) throw new UsageError("This format is not text. Name a file with -o.");
  return format ?? (output && (/^\.(xlsx|json)$/i.exec(extname(output))?.[1]?.toLowerCase() ?? "csv"));
}

/** Those that have a value, as a query string. */
export function queryOf(values: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return String(new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)])));
}
