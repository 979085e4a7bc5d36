import type { LayerMoment } from "../../model/layer/history.ts";
import type { Layer, LayerPart } from "../../model/layer/layer.ts";
import { areaColumnsOf } from "../../model/town/areas.ts";
import type { Sql } from "../db/database.ts";
import { PUBLISHED_AT } from "../runs/runs.ts";
import { listAreaSets } from "../town/areas.ts";

/** A run `r` of a source `s`, as a `LayerPart`. */
export const PART = `s.name as source, r.id as "runId", r.observed_at as "observedAt", ${PUBLISHED_AT} as "publishedAt",
  r.contents,
  coalesce((r.settings -> 'address')::jsonb, '[]') || coalesce((r.settings #> '{imported,columns,address}')::jsonb, '[]') as "locatedBy"`;

/** Every layer, as it is now or as it was at a moment. A layer names its runs, so reading it is never torn. */
export async function listLayers(sql: Sql, asOf?: Date): Promise<Layer[]> {
  const rows = await sql.query<LayerPart & { layer: string }>(
    `select s.layer, ${PART}
     from sources s left join lateral (
       select * from runs r
       where source_id = s.id and status = 'published' and ($1::timestamptz is null or ${PUBLISHED_AT} <= $1)
       order by id desc limit 1) r on true
     order by s.layer, s.name`,
    [asOf ?? null],
  );
  const names = [...new Set(rows.map((row) => row.layer))];
  const areaSets = areaColumnsOf(await listAreaSets(sql, asOf));
  return names.map((name) => ({
    name,
    areaSets,
    parts: rows.filter((row) => row.layer === name && row.runId !== null),
  }));
}

/** Oldest first. */
export function layerMoments(sql: Sql, layer: string): Promise<LayerMoment[]> {
  return sql.query(
    `select ${PUBLISHED_AT} as "publishedAt", s.name as source, (contents ->> 'features')::int as features
     from runs r join sources s on s.id = r.source_id where s.layer = $1 and status = 'published' order by 1, r.id`,
    [layer],
  );
}
