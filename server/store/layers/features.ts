import { UnavailableError } from "../../model/errors.ts";
import type { Layer, LayerFeature } from "../../model/layer/layer.ts";
import type { Selection } from "../../model/layer/layer-filter.ts";
import { BATCH_ROWS, type Sql } from "../db/database.ts";
import { inLayerSql } from "./column-sql.ts";
import { filterSql } from "./filter-sql.ts";

const FEATURE = `json_build_object('id', f.feature_id, 'runId', f.run_id, 'record', f.record, 'query', f.query,
  'geocoding', f.geocoding, 'url', f.url, 'firstSeenMs', floor(extract(epoch from f.first_seen) * 1000),
  'lastSeenMs', floor(extract(epoch from f.last_seen) * 1000))`;

/**
 * The selected features, a batch at a time, with those that have no pin last. Its memory does not grow with them. It
 * holds no transaction, which would stop the embedded database, and so fails at its end if they were not one snapshot.
 */
export async function* streamFeatures(sql: Sql, selection: Selection): AsyncGenerator<LayerFeature[]> {
  const before = await groundsOf(sql, selection);
  for (const pinned of [true, false]) {
    if (selection.filter.pinned === !pinned) continue;
    const { condition, params } = filterSql({ ...selection, filter: { ...selection.filter, pinned } });
    for (const { runId, contents } of selection.layer.parts) {
      if (contents.pinned === (pinned ? 0 : contents.features)) continue;
      yield* scanRun<LayerFeature>(sql, runId, `json_agg(${FEATURE}) filter (where ${condition})`, params);
    }
  }
  const after = await groundsOf(sql, selection);
  const isWhole = after.runs === selection.layer.parts.length && after.files === fileIdsOf(selection).length;
  if (isWhole && after.volatile === before.volatile) return;
  throw new UnavailableError(`${selection.layer.name} was changed while it was being read. Export it again.`);
}

/** A published run never changes, but it goes with its source, and its volatile values go with the next run. */
async function groundsOf(sql: Sql, selection: Selection): Promise<Record<"runs" | "files" | "volatile", number>> {
  const [grounds] = await sql.query<Record<"runs" | "files" | "volatile", number>>(
    `select (select count(*)::int from runs where id = any($1)) as runs,
       (select count(*)::int from reference_layers where id = any($2)) as files,
       (select count(*)::int from sightings where run_id = any($1)) as volatile`,
    [selection.layer.parts.map((part) => part.runId), fileIdsOf(selection)],
  );
  return grounds as NonNullable<typeof grounds>;
}

function fileIdsOf({ filter }: Selection): number[] {
  return [...new Set(filter.districts?.map(({ fileId }) => fileId))];
}

/**
 * Applies an aggregate that gives a JSON list to each batch of a run's features, as `f`, in the order of their ids.
 * A batch is cut before anything is filtered, so every statement is short, and no plan can read the layer twice.
 */
export async function* scanRun<Item>(
  sql: Sql,
  runId: number,
  aggregate: string,
  params: unknown[] = [],
): AsyncGenerator<Item[]> {
  const batchAfter = (id: string): Promise<{ last: string | null; items: Item[] | null }[]> => {
    const asked = sql.query<{ last: string | null; items: Item[] | null }>(
      `select max(f.feature_id collate "C") as last, ${aggregate} as items
       from run_features_after(${runId}, $${params.length + 1}, ${BATCH_ROWS}) f`,
      [...params, id],
    );
    // The next batch is read while this one is used, and the reader may leave before it fails.
    asked.catch(() => {});
    return asked;
  };
  for (let next = batchAfter(""); ; ) {
    const [batch] = await next;
    if (!batch?.last) return;
    next = batchAfter(batch.last);
    if (batch.items) yield batch.items;
  }
}

/** In the order of the ids. One that the layer lacks is left out. */
export async function featuresById(sql: Sql, layer: Layer, ids: string[]): Promise<LayerFeature[]> {
  const found = new Map<string, LayerFeature>();
  for (let start = 0; start < ids.length; start += BATCH_ROWS) {
    const [row] = await sql.query<{ features: LayerFeature[] | null }>(
      `select json_agg(${FEATURE}) as features from unnest($1::text[]) as wanted (id),
       lateral (select * from run_features f where ${inLayerSql(layer)} and f.feature_id = wanted.id limit 1) f`,
      [ids.slice(start, start + BATCH_ROWS)],
    );
    for (const feature of row?.features ?? []) found.set(feature.id, feature);
  }
  return ids.flatMap((id) => found.get(id) ?? []);
}
