import { randomUUID } from "node:crypto";
import pg from "pg";
import { codeOf, messageOf, UnavailableError } from "../../model/errors.ts";
import { type Database, DiskFullError, foundNoRoom, inTransaction, type Sql } from "./database.ts";

const CONNECT_LIMIT_MS = 10_000;
// SQLSTATE classes: connection, authorisation, no such database, deadlock, resources, shutdown.
const UNAVAILABLE = /^(08|28|3D|40|53|57P)/;

export function connectPostgres(url: string): Database {
  const application_name = `geoglean ${randomUUID()}`;
  function poolOf(options?: pg.PoolConfig): pg.Pool {
    const common = {
      connectionString: url,
      application_name,
      connectionTimeoutMillis: CONNECT_LIMIT_MS,
      keepAlive: true,
    };
    // A broken connection fails the next query on it. Unheard, its event would end the process.
    return new pg.Pool({ ...common, ...options })
      .on("error", () => {})
      .on("connect", (client) => client.on("error", () => {}));
  }
  const pool = poolOf();
  return {
    kind: "postgres",
    ...sqlOn(pool),
    async transaction<T>(work: (tx: Sql) => Promise<T>): Promise<T> {
      const client = await pool.connect().catch(explain);
      try {
        return await inTransaction(sqlOn(client), work);
      } finally {
        client.release();
      }
    },
    watch(hear): ReturnType<Database["watch"]> {
      const own = poolOf({ max: 1, idleTimeoutMillis: 0 });
      own.on("connect", (client) => client.on("notification", ({ payload = "" }) => hear(payload)));
      return { ...sqlOn(own), close: () => own.end() };
    },
    close: () => pool.end(),
  };
}

function sqlOn(connection: pg.Pool | pg.PoolClient): Sql {
  return {
    query: async (text, params) => (await connection.query(text, params).catch(explain)).rows,
    script: async (text) => [await connection.query(text).catch(explain)].flat().flatMap((result) => result.rows),
  };
}

function explain(error: unknown): never {
  if (error instanceof pg.DatabaseError && foundNoRoom(error)) throw new DiskFullError();
  if (error instanceof pg.DatabaseError && !UNAVAILABLE.test(error.code ?? "")) throw error;
  const cause = messageOf(error) || codeOf(error);
  throw new UnavailableError(`Cannot use PostgreSQL: ${cause}. Check DATABASE_URL, and that the server is running.`);
}
