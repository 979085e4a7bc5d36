import type { PlacedVersion } from "../../model/analysis/place.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { Sql } from "../db/database.ts";
import { readRows } from "../db/in-batches.ts";
import { placedSql } from "../layers/features-sql.ts";

type Row = Omit<PlacedVersion, "layer" | "observedAt">;

/** The records that a person added, or placed by correcting their address, each as one version that stands. */
export async function placedListings(sql: Sql, layer: Layer): Promise<PlacedVersion[]> {
  const placed = placedSql(layer);
  if (!placed) return [];
  const rows = await readRows<Row>(
    sql,
    `select feature_id as id, s.name as source, record, query, geocoding, url, null as "pageHash", null as "fetchedAt",
       first_seen as "firstSeen", last_seen as "lastSeen", null as "untilRun", 'added' as change, true as current, null as next,
       coalesce((select max(id) from runs where source_id = s.id and status = 'published' and id <= f.run_id
         and observed_at <= f.first_seen), f.run_id) as "fromRun"
     from ${placed} f join sources s on s.id = f.source_id`,
    "id",
    [],
  );
  return rows.map((row) => {
    const [firstSeen, lastSeen] = [new Date(row.firstSeen).toISOString(), new Date(row.lastSeen).toISOString()];
    return { ...row, layer: layer.name, firstSeen, lastSeen, observedAt: firstSeen };
  });
}
