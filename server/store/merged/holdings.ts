import type { ListingVersion } from "../../model/analysis/listing.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { Correction } from "../../model/layer/merged.ts";
import { readHistory } from "../analysis/listings.ts";
import type { Sql } from "../db/database.ts";
import { readRows } from "../db/in-batches.ts";
import { inLayerSql } from "../layers/column-sql.ts";
import { featuresById } from "../layers/features.ts";
import { featuresSql, standsSql } from "../layers/features-sql.ts";

export async function countVersions(sql: Sql, { parts }: Layer): Promise<number> {
  const [row] = await sql.query<{ count: number }>(
    `select count(*)::int from runs r join feature_versions v on v.source_id = r.source_id and v.from_run <= r.id
     where r.id = any($1)`,
    [parts.map(({ runId }) => runId)],
  );
  return row?.count ?? 0;
}

/** A layer's versions, edited and with their latest volatile values. Those of the features that are hidden now come apart. */
export async function readVersions(
  sql: Sql,
  layer: Layer,
): Promise<Record<"versions" | "hidden", ListingVersion[]> & { hiddenRows: string[] }> {
  const idsOf = async (query: string): Promise<string[]> =>
    (await readRows<{ id: string }>(sql, query, "id", [])).map(({ id }) => id);
  const { edits } = layer;
  const hiding = `select feature_id as id from run_features f where ${inLayerSql(layer)}
    except select feature_id from ${featuresSql(layer)} f`;
  const ofRows = `select feature_id as id from edits e where ${standsSql(layer)} and kind = 'hide' and made_with is not null`;
  const hiddenRows = edits?.hasHidden ? await idsOf(ofRows) : [];
  const hidden = new Set([...hiddenRows, ...(edits?.hiding || edits?.hasHidden ? await idsOf(hiding) : [])]);
  const whole =
    edits && hidden.size
      ? await readHistory(sql, { ...layer, edits: { ...edits, hiding: undefined, hasHidden: false } })
      : [];
  const restless = await idsOf(
    `select feature_id as id from sightings f where ${inLayerSql(layer)} and record is not null`,
  );
  const records = new Map((await featuresById(sql, layer, restless, "pin")).map(({ id, record }) => [id, record]));
  const shown = (await readHistory(sql, layer)).filter(({ id }) => !hidden.has(id));
  return {
    versions: shown.map((version, at) => {
      const record = shown[at + 1]?.id !== version.id && records.get(version.id);
      return record ? { ...version, record } : version;
    }),
    hiddenRows,
    hidden: whole.filter(({ id }) => hidden.has(id)),
  };
}

/** The values that people have corrected or filled in, oldest first. */
export function readCorrections(sql: Sql, layer: Layer): Promise<Correction[]> {
  const query = `select e.id, feature_id as feature, (select name from sources where id = e.source_id) as source, field,
    source_value as was, geocoding is not null as "hasPlaced" from edits e where ${standsSql(layer)} and kind = 'value'`;
  return readRows(sql, query, "id", []);
}
