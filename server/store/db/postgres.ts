import { randomUUID } from "node:crypto";
import pg from "pg";
import { type Database, inTransaction, type Link, type Sql } from "./database.ts";
import { explainFault } from "./postgres-faults.ts";
import { sqlAlong } from "./search-path.ts";

const CONNECT_LIMIT_MS = 10_000;

export function connectPostgres(url: string): Database {
  const application_name = `geoglean ${randomUUID()}`;
  function poolOf(options?: pg.PoolConfig): pg.Pool {
    const common = {
      connectionString: forDriver(url),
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
  let known: Promise<Link> | undefined;
  function link(): Promise<Link> {
    known ??= withClient(pool, describeLink).catch((error) => {
      known = undefined;
      throw error;
    });
    return known;
  }
  async function withSql<T>(from: pg.Pool, work: (sql: Sql) => Promise<T>): Promise<T> {
    const { searchPath } = await link();
    return withClient(from, (client) => work(explained(sqlAlong(client, searchPath))));
  }
  const sqlOn = (from: pg.Pool): Sql => ({
    query: (text, params) => withSql(from, (sql) => sql.query(text, params)),
    script: (text) => withSql(from, (sql) => sql.script(text)),
  });
  return {
    kind: "postgres",
    link,
    ...sqlOn(pool),
    async transaction<T>(work: (tx: Sql) => Promise<T>): Promise<T> {
      const { searchPath } = await link();
      const client = await clientOf(pool);
      return inTransaction(explained(sqlAlong(client)), async (tx) => {
        if (searchPath) await tx.script(`set local search_path = ${searchPath}`);
        return work(tx);
      }).finally(() => client.release());
    },
    watch(hear): ReturnType<Database["watch"]> {
      const own = poolOf({ max: 1, idleTimeoutMillis: 0 });
      own.on("connect", (client) => client.on("notification", ({ payload = "" }) => hear(payload)));
      return { ...sqlOn(own), close: () => own.end() };
    },
    close: () => pool.end(),
  };
}

/**
 * Providers give out addresses for libpq. The driver takes `sslrootcert=system` for a file's name, and checks the
 * certificate in every mode, but warns on standard error that one day it will not.
 */
function forDriver(url: string): string {
  const plain = url.replace(/([?&])sslrootcert=system(?=&|$)/, "$1sslmode=verify-full");
  if (plain.includes("uselibpqcompat=true")) return plain;
  return plain.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)\b/, "verify-full");
}

async function clientOf(pool: pg.Pool): Promise<pg.PoolClient> {
  try {
    return await pool.connect();
  } catch (error) {
    explainFault(error);
  }
}

async function withClient<T>(pool: pg.Pool, work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const client = await clientOf(pool);
  let hasFailed = true;
  try {
    const result = await work(client);
    hasFailed = false;
    return result;
  } finally {
    // A script that fails after its own `begin` leaves its transaction open, so that connection is not used again.
    client.release(hasFailed);
  }
}

async function describeLink(client: pg.PoolClient): Promise<Link> {
  const { rows } = await client
    .query(
      `select pg_backend_pid() as pid, (
         select array_to_string(array(select quote_ident(name) from unnest(current_schemas(false) || nspname) name), ', ')
         from pg_extension join pg_namespace n on n.oid = extnamespace
         where extname = 'postgis' and nspname <> all(current_schemas(true))) as path`,
    )
    .catch(explainFault);
  return {
    // A pooler greets its clients with a number of its own making. The driver's types leave this one out.
    isPooled: rows[0].pid !== (client as { processID?: number }).processID,
    isInTheClear: !client.ssl && !/^(\/|localhost$|127\.|::1$)/.test(client.host),
    searchPath: rows[0].path ?? undefined,
  };
}

function explained(sql: Sql): Sql {
  return {
    query: <Row>(text: string, params?: unknown[]) => sql.query<Row>(text, params).catch(explainFault),
    script: (text) => sql.script(text).catch(explainFault),
  };
}
