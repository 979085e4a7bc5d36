import { GeogleanError } from "../../model/errors.ts";
import type { Database, Sql } from "./database.ts";

/** A database as plain calls, which another thread can make. `handle` is a transaction's, or 0 for none. */
export type Loan = {
  query(handle: number, text: string, params?: unknown[]): Promise<unknown[]>;
  script(handle: number, text: string): Promise<unknown[]>;
  begin(): Promise<number>;
  end(handle: number, commits: boolean): Promise<void>;
};

interface Open {
  tx: Sql;
  end(commits: boolean): Promise<void>;
}

/** Lends a database for as long as `use` lasts. A transaction that is still open then is rolled back. */
export async function lend<T>(db: Sql, use: (loan: Loan) => Promise<T>): Promise<T> {
  const open = new Map<number, Open>();
  let [begun, isOver] = [0, false];
  const at = (handle: number): Sql => {
    const sql = handle ? open.get(handle)?.tx : db;
    if (!sql) throw new GeogleanError("A statement came after its transaction had ended.");
    return sql;
  };
  async function end(handle: number, commits: boolean): Promise<void> {
    const transaction = open.get(handle);
    open.delete(handle);
    await transaction?.end(commits);
  }
  async function begin(): Promise<number> {
    const handle = ++begun;
    open.set(handle, await openTransaction(db as Database));
    if (isOver) await end(handle, false);
    return handle;
  }
  try {
    return await use({
      query: (handle, text, params) => at(handle).query(text, params),
      script: (handle, text) => at(handle).script(text),
      begin,
      end,
    });
  } finally {
    isOver = true;
    await Promise.all([...open.keys()].map((handle) => end(handle, false)));
  }
}

/** The lent database, in the other thread. It stays its owner's to close. */
export function borrow(
  ask: (call: keyof Loan, ...args: unknown[]) => Promise<unknown>,
  kind: Database["kind"],
): Database {
  const sqlAt = (handle: unknown): Sql => ({
    query: <Row>(text: string, params?: unknown[]) => ask("query", handle, text, params) as Promise<Row[]>,
    script: (text) => ask("script", handle, text) as Promise<unknown[]>,
  });
  return {
    ...sqlAt(0),
    kind,
    close: async () => {},
    watch(): never {
      throw new Error("Only the thread that opened a database can watch it.");
    },
    async transaction<T>(work: (tx: Sql) => Promise<T>): Promise<T> {
      const handle = await ask("begin");
      let commits = false;
      try {
        const result = await work(sqlAt(handle));
        commits = true;
        return result;
      } finally {
        await ask("end", handle, commits);
      }
    },
  };
}

function openTransaction(db: Database): Promise<Open> {
  return new Promise((opened, failed) => {
    const ended: Promise<void> = db.transaction(
      (tx) =>
        new Promise((commit, rollBack) => {
          const end = (commits: boolean): Promise<void> => {
            if (commits) commit();
            else rollBack(new Error("The borrower gave the transaction up."));
            return commits ? ended : ended.catch(() => {});
          };
          opened({ tx, end });
        }),
    );
    ended.catch(failed);
  });
}
