import { BATCH_ROWS, type Sql } from "../db/database.ts";

interface Batch {
  last: string | null;
  items: string | null;
}

/**
 * Goes through the versions that a run has on the map, in the order of their ids. `list` is a query on a batch of them,
 * as `v`, that gives one JSON list. A batch is cut before anything is filtered, so every statement is short, and no plan
 * can read the layer twice.
 */
export function scanVersions<Item>(
  sql: Sql,
  runId: number,
  list: string,
  params: unknown[] = [],
  rows: number = BATCH_ROWS,
): AsyncGenerator<Item[]> {
  return scanInOrder(sql, (after) => `run_versions_after(${runId}, ${after}, ${rows})`, list, params);
}

/** The same for any rows with a `feature_id`. `next` is SQL for the batch that comes after an id. */
export async function* scanInOrder<Item>(
  sql: Sql,
  next: (after: string) => string,
  list: string,
  params: unknown[] = [],
): AsyncGenerator<Item[]> {
  const text = `with v as (select * from ${next(`$${params.length + 1}`)})
    select (select max(feature_id) from v) as last, (${list})::text as items`;
  const batchAfter = (id: string): Promise<Batch[]> => {
    const asked = sql.query<Batch>(text, [...params, id]);
    // The next batch is read while this one is used, and the reader may leave before it fails.
    asked.catch(() => {});
    return asked;
  };
  for (let ahead = batchAfter(""); ; ) {
    const [batch] = await ahead;
    if (!batch?.last) return;
    ahead = batchAfter(batch.last);
    if (batch.items) yield JSON.parse(batch.items);
  }
}
