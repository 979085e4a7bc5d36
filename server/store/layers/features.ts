import { UnavailableError } from "../../model/errors.ts";
import { grantedGeocoding } from "../../model/layer/grant.ts";
import type { Layer, LayerFeature } from "../../model/layer/layer.ts";
import type { Selection } from "../../model/layer/layer-filter.ts";
import type { GeometryChoice } from "../../model/layer/shape.ts";
import { BATCH_ROWS, type Sql } from "../db/database.ts";
import { scanInOrder, scanVersions } from "../features/scan-versions.ts";
import { batchRowsOf, givesShapeSql } from "../features/shape-sql.ts";
import { splitFilter } from "./added-conditions.ts";
import { valueAdder } from "./added-values.ts";
import { featuresSql, placedSql, sourcedSql } from "./features-sql.ts";
import { filterSql } from "./filter-sql.ts";
import { mergedAfterSql, mergedSql } from "./merged-sql.ts";

/**
 * The selected features, a batch at a time, with those that have no pin last. Its memory does not grow with them. It
 * holds no transaction, which would stop the embedded database, and so fails at its end if they were not one snapshot.
 */
export async function* streamFeatures(sql: Sql, selection: Selection): AsyncGenerator<LayerFeature[]> {
  const { layer } = selection;
  const before = await groundsOf(sql, selection);
  const feature = featureSql(selection.layer, selection.filter.geometry);
  const { stored, tests } = splitFilter(selection.filter);
  const withAdded = await valueAdder(sql, selection.layer);
  for (const pinned of [true, false]) {
    if (selection.filter.pinned === !pinned) continue;
    const { condition, params } = filterSql({ ...selection, filter: { ...stored, pinned } });
    if (layer.parts.every(({ contents }) => contents.pinned === (pinned ? 0 : contents.features))) continue;
    const aggregate = `json_agg(${feature} order by f.feature_id) filter (where ${condition})`;
    const rows = batchRowsOf(layer, selection.filter.geometry);
    for await (const batch of scanLayer<LayerFeature>(sql, layer, aggregate, params, rows)) {
      const passing = withAdded(asGranted(layer, batch)).filter(({ added }) =>
        tests.every(({ column, passes }) => passes(added?.[column.key] ?? null)),
      );
      if (passing.length) yield passing;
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
    `select (select count(*)::int from runs where id = any($1)) + (select count(*)::int from merged_snapshots where id = $3) as runs,
       (select count(*)::int from reference_layers where id = any($2)) as files,
       (select count(*)::int from sightings where run_id = any($1)) as volatile`,
    [selection.layer.parts.map((part) => part.runId), fileIdsOf(selection), selection.layer.merged?.snapshotId ?? null],
  );
  return grounds as NonNullable<typeof grounds>;
}

function fileIdsOf({ filter }: Selection): number[] {
  return [...new Set(filter.districts?.map(({ fileId }) => fileId))];
}

/** Applies an aggregate that gives a JSON list to each batch of a layer's features, as rows `f` of `featuresSql`. */
export async function* scanLayer<Item>(
  sql: Sql,
  layer: Layer,
  aggregate: string,
  params: unknown[] = [],
  rows?: number,
): AsyncGenerator<Item[]> {
  const { merged } = layer;
  if (merged) {
    const next = (after: string): string => mergedAfterSql(merged, after, rows ?? BATCH_ROWS);
    return yield* scanInOrder<Item>(sql, next, `select ${aggregate} from ${mergedSql(merged, "v")} f`, params);
  }
  for (const { runId } of layer.parts)
    yield* scanVersions<Item>(
      sql,
      runId,
      `select ${aggregate} from ${sourcedSql(layer, batchSql(runId))} f`,
      params,
      rows,
    );
  const placed = placedSql(layer);
  if (!placed) return;
  const [row] = await sql.query<{ items: Item[] | null }>(`select ${aggregate} as items from ${placed} f`, params);
  if (row?.items) yield row.items;
}

/** The same, for one run as its source gave it. */
export function scanRun<Item>(
  sql: Sql,
  runId: number,
  aggregate: string,
  params: unknown[] = [],
): AsyncGenerator<Item[]> {
  return scanVersions(sql, runId, `select ${aggregate} from ${batchSql(runId)} f`, params);
}

/** In the order of the ids. One that the layer lacks is left out. */
export async function featuresById(
  sql: Sql,
  layer: Layer,
  ids: string[],
  geometry: GeometryChoice | undefined,
): Promise<LayerFeature[]> {
  const rows = batchRowsOf(layer, geometry);
  const found = new Map<string, LayerFeature>();
  for (let start = 0; start < ids.length; start += rows) {
    const [row] = await sql.query<{ features: LayerFeature[] | null }>(
      `select json_agg(${featureSql(layer, geometry)}) as features from unnest($1::text[]) as wanted (id),
       lateral (select * from ${featuresSql(layer)} f where f.feature_id = wanted.id limit 1) f`,
      [ids.slice(start, start + rows)],
    );
    for (const feature of asGranted(layer, row?.features ?? [])) found.set(feature.id, feature);
  }
  return (await valueAdder(sql, layer))(ids.flatMap((id) => found.get(id) ?? []));
}

/** A row `f` as a `LayerFeature`. */
function featureSql(layer: Layer, geometry?: GeometryChoice): string {
  const givesShape = givesShapeSql(layer, geometry);
  return `json_build_object('id', f.feature_id, 'runId', f.run_id, 'record', f.record, 'query', f.query,
    'geocoding', f.geocoding, 'url', f.url, 'firstSeenMs', floor(extract(epoch from f.first_seen) * 1000),
    'lastSeenMs', floor(extract(epoch from f.last_seen) * 1000)${layer.merged ? ", 'facts', f.facts" : ""}
    ${givesShape ? `, 'shape', case when ${givesShape} then ST_AsGeoJSON(f.shape, 9, 0)::json end, 'shapeKind', f.shape_kind` : ""})`;
}

function asGranted({ grant }: Layer, features: LayerFeature[]): LayerFeature[] {
  return grant
    ? features.map((feature) => ({ ...feature, geocoding: grantedGeocoding(feature.geocoding, grant) }))
    : features;
}

/** A batch `v` of a run's versions, as rows of `run_features`. */
function batchSql(runId: number): string {
  return `(
    select r.id as run_id, v.source_id, v.feature_id, coalesce(g.record, v.record) as record, v.query, v.geocoding,
      v.geom, v.url, v.first_seen, coalesce(g.last_seen, r.observed_at) as last_seen, v.shape, v.shape_kind
    from v join runs r on r.id = ${runId}
    left join lateral (select * from sightings where run_id = ${runId} and feature_id = v.feature_id limit 1) g on true)`;
}
