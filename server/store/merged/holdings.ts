import type { ListingVersion } from "../../model/analysis/listing.ts";
import type { Layer } from "../../model/layer/layer.ts";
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

/** A layer's versions as its readers get them: with the latest volatile values, and with no past for what is hidden. */
export async function readVersionsShown(sql: Sql, layer: Layer): Promise<ListingVersion[]> {
  const idsOf = async (query: string): Promise<string[]> =>
    (await readRows<{ id: string }>(sql, query, "id", [])).map(({ id }) => id);
  // A rule may hide a feature's present version and not its earlier ones, which would then look like a closure.
  const hiding = `select feature_id as id from run_features f where ${inLayerSql(layer)}
    except select feature_id from ${featuresSql(layer)} f`;
  const hidden = new Set(layer.edits?.hiding ? await idsOf(hiding) : []);
  const restless = await idsOf(
    `select feature_id as id from sightings f where ${inLayerSql(layer)} and record is not null`,
  );
  const records = new Map((await featuresById(sql, layer, restless, "pin")).map(({ id, record }) => [id, record]));
  const versions = (await readHistory(sql, layer)).filter(({ id }) => !hidden.has(id));
  return versions.map((version, at) => {
    const record = versions[at + 1]?.id !== version.id && records.get(version.id);
    return record ? { ...version, record } : version;
  });
}

/** The values that people have corrected or filled in, oldest first. */
export function readCorrections(
  sql: Sql,
  layer: Layer,
): Promise<{ feature: string; source: string; field: string; hasPlaced: boolean }[]> {
  const query = `select e.id, feature_id as feature, (select name from sources where id = e.source_id) as source, field,
    geocoding is not null as "hasPlaced" from edits e where ${standsSql(layer)} and kind = 'value'`;
  return readRows(sql, query, "id", []);
}
