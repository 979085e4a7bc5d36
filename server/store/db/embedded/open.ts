import { UnavailableError } from "../../../model/errors.ts";
import { type Database, DiskFullError, inTransaction, type Sql } from "../database.ts";
import { FolderInUseError, tryLockFolder } from "../lock-folder.ts";
import { embeddedFolder, refuseNewerFolder } from "./folder.ts";
import { DatabaseThread } from "./thread.ts";
import { Turns } from "./turns.ts";

/** PGlite with PostGIS, in a worker thread because it blocks the one that it runs in. */
export async function openEmbedded(dataFolder: string): Promise<Database> {
  refuseNewerFolder(embeddedFolder(dataFolder));
  const unlock = tryLockFolder(dataFolder, "owner");
  if (!unlock) throw new FolderInUseError(dataFolder);
  let thread: DatabaseThread | undefined;
  const hearers = new Set<(payload: string) => void>();
  function tell(payload: string): void {
    for (const hear of hearers) hear(payload);
  }
  /** It starts on first use, and again after a failure. */
  async function ask(text: string, params?: unknown[]): Promise<unknown[]> {
    if (!thread || thread.hasEnded) thread = new DatabaseThread(embeddedFolder(dataFolder), tell);
    return thread.ask({ text, params }).catch((error) => {
      if (error instanceof DiskFullError) db.noRoomAt = Date.now();
      throw error;
    });
  }
  const connection: Sql = {
    query: async <Row>(text: string, params: unknown[] = []) => (await ask(text, params)) as Row[],
    script: (text) => ask(text),
  };
  // There is one connection. A transaction holds it throughout, or others' statements would land inside it.
  const turns = new Turns();
  let closed = false;
  const inTurn = <T>(work: () => Promise<T>, text?: string): Promise<T> =>
    closed ? Promise.reject(new UnavailableError("The database has been closed.")) : turns.take(work, text);
  const db: Database = {
    kind: "embedded",
    idleMs: () => turns.idleMs,
    query: (text, params) => inTurn(() => connection.query(text, params), text),
    script: (text) =>
      inTurn(
        () =>
          connection.script(text).catch(async (error) => {
            // A script that fails after its own `begin` would leave the connection in an aborted transaction.
            if (!(error instanceof UnavailableError)) await connection.script("rollback");
            throw error;
          }),
        text,
      ),
    transaction: (work) => inTurn(() => inTransaction(connection, work)),
    watch(hear): ReturnType<Database["watch"]> {
      hearers.add(hear);
      return { query: db.query, script: db.script, close: async () => void hearers.delete(hear) };
    },
    async close(): Promise<void> {
      if (closed) return;
      closed = true;
      await turns.last(async () => thread?.close()).finally(unlock);
    },
  };
  return db;
}
