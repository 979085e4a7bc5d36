import { randomUUID } from "node:crypto";
import { NotFoundError } from "../model/errors.ts";
import type { Reference, ReferenceEntry, ReferenceLayer, ReferenceRole, Town } from "../model/reference.ts";
import type { Bounds } from "../model/run.ts";
import { mergeTowns } from "../model/town.ts";
import { asJson, type Database, type Sql } from "./database.ts";
import { readSetting, writeSetting } from "./settings.ts";

const BATCH_ENTRIES = 5000;

export type StoredLayer = Omit<ReferenceLayer, "entries"> & { entryCount: number };

interface LayerRow {
  id: number;
  details: Omit<ReferenceLayer, "entries">;
  entryCount: number;
}

/**
 * Stores these layers, all or none, in place of every layer that their files gave before. Other layers stay, and the
 * town's aliases are added to the stored ones.
 */
export async function saveReference(db: Database, { town, layers }: Reference): Promise<void> {
  await db.query("delete from reference_layers where not live and added_at < now() - interval '1 day'");
  const ids: number[] = [];
  for (const layer of layers) ids.push(await stageLayer(db, layer));
  const files = layers.map(({ file, name }) => file ?? name);
  const replaced = await revise(db, async (tx) => {
    await writeSetting(tx, "town", mergeTowns(await readSetting(tx, "town"), town));
    const old = await retire(tx, files);
    await tx.query("update reference_layers set live = true where id = any($1)", [ids]);
    return old;
  });
  await discard(db, replaced);
}

/** Removes one layer, or all the layers of one file. */
export async function removeLayers(db: Database, name: string): Promise<void> {
  const removed = await revise(db, async (tx) => {
    const ids = await retire(tx, [name]);
    if (ids.length) return ids;
    const names = (await listReference(tx)).map((layer) => layer.name);
    const known = names.length ? `Its layers are: ${names.join(", ")}.` : "It is empty.";
    throw new NotFoundError(`The reference has no layer named "${name}". ${known}`);
  });
  await discard(db, removed);
}

export function changeTown(db: Database, change: (stored: Town | undefined) => Town): Promise<void> {
  return revise(db, async (tx) => writeSetting(tx, "town", change(await readSetting(tx, "town"))));
}

/** Writing the revision first locks its row, so that changes take turns. */
function revise<T>(db: Database, change: (tx: Sql) => Promise<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await writeSetting(tx, "referenceRevision", randomUUID());
    return change(tx);
  });
}

async function retire(tx: Sql, names: string[]): Promise<number[]> {
  const rows = await tx.query<{ id: number }>(
    `update reference_layers set live = false
     where live and (name = any($1) or details ->> 'file' = any($1)) returning id`,
    [names],
  );
  return rows.map((row) => row.id);
}

async function discard(sql: Sql, ids: number[]): Promise<void> {
  await sql.query("delete from reference_layers where id = any($1)", [ids]);
}

async function stageLayer(sql: Sql, { entries, ...details }: ReferenceLayer): Promise<number> {
  const [{ id }] = (await sql.query(
    "insert into reference_layers (name, role, details, entry_count) values ($1, $2, $3, $4) returning id",
    [details.name, details.role, asJson(details), entries.length],
  )) as [{ id: number }];
  for (let start = 0; start < entries.length; start += BATCH_ENTRIES) {
    await sql.query(
      `insert into reference_entries
       select $1, $2 + n - 1, attributes,
         case when ST_Dimension(geom) = 2 then ST_CollectionExtract(ST_MakeValid(geom), 3) else geom end
       from rows from (json_to_recordset($3) as (attributes json, geometry text)) with ordinality
         as entry (attributes, geometry, n),
       lateral (select ST_SetSRID(ST_Force2D(ST_GeomFromGeoJSON(geometry)), 4326) as geom offset 0) shape`,
      [id, start, asJson(entries.slice(start, start + BATCH_ENTRIES))],
    );
  }
  return id;
}

export async function listReference(sql: Sql): Promise<StoredLayer[]> {
  return (await liveLayers(sql)).map(({ details, entryCount }) => ({ ...details, entryCount }));
}

/** The stored reference, or only its layers of the given roles. */
export async function loadReference(sql: Sql, roles?: ReferenceRole[]): Promise<Reference | undefined> {
  const revision = await readSetting(sql, "referenceRevision");
  const town = await readSetting(sql, "town");
  if (!town) return undefined;
  const layers: ReferenceLayer[] = [];
  for (const row of await liveLayers(sql)) {
    if (!roles || roles.includes(row.details.role)) layers.push({ ...row.details, entries: await entriesOf(sql, row) });
  }
  // A layer that was replaced meanwhile may have been read in part.
  return revision === (await readSetting(sql, "referenceRevision")) ? { town, layers } : loadReference(sql, roles);
}

export async function referenceBounds(sql: Sql): Promise<Bounds | undefined> {
  const [row] = await sql.query<{ bounds: Bounds }>(
    `select json_build_array(ST_XMin(box), ST_YMin(box), ST_XMax(box), ST_YMax(box)) as bounds
     from (select ST_Extent(geom) as box from reference_entries join reference_layers l on l.id = layer_id where live) e
     where box is not null`,
  );
  return row?.bounds;
}

/** About so many positions, from all through the town's files. */
export async function samplePositions(sql: Sql, count: number): Promise<[number, number][]> {
  const rows = await sql.query<{ lon: number; lat: number }>(
    `select ST_X(ST_Centroid(geom)) as lon, ST_Y(ST_Centroid(geom)) as lat
     from reference_layers l,
       generate_series(0, entry_count - 1, (select sum(entry_count)::int / $1 + 1 from reference_layers where live)) n,
       lateral (select geom from reference_entries where layer_id = l.id and position = n offset 0) entry
     where live and not ST_IsEmpty(geom) order by name, n`,
    [count],
  );
  return rows.map(({ lon, lat }) => [lon, lat]);
}

function liveLayers(sql: Sql): Promise<LayerRow[]> {
  return sql.query('select id, details, entry_count as "entryCount" from reference_layers where live order by name');
}

async function entriesOf(sql: Sql, { id, entryCount }: LayerRow): Promise<ReferenceEntry[]> {
  const entries: ReferenceEntry[] = [];
  for (let start = 0; start < entryCount; start += BATCH_ENTRIES) {
    // One text for the batch: the embedded driver is slow for each row that it returns.
    const [batch] = await sql.query<{ json: string | null }>(
      `select string_agg('{"geometry":' || ST_AsGeoJSON(geom, 15) || ',"attributes":' || attributes::text || '}', ','
         order by position) as json
       from reference_entries where layer_id = $1 and position >= $2 and position < $3`,
      [id, start, start + BATCH_ENTRIES],
    );
    entries.push(...JSON.parse(`[${batch?.json ?? ""}]`));
  }
  return entries;
}
