import type { Database, Sql } from "../db/database.ts";
import { renameLayerInMaps } from "../digests/saved-maps.ts";

// Any number will do, so long as every geoglean process takes the same one.
const LAYERS_LOCK = 4327;

/** A transaction in which no other changes which sources make up a layer, or who may read one. */
export function changingLayers<T>(db: Database, work: (tx: Sql) => Promise<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await tx.query("select pg_advisory_xact_lock($1)", [LAYERS_LOCK]);
    return work(tx);
  });
}

/** Whether the layer is public, a token names it, or outsiders get its digests. */
export async function isShared(sql: Sql, layer: string): Promise<boolean> {
  const grants = await sql.query(
    `select 1 from public_layers where layer = $1 union all select 1 from read_tokens where layers::jsonb ? $1
     union all select 1 from saved_maps m join subscriptions on map_id = m.id
     where layers::jsonb ? $1 and audience = 'granted' and unsubscribed_at is null`,
    [layer],
  );
  return grants.length > 0;
}

/** Takes a name out of a layer's grants, so that a new column does not inherit what a lost field of that name was given. */
export async function withdrawField(tx: Sql, layer: string, field: string): Promise<void> {
  await tx.query("update public_layers set fields = (fields::jsonb - $2::text)::json where layer = $1", [layer, field]);
  await tx.query(
    `update read_tokens set fields = jsonb_set(fields::jsonb, array[$1::text], (fields::jsonb -> $1::text) - $2::text)::json
     where fields::jsonb ? $1`,
    [layer, field],
  );
}

/** Gives all that belongs to a layer to its new name. */
export async function followRename(tx: Sql, from: string, to: string): Promise<void> {
  const renamed = (column: string): string => `case ${column} when $1 then $2 else ${column} end`;
  const [pair, ofLayer] = [`${renamed("listings")}, ${renamed("register")}`, "$1 in (listings, register)"];
  const statements = [
    "update public_layers set layer = $2 where layer = $1",
    `update read_tokens set layers = (select json_agg(${renamed("named")}) from json_array_elements_text(layers) as named)
     where layers::jsonb ? $1`,
    `update read_tokens set fields = (select json_object_agg(${renamed("key")}, value) from json_each(fields))
     where fields::jsonb ? $1`,
    ...["edits", "merged_views", "cursors", "departures"].map(
      (table) => `update ${table} set layer = $2 where layer = $1`,
    ),
    `insert into comparisons select ${pair}, columns from comparisons where ${ofLayer}
     on conflict (listings, register) do update set columns = excluded.columns`,
    `update reviews set (listings, register) = (${pair}) where ${ofLayer}`,
  ];
  for (const statement of statements) await tx.query(statement, [from, to]);
  await tx.query(`delete from comparisons where ${ofLayer}`, [from]);
  await renameLayerInMaps(tx, from, to);
}

/**
 * Ends the grants and edits of layers that have no source left, so that a later layer of the same name starts private
 * and bare. The edits of a source's own records go where it has gone.
 */
export async function endOrphanGrants(tx: Sql): Promise<void> {
  await tx.query(
    `update saved_maps set layers = to_json(array(
       select named from json_array_elements_text(layers) as named where named in (select layer from sources)))`,
  );
  await tx.query("update edits e set layer = s.layer from sources s where s.id = e.source_id and s.layer <> e.layer");
  for (const table of ["edits", "public_layers", "cursors", "departures"])
    await tx.query(`delete from ${table} where layer not in (select layer from sources)`);
  await tx.query(
    "update merged_views set layer = '', ended_at = coalesce(ended_at, now()) where layer not in (select layer from sources)",
  );
  await tx.query(
    `update read_tokens set layers = to_json(array(
       select named from json_array_elements_text(layers) as named where named in (select layer from sources))),
       fields = (select coalesce(json_object_agg(key, value), '{}') from json_each(fields) where key in (select layer from sources))
     where layers is not null`,
  );
}
