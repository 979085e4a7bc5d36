import type { Layer } from "../../model/layer/layer.ts";
import type { Sql } from "../db/database.ts";
import { featuresSql } from "./features-sql.ts";

/** The ids of the first few pinned features that have each of these fields. One pass serves any number of fields. */
export async function idsHaving(sql: Sql, layer: Layer, fields: string[], perField: number): Promise<string[]> {
  if (!fields.length) return [];
  const rows = await sql.query<{ ids: string[] }>(
    `select (array_agg(f.feature_id order by f.feature_id))[1:$2] as ids
     from ${featuresSql(layer)} f, json_each_text(f.record) cell
     where f.geom is not null and cell.key = any($1::text[]) and cell.value is not null group by cell.key order by cell.key`,
    [fields, perField],
  );
  return [...new Set(rows.flatMap(({ ids }) => ids))];
}
