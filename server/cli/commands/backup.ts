import { existsSync, statSync } from "node:fs";
import type { Command } from "commander";
import { fileError, MEGABYTE, saveWhole } from "../../lib/files.ts";
import { GeogleanError, UsageError } from "../../model/errors.ts";
import { ApiClient } from "../support/api-client.ts";
import { dataFolderOf, hasDatabase, withServerOr } from "../support/data-folder.ts";
import { say, show } from "../support/say.ts";

interface Options {
  force?: boolean;
}

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("write the database and the imagery to one file; the server may keep running")
    .argument("<file>", "the file to write, such as town.tar.gz")
    .option("--force", "replace the file if it is there")
    .action(backUp);
  program
    .command("restore")
    .description("read a backup into the embedded database or PostgreSQL; stop the server and workers first")
    .argument("<file>", "a file that `backup` wrote")
    .option("--force", "replace the data that is there, after saving it under backups/ in the data folder")
    .action(restore);
}

async function backUp(file: string, { force }: Options, command: Command): Promise<void> {
  const dataFolder = dataFolderOf(command);
  if (!hasDatabase(dataFolder)) throw new UsageError(`There is no data in ${dataFolder}. Name its folder with --data.`);
  if (!force && existsSync(file)) throw new UsageError(`${file} is already there. Name another file, or add --force.`);
  // It holds the hashes of passwords, and every private layer.
  const save = (bytes: AsyncIterable<Uint8Array>): Promise<void> => saveWhole(bytes, file, 0o600);
  await withBackup(dataFolder, save).catch((error) => {
    if (error instanceof Error && "syscall" in error) throw fileError("write", file, error);
    if (!(error instanceof TypeError)) throw error;
    throw new GeogleanError("The backup was cut off, and was not kept. The server's log says why. Back up again.");
  });
  show(`Wrote ${file} (${(statSync(file).size / MEGABYTE).toFixed(1)} MB).`);
}

/** Starting a server would migrate the database, and a backup made before an upgrade must be of it as it was. */
function withBackup(dataFolder: string, use: (bytes: AsyncIterable<Uint8Array>) => Promise<void>): Promise<void> {
  return withServerOr(
    dataFolder,
    async (server) => {
      const { body } = await new ApiClient(server).open("/api/backup", { method: "POST" });
      return use(body as AsyncIterable<Uint8Array>);
    },
    async () => {
      const { DATABASE_URL } = (await import("../../model/settings.ts")).readSettings();
      const { withDatabase } = await import("../../store/db/open.ts");
      const { writeBackup } = await import("../../store/backup/write-backup.ts");
      return withDatabase(dataFolder, DATABASE_URL, (db) => use(writeBackup(db, dataFolder)));
    },
  );
}

async function restore(file: string, { force }: Options, command: Command): Promise<void> {
  const { DATABASE_URL: url } = (await import("../../model/settings.ts")).readSettings();
  const { restore } = await import("../../store/backup/restore.ts");
  const dataFolder = dataFolderOf(command);
  const { createdAt } = await restore({ file, dataFolder, url, force, log: say });
  show(`Restored the backup of ${createdAt} into ${url ? "PostgreSQL and " : ""}${dataFolder}.`);
}
