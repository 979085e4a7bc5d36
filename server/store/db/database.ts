import PQueue from "p-queue";
import { GeogleanError, UnavailableError } from "../../model/errors.ts";

/** A connection, or a transaction on one. The same SQL runs on both drivers. */
export interface Sql {
  query<Row>(text: string, params?: unknown[]): Promise<Row[]>;
  /** Runs several statements, with no parameters, and gives the rows of them all. */
  script(text: string): Promise<unknown[]>;
}

/** What lies between this process and a PostgreSQL server. */
export interface Link {
  /** A pooler may give each transaction another session, so nothing can be left in one. */
  isPooled: boolean;
  /** It leaves this machine with no TLS. */
  isInTheClear: boolean;
  /** Where the role's own path lacks PostGIS's schema, that path with the schema after it. */
  searchPath?: string;
}

export interface Database extends Sql {
  readonly kind: "embedded" | "postgres";
  link?(): Promise<Link>;
  /** When a write to the embedded database last found the disk full. */
  noRoomAt?: number;
  /** How long the embedded database's one connection has been unused. */
  idleMs?(): number;
  /** Inside `work`, use only its handle: the embedded database has one connection, and would wait on itself. */
  transaction<T>(work: (tx: Sql) => Promise<T>): Promise<T>;
  /** A session that lasts, and that the others cannot crowd out. It hears what is sent on the channels that it listens to. */
  watch(hear: (payload: string) => void): Sql & { close(): Promise<void> };
  close(): Promise<void>;
}

/** Statements stay this short so that readers of the embedded database never wait long. */
export const BATCH_ROWS = 1000;

/** A full disk has a SQLSTATE of its own. A quota, or a cap on the size of files, shows only in the words. */
export function foundNoRoom({ code, message }: { code?: string; message: string }): boolean {
  return code === "53100" || /^could not (extend|write|create)\b.*: (No space|File too large|.*quota)/i.test(message);
}

export class DiskFullError extends UnavailableError {
  constructor() {
    super("The database's disk is full. Free some space. Nothing that was published is lost.");
  }
}

export function newerDatabase(): GeogleanError {
  return new GeogleanError(
    "This database was written by a newer geoglean, and has not been touched. Upgrade geoglean.",
  );
}

/** A value as a `json` parameter. PostgreSQL has no text for U+0000 or half a surrogate pair, so they become U+FFFD. */
export function asJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!json.includes("\\u")) return json;
  return json.replace(/\\\\|\\u(?:0000|d[89a-f]..)/g, (escaped) => (escaped === "\\\\" ? escaped : "\uFFFD"));
}

/**
 * The handle runs its statements one by one, however many callers use it at once. It dies with the transaction, or
 * with the connection, so that a straggler's statement lands neither in another's transaction nor outside any.
 */
export async function inTransaction<T>(connection: Sql, work: (tx: Sql) => Promise<T>): Promise<T> {
  const queue = new PQueue({ concurrency: 1 });
  let ended: Error | undefined;
  let hasFailed = false;
  const inTurn = <Result>(send: () => Promise<Result>): Promise<Result> =>
    queue.add(async () => {
      if (ended) throw ended;
      return send().catch((error) => {
        hasFailed = true;
        if (error instanceof UnavailableError) ended = error;
        throw error;
      });
    });
  const end = (text: string): Promise<unknown> =>
    inTurn(() => {
      ended = new Error("A statement came after its transaction had ended.");
      return connection.script(text);
    });
  await connection.script("begin");
  try {
    const result = await work({
      query: (text, params) => inTurn(() => connection.query(text, params)),
      script: (text) => inTurn(() => connection.script(text)),
    });
    await queue.onIdle();
    // After a failure that `work` has caught, a bare commit would roll back and report success.
    await end(hasFailed ? "select 1; commit" : "commit");
    return result;
  } catch (error) {
    ended ??= new Error("A statement came after its transaction had failed.");
    // A lost connection has rolled back already, and the first error is the one to report.
    await queue.add(() => connection.script("rollback")).catch(() => {});
    throw error;
  }
}
