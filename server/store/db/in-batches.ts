import { BATCH_ROWS, type Sql } from "./database.ts";

const ROWS_PER_DELETE = 5 * BATCH_ROWS;
const READS_AHEAD = 2;

/** Deletes in short statements, so that readers of the embedded database get in between. An index must find the rows. */
export async function deleteInBatches(sql: Sql, table: string, condition: string, params: unknown[]): Promise<void> {
  const some = `array(select ctid from ${table} where ${condition} limit ${ROWS_PER_DELETE})`;
  for (let count = ROWS_PER_DELETE; count === ROWS_PER_DELETE; ) {
    [{ count }] = (await sql.query(
      `with deleted as (delete from ${table} where ctid = any(${some}) returning 1) select count(*)::int from deleted`,
      params,
    )) as [{ count: number }];
  }
}

/** The rows of a query, in an order. They travel as one text, which only the thread that wants them has to parse. */
export async function readRows<Row>(sql: Sql, query: string, order: string, params: unknown[]): Promise<Row[]> {
  const [found] = await sql.query<{ rows: string | null }>(
    `select json_agg(r order by ${order})::text as rows from (${query}) r`,
    params,
  );
  return JSON.parse(found?.rows ?? "[]");
}

/** Gives what is read for each item, in order. The database reads one while another is parsed, and a third is used. */
export async function* readingAhead<Item, Result>(
  items: Item[],
  read: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const reading: Promise<Result>[] = [];
  for (const item of items) {
    const result = read(item);
    // The reader may leave before it fails.
    result.catch(() => {});
    if (reading.push(result) > READS_AHEAD) yield await (reading.shift() as Promise<Result>);
  }
  for (const result of reading) yield await result;
}
