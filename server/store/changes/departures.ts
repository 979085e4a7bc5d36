import type { Caption } from "../../model/layer/changes.ts";
import { titleFieldAmong } from "../../model/layer/label.ts";
import type { Layer, LayerPart } from "../../model/layer/layer.ts";
import { asJson, type Sql } from "../db/database.ts";
import { readRows } from "../db/in-batches.ts";
import { editedSql, standsSql, textsLiteral } from "../layers/features-sql.ts";
import { PART } from "../layers/layers.ts";
import { LOADED_AT } from "./past-runs.ts";

const MAX_CAPTION = 200;
const COLUMNS = [
  "run_id",
  "source_id",
  "feature_id",
  "from_run",
  "geocoding",
  "geom",
  "url",
  "first_seen",
  "last_seen",
];

/** Call it just before a source leaves the layer, which has its live edits. The name and address of each record stay. */
export async function noteDeparture(tx: Sql, layer: Layer, sourceId: number, wasMoved: boolean): Promise<void> {
  const runs = await tx.query<LayerPart>(
    `select ${PART}, ${LOADED_AT} as "loadedAt" from sources s join runs r on r.source_id = s.id
     where s.id = $1 and status = 'published' order by r.id`,
    [sourceId],
  );
  if (!runs.length) return;
  const [{ id }] = (await tx.query(
    "insert into departures (layer, joined_at, was_moved, runs) select layer, joined_at, $2, $3 from sources where id = $1 returning id",
    [sourceId, wasMoved, asJson(runs)],
  )) as [{ id: number }];
  const titles = runs
    .toReversed()
    .flatMap(({ contents }) => titleFieldAmong(contents.fields.map(({ name }) => name)) ?? []);
  const versions = `(select *, from_run as run_id, null::timestamptz as last_seen from feature_versions
    where source_id = ${sourceId} and change <> 'gone')`;
  await tx.query(
    `insert into departed_versions
     select $1, v.feature_id, v.from_run, v.until_run,
       (select left(v.record ->> title, ${MAX_CAPTION}) from unnest(${textsLiteral([...new Set(titles)])}) title
        where v.record ->> title is not null limit 1),
       left(coalesce(v.geocoding #>> '{location,address}', nullif(v.query, '')), ${MAX_CAPTION}),
       case when shown.feature_id is null then ${hiddenFromSql(layer)} end
     from ${versions} v left join ${editedSql(layer, versions, COLUMNS)} shown using (feature_id, from_run)`,
    [id],
  );
}

/** The features that a departed source's run had on the map, under the edits that stood at a time. */
export function departedFeatures(
  sql: Sql,
  departureId: number,
  runId: number,
  editedAt: string | null,
): Promise<(Caption & { id: string })[]> {
  return readRows(
    sql,
    `select feature_id as id, name, address from departed_versions
     where departure_id = $1 and from_run <= $2 and coalesce(until_run > $2, true) and coalesce(hidden_from > $3, true)`,
    "id",
    [departureId, runId, editedAt],
  );
}

/**
 * For a version `v` that is hidden now. A rule has hidden it since the last edit that bears on it, unless the rule may
 * have read a place or a volatile value that the version lacks.
 */
function hiddenFromSql(layer: Layer): string {
  const own = "e.feature_id = v.feature_id";
  const ofLayer = "e.layer = (select layer from sources where id = v.source_id)";
  return `coalesce(
    (select min(made_at) from edits e where ${standsSql(layer)} and kind = 'hide' and ${own}),
    (select max(greatest(made_at, undone_at)) from edits e where ${ofLayer} and (e.feature_id is null or ${own})
     having not bool_or(e.geocoding is not null) and not exists (
       select from volatile_changes e where e.source_id = v.source_id and ${own}
         and strpos(${textsLiteral([layer.edits?.hiding ?? ""])}::text, quote_literal(field)) > 0)))`;
}
