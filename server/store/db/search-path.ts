import pg from "pg";
import type { Sql } from "./database.ts";

/**
 * A connection's statements, along a search path if one is given. A pooler refuses a path that is given on
 * connecting, and would hand a session's to the next program. So each statement brings the path in its own transaction,
 * in the same round trip.
 */
export function sqlAlong(client: pg.ClientBase, path?: string): Sql {
  const script = async <Row>(text: string): Promise<Row[]> => {
    const results = await client.query(path ? `set local search_path = ${path}; ${text}` : text);
    return [results].flat().flatMap((result) => result.rows);
  };
  return {
    script,
    async query<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
      if (!values.length) return script(text);
      return (await (path ? queryAlong(client, path, text, values) : client.query(text, values))).rows;
    },
  };
}

/** Statements that are sent before one Sync message share a transaction. */
function queryAlong(client: pg.ClientBase, path: string, text: string, values: unknown[]): Promise<pg.QueryResult> {
  return new Promise((resolve, reject) => {
    const query = new pg.Query(text, values, (error, results) =>
      error ? reject(error) : resolve([results].flat().at(-1) as pg.QueryResult),
    );
    const submit = query.submit.bind(query);
    query.submit = (connection): void => {
      connection.stream.cork();
      connection.parse({ name: "", text: "select set_config('search_path', $1, true)", types: [] }, true);
      connection.bind({ values: [path] }, true);
      connection.describe({ type: "P" }, true);
      connection.execute({}, true);
      submit(connection);
      connection.stream.uncork();
    };
    client.query(query);
  });
}
