import { createHash, randomUUID } from "node:crypto";
import type { Point } from "geojson";
import { NotFoundError } from "../../model/errors.ts";
import type { Bounds } from "../../model/layer/bounds.ts";
import type {
  KeptFile,
  Reference,
  ReferenceEntry,
  ReferenceLayer,
  ReferenceRole,
  StoredLayer,
  Town,
} from "../../model/town/reference.ts";
import { mergeTowns } from "../../model/town/town.ts";
import { asJson, BATCH_ROWS, type Database, type Sql } from "../db/database.ts";
import { readSetting, writeSetting } from "../db/settings.ts";
import { refreshLayerViews } from "../layers/layer-views.ts";
import { pruneKeptFiles, reviveCopy } from "./kept-reference.ts";
import { followRemoval } from "./links.ts";
import { perRevision } from "./per-revision.ts";

/** Stored digests are of batches of this size. */
const BATCH_ENTRIES = 5000;

interface LayerRow {
  id: number;
  details: Omit<ReferenceLayer, "entries">;
  entryCount: number;
}

/**
 * Stores these layers, all or none, in place of every layer that their files gave before but the `spared` ones. What
 * they replace is kept, and its files' names are given back. The town's aliases are added to the stored ones.
 */
export async function saveReference(
  db: Database,
  { town, layers }: Reference,
  spared: string[] = [],
): Promise<string[]> {
  const ids: number[] = [];
  for (const layer of layers) ids.push(await stageLayer(db, layer));
  return revise(db, async (tx) => {
    await writeSetting(tx, "town", mergeTowns(await readSetting(tx, "town"), town));
    // A file that is added again as it is would only push a useful copy out.
    await tx.query(
      `delete from reference_layers where id = any($1) and file in (
         select file from reference_layers where id = any($1) or (live and name <> all($2)) group by file
         having array_agg(digest order by name) filter (where live) = array_agg(digest order by name) filter (where not live))`,
      [ids, spared],
    );
    const replaced = await tx.query<{ file: string }>(
      `update reference_layers set live = false, retired_at = now()
       where live and name <> all($2) and file in (select file from reference_layers where id = any($1)) returning file`,
      [ids, spared],
    );
    await tx.query("update reference_layers set live = true, added_at = now() where id = any($1)", [ids]);
    return [...new Set(replaced.map(({ file }) => file))];
  });
}

/** Takes one layer, or all the layers of one file, out of use. They are kept. */
export function removeLayers(db: Database, name: string): Promise<void> {
  return revise(db, async (tx) => {
    const removed = await tx.query(
      "update reference_layers set live = false, retired_at = now() where live and $1 in (name, file) returning id",
      [name],
    );
    if (removed.length) return followRemoval(tx, name);
    const names = (await listReference(tx)).map((layer) => layer.name);
    const known = names.length ? `Its layers are: ${names.join(", ")}.` : "It is empty.";
    throw new NotFoundError(`The town's files have no layer named "${name}". ${known}`);
  });
}

/** Puts back what was replaced or removed. */
export function restoreLayers(db: Database, name: string, copy?: number): Promise<KeptFile> {
  return revise(db, (tx) => reviveCopy(tx, name, copy));
}

export function changeTown(db: Database, change: (stored: Town | undefined) => Town): Promise<void> {
  return revise(db, async (tx) => writeSetting(tx, "town", change(await readSetting(tx, "town"))));
}

/** Writing the revision first locks its row, so that changes take turns. */
async function revise<T>(db: Database, change: (tx: Sql) => Promise<T>): Promise<T> {
  const result = await db.transaction(async (tx) => {
    await writeSetting(tx, "referenceRevision", randomUUID());
    return change(tx);
  });
  await pruneKeptFiles(db);
  // A set of areas is a column. A view that cannot be rewritten now is tried again after the next run, which says why.
  await refreshLayerViews(db, () => {});
  return result;
}

