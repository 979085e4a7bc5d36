import { createReadStream } from "node:fs";
import { pipeline, type Readable, type Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import { fileError, MEGABYTE } from "../../lib/files.ts";
import { GeogleanError, messageOf, UsageError } from "../../model/errors.ts";
import { latestVersion } from "../db/migrate.ts";
import { type BackupEntry, FORMAT_VERSION, MANIFEST, type Manifest, manifestHead, manifestSchema } from "./format.ts";

const MAX_BACKUP_ENTRY_BYTES = 200 * MEGABYTE;

export interface OpenBackup {
  manifest: Manifest;
  /** All that follows the manifest. The file's checksum is checked at the end. */
  entries: AsyncGenerator<BackupEntry>;
}

/** Reads the manifest, and refuses a file that this release cannot restore. */
export async function openBackup(file: string): Promise<OpenBackup> {
  const entries = entriesOf(file);
  try {
    const first: BackupEntry | undefined = (await entries.next()).value;
    const document = first?.name === MANIFEST ? parseJson(first.bytes) : undefined;
    const head = manifestHead.safeParse(document).data;
    if (!head) throw damaged(file, "it has no manifest");
    const manifest = manifestSchema.safeParse(document).data;
    if (head.version > FORMAT_VERSION || (manifest?.schema ?? 0) > (await latestVersion())) {
      throw new GeogleanError(
        `${file} was written by a newer geoglean (${head.release}), and nothing has been touched. Upgrade geoglean.`,
      );
    }
    if (!manifest) throw damaged(file, "its manifest is incomplete");
    return { manifest, entries };
  } catch (error) {
    await entries.return(undefined);
    throw error;
  }
}

export function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

export function damaged(file: string, cause: string): UsageError {
  return new UsageError(
    `${file} is not a whole geoglean backup: ${cause}. Nothing was changed. Use the file just as \`geoglean backup\` wrote it.`,
  );
}

async function* entriesOf(file: string): AsyncGenerator<BackupEntry> {
  const tar = extract();
  pipeline(createReadStream(file), createGunzip(), tar as unknown as Writable, () => {});
  try {
    for await (const entry of tar) {
      const { name, type, size = 0 } = entry.header;
      if (size > MAX_BACKUP_ENTRY_BYTES) {
        throw new Error(`${name} is larger than the limit of ${MAX_BACKUP_ENTRY_BYTES / MEGABYTE} MB for one part`);
      }
      const bytes = await buffer(entry as unknown as Readable);
      if (type === "file") yield { name, bytes };
    }
  } catch (error) {
    throw error instanceof Error && "syscall" in error
      ? fileError("read", file, error)
      : damaged(file, messageOf(error));
  }
}
