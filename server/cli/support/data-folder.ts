import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { digest } from "../../lib/digest.ts";
import { fileError } from "../../lib/files.ts";
import { embeddedFolder } from "../../store/db/embedded/folder.ts";
import { FolderInUseError, isLocked, tryLockFolder } from "../../store/db/lock-folder.ts";
import { ownFolder } from "../../store/db/own-folder.ts";
import { say } from "./say.ts";

export interface ServerAddress {
  url: string;
  token: string;
}

interface Announcement extends ServerAddress {
  /** Tells apart the databases that one folder may be used with. */
  database: string;
}

const PROBE_LIMIT_MS = 20_000;
// A start may have to back up and upgrade a large database.
const MAX_WAIT_MS = 10 * 60_000;
const POLL_MS = 200;

export function dataFolderOf(command: Command, fallback = "geoglean-data"): string {
  return resolve(command.optsWithGlobals().data || process.env.GEOGLEAN_DATA || fallback);
}

export function hasDatabase(folder: string): boolean {
  return Boolean(process.env.DATABASE_URL) || existsSync(embeddedFolder(folder));
}

export function announceOpening(folder: string, tell = say): void {
  if (!hasDatabase(folder)) tell(`Making a database in ${folder}. This takes several seconds, once…`);
}

/** Leaves the server's address where commands will find it. Returns the function that takes it away. */
export function announceServer(folder: string, { url, token }: ServerAddress): () => void {
  const file = join(folder, "server.json");
  const announcement: Announcement = { url, token, database: databaseOf(folder) };
  ownFolder(folder);
  try {
    writeFileSync(file, JSON.stringify(announcement), { mode: 0o600 });
  } catch (error) {
    throw fileError("write", file, error);
  }
  return () => readAnnouncement(folder)?.token === token && rmSync(file, { force: true });
}

/**
 * Works `through` the server that runs on this folder, waiting for one that is starting, or else `alone`. That must
 * open the database before it does anything else, since it is called off if a server has got there first.
 */
export async function withServerOr<T>(
  folder: string,
  through: (server: ServerAddress) => Promise<T>,
  alone: () => Promise<T>,
): Promise<T> {
  const hasServer = (): boolean => !process.env.DATABASE_URL && isLocked(folder, "server");
  const pause = waiter(folder, "Waiting for the server, which is starting or stopping…", say);
  for (; ; await pause()) {
    const server = await findServer(folder);
    if (server) return through(server);
    try {
      if (!hasServer()) return await alone();
    } catch (error) {
      if (!(error instanceof FolderInUseError && hasServer())) throw error;
    }
  }
}

/**
 * Tells commands that a server is on its way, by a lock that ends with the process, and starts it once any command that
 * has the embedded database open has finished. Reserving makes the folder, so `start` does it once it will not refuse.
 */
export async function asServer<T>(
  folder: string,
  tell: (message: string) => void,
  start: (reserve: () => void) => Promise<T>,
): Promise<T> {
  if (process.env.DATABASE_URL) return start(() => {});
  const pause = waiter(folder, "Waiting for another geoglean process to finish with the data folder…", tell);
  let isReserved = false;
  function reserve(): void {
    isReserved ||= Boolean(tryLockFolder(folder, "server"));
    if (!isReserved || isLocked(folder, "owner")) throw new FolderInUseError(folder);
  }
  for (; ; await pause()) {
    try {
      if (hasDatabase(folder)) reserve();
      return await start(reserve);
    } catch (error) {
      if (!(error instanceof FolderInUseError) || (await findServer(folder))) throw error;
    }
  }
}

/** Gives a function that waits a little. It says why the first time, and gives up in the end. */
function waiter(folder: string, reason: string, tell: (message: string) => void): () => Promise<void> {
  let waitedMs = 0;
  return () => {
    if (!waitedMs) tell(reason);
    waitedMs += POLL_MS;
    return waitedMs > MAX_WAIT_MS ? Promise.reject(new FolderInUseError(folder)) : sleep(POLL_MS);
  };
}

/** The server that is running on this folder. One that was killed leaves its file, and another may have its port. */
export async function findServer(folder: string): Promise<ServerAddress | undefined> {
  const announced = readAnnouncement(folder);
  if (announced?.database !== databaseOf(folder)) return undefined;
  const probe = {
    method: "POST",
    headers: { authorization: `Bearer ${announced.token}` },
    signal: AbortSignal.timeout(PROBE_LIMIT_MS),
  };
  const reply = await fetch(`${announced.url}/api/token`, probe).then((response) => response.text(), String);
  return reply === '{"valid":true}' ? announced : undefined;
}

function readAnnouncement(folder: string): Announcement | undefined {
  try {
    return JSON.parse(readFileSync(join(folder, "server.json"), "utf8"));
  } catch {
    return undefined;
  }
}

function databaseOf(folder: string): string {
  return digest(process.env.DATABASE_URL || folder);
}