async function stageLayer(sql: Sql, { entries, ...details }: ReferenceLayer): Promise<number> {
  const [{ id }] = (await sql.query(
    "insert into reference_layers (name, role, details, entry_count) values ($1, $2, $3, $4) returning id",
    [details.name, details.role, asJson(details), entries.length],
  )) as [{ id: number }];
  const hash = createHash("sha256").update(asJson([details.name, details.role, details.said]));
  for (let start = 0; start < entries.length; start += BATCH_ENTRIES) {
    hash.update(asJson(entries.slice(start, start + BATCH_ENTRIES)));
  }
  for (let start = 0; start < entries.length; start += BATCH_ROWS) {
    const batch = asJson(entries.slice(start, start + BATCH_ROWS));
    await sql.query(
      `insert into reference_entries
       select $1, $2 + n - 1, attributes,
         case when ST_Dimension(geom) = 2 then mended(geom) else geom end, $4::boolean
       from rows from (json_to_recordset($3) as (attributes json, geometry text)) with ordinality
         as entry (attributes, geometry, n),
       lateral (select ST_SetSRID(ST_Force2D(ST_GeomFromGeoJSON(geometry)), 4326) as geom offset 0) shape`,
      [id, start, batch, details.role === "areas"],
    );
  }
  await sql.query("update reference_layers set digest = $2 where id = $1", [id, hash.digest("hex")]);
  return id;
}

export async function listReference(sql: Sql): Promise<StoredLayer[]> {
  return (await liveLayers(sql)).map(({ details, entryCount }) => ({ ...details, entryCount }));
}

/** The stored reference, or only its layers of the given roles, or those that pass a test. */
export async function loadReference(
  sql: Sql,
  only?: ReferenceRole[] | ((layer: LayerRow["details"]) => boolean),
): Promise<Reference | undefined> {
  const revision = await readSetting(sql, "referenceRevision");
  const town = await readSetting(sql, "town");
  if (!town) return undefined;
  const layers: ReferenceLayer[] = [];
  for (const row of await liveLayers(sql)) {
    const isWanted = Array.isArray(only) ? only.includes(row.details.role) : (only?.(row.details) ?? true);
    if (isWanted) layers.push({ ...row.details, entries: await entriesOf(sql, row) });
  }
  // A layer that was replaced meanwhile may have been read in part.
  return revision === (await readSetting(sql, "referenceRevision")) ? { town, layers } : loadReference(sql, only);
}

export const referenceBounds = perRevision(readBounds);

async function readBounds(sql: Sql): Promise<Bounds | undefined> {
  const [row] = await sql.query<{ bounds: Bounds }>(
    `select json_build_array(ST_XMin(box), ST_YMin(box), ST_XMax(box), ST_YMax(box)) as bounds
     from (select ST_Extent(geom) as box from reference_entries join reference_layers l on l.id = layer_id where live and not is_area) e
     where box is not null`,
  );
  return row?.bounds;
}

/** About so many entries, from all through the town's files, each as a point. */
export async function sampleEntries(sql: Sql, count: number): Promise<(ReferenceEntry & { geometry: Point })[]> {
  // A flood map may cover the state, and says nothing of where the town is.
  const layers = (await liveLayers(sql)).filter(({ details }) => details.role !== "areas");
  const step = Math.ceil(layers.reduce((sum, { entryCount }) => sum + entryCount, 0) / count) || 1;
  const wanted = layers.flatMap(({ id, entryCount }) =>
    Array.from({ length: Math.ceil(entryCount / step) }, (_, at) => ({ layer_id: id, position: at * step })),
  );
  return sql.query(
    `select ST_AsGeoJSON(ST_Centroid(geom))::json as geometry, attributes
     from json_to_recordset($1) as wanted (layer_id int, position int) join reference_entries using (layer_id, position)
     where not ST_IsEmpty(geom) order by layer_id, position`,
    [asJson(wanted)],
  );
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
