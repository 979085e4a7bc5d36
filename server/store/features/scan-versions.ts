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
export async function* scanVersions<Item>(
  sql: Sql,
  runId: number,
  list: string,
  params: unknown[] = [],
  rows: number = BATCH_ROWS,
): AsyncGenerator<Item[]> {
  const text = `with v as (select * from run_versions_after(${runId}, $${params.length + 1}, ${rows}))
    select (select max(feature_id) from v) as last, (${list})::text as items`;
  const batchAfter = (id: string): Promise<Batch[]> => {
    const asked = sql.query<Batch>(text, [...params, id]);
    // The next batch is read while this one is used, and the reader may leave before it fails.
    asked.catch(() => {});
    return asked;
  };
  for (let next = batchAfter(""); ; ) {
    const [batch] = await next;
    if (!batch?.last) return;
    next = batchAfter(batch.last);
    if (batch.items) yield JSON.parse(batch.items);
  }
}
