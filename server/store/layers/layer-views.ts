import pg from "pg";
import { digest } from "../../lib/digest.ts";
import { messageOf } from "../../model/errors.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { columnsOf, shorten, tableNames } from "../../model/layer/layer-columns.ts";
import type { Database, Sql } from "../db/database.ts";
import { withLiveEdits } from "../edits/edited-layers.ts";
import { givesShapeSql } from "../features/shape-sql.ts";
import { areaSql, columnSql, fieldSql } from "./column-sql.ts";
import { featuresSql } from "./features-sql.ts";
import { listLayers } from "./layers.ts";

const MAX_NAME_BYTES = 63;
// A GIS that is reading a view holds a lock on it, and everyone else would queue behind our wait.
const LOCK_LIMIT = "2s";
const MARK = "Kept by geoglean";

interface StoredView {
  name: string;
  comment: string | null;
  columns: string[];
}

/**
 * Gives each layer a typed view in the schema `layers`. A view follows the published runs by itself, so it is only
 * rewritten when its columns change. One that cannot be rewritten stays as it is, until the next run tries again.
 */
export async function refreshLayerViews(db: Database, warn: (message: string) => void): Promise<void> {
  if (db.kind !== "postgres") return;
  const stored = await readViews(db);
  const attempt = (name: string, work: (tx: Sql) => Promise<unknown>): Promise<unknown> =>
    db
      .transaction((tx) => tx.script(`set local lock_timeout = '${LOCK_LIMIT}'`).then(() => work(tx)))
      .catch((error) => warn(`The view ${qualified(name)} keeps its old columns: ${messageOf(error)}.`));

  const layers = await withLiveEdits(db, await listLayers(db));
  for (const layer of layers.filter(({ parts }) => parts.length)) {
    const write = rewriting(layer, stored);
    if (write) await attempt(viewNameOf(layer.name), write);
  }
  for (const { name, comment } of stored) {
    if (!comment?.startsWith(MARK) || layers.some((layer) => viewNameOf(layer.name) === name)) continue;
    await attempt(name, (tx) => tx.script(`drop view if exists ${qualified(name)}`));
  }
}

/**
 * The last step in publishing on PostgreSQL, so that a run is never seen before its layer's view. If the view cannot
 * be written, the run still publishes, and `refreshLayerViews` tries again and says why.
 */
export async function publishLayerView(tx: Sql, runId: number): Promise<void> {
  const own = (await listLayers(tx)).filter(({ parts }) => parts.some((part) => part.runId === runId));
  const [layer] = await withLiveEdits(tx, own);
  const write = layer && rewriting(layer, await readViews(tx));
  if (!write) return;
  await tx.script(`savepoint before_view; set local lock_timeout = '${LOCK_LIMIT}'`);
  await write(tx).catch(() => tx.script("rollback to before_view"));
}

/** Keeps the grants on a renamed layer's view. `refreshLayerViews` then points it at the new name. */
export async function renameLayerView(db: Database, from: string, to: string): Promise<void> {
  if (db.kind !== "postgres") return;
  const rename = `set local lock_timeout = '${LOCK_LIMIT}';
    alter view if exists ${qualified(viewNameOf(from))} rename to ${pg.escapeIdentifier(viewNameOf(to))}`;
  await db.transaction((tx) => tx.script(rename));
}

export function viewNameOf(layer: string): string {
  const suffix = `_${digest(layer).slice(0, 6)}`;
  return shorten(layer, MAX_NAME_BYTES) === layer ? layer : shorten(layer, MAX_NAME_BYTES - suffix.length) + suffix;
}

function readViews(sql: Sql): Promise<StoredView[]> {
  return sql.query<StoredView>(
    `select relname as name, obj_description(oid, 'pg_class') as comment,
       array(select attname::text from pg_attribute where attrelid = c.oid and attnum > 0 order by attnum) as columns
     from pg_class c where relnamespace = to_regnamespace('layers') and relkind = 'v'`,
  );
}

/** Nothing, where the layer's view already has its columns. */
function rewriting(layer: Layer, stored: StoredView[]): ((tx: Sql) => Promise<void>) | undefined {
  const old = stored.find((view) => view.name === viewNameOf(layer.name));
  const columns = viewColumns(layer);
  const comment = `${MARK} (${digest(rowsOf(layer), [...columns])})`;
  return old?.comment === comment ? undefined : (tx): Promise<void> => writeView(tx, layer, columns, comment, old);
}

/** Each column's name, and its SQL. */
function viewColumns(layer: Layer): Map<string, string> {
  const columns = columnsOf(layer);
  const givesShape = givesShapeSql(layer);
  const geometries: [string, string][] = givesShape
    ? [
        ["geom", `(case when ${givesShape} then f.shape else f.geom end)::geometry(Geometry, 4326)`],
        ["geo_pin", "f.geom"],
      ]
    : [["geom", "f.geom"]];
  const names = tableNames(
    columns.map((column) => column.key),
    ["id", ...geometries.map(([name]) => name)],
    MAX_NAME_BYTES,
  );
  const values = columns.map((column) => {
    const areas = layer.areaSets?.find(({ key }) => key === column.key);
    if (areas) return areaSql(areas.name);
    return column.field !== undefined && !column.reads
      ? `cell_text(${fieldSql(column.field)})`
      : columnSql(column, layer);
  });
  const named = names.map((name, index): [string, string] => [name, values[index] as string]);
  return new Map([["id", "f.feature_id"], ...named, ...geometries]);
}

/** Old columns keep their places and new ones go last, so that grants, and views built on this one, survive. */
async function writeView(
  tx: Sql,
  layer: Layer,
  columns: Map<string, string>,
  comment: string,
  old?: StoredView,
): Promise<void> {
  const view = qualified(viewNameOf(layer.name));
  const order = new Set([...(old?.columns ?? []).filter((name) => columns.has(name)), ...columns.keys()]);
  const create = `create or replace view ${view} as
    select ${[...order].map((name) => `${columns.get(name)} as ${pg.escapeIdentifier(name)}`).join(", ")}
    from ${rowsOf(layer)} f;
    comment on view ${view} is ${pg.escapeLiteral(comment)}`;
  await tx.script("savepoint in_place");
  await tx.script(create).catch(async () => {
    // A column has gone or changed its type, which takes a new view.
    await tx.script("rollback to in_place");
    const readers = await tx.query<{ role: string }>(
      `select case grantee when 0 then 'public' else grantee::regrole::text end as role
       from pg_class, aclexplode(relacl) where oid = to_regclass($1) and privilege_type = 'SELECT'`,
      [view],
    );
    await tx.script(`drop view if exists ${view}; ${create}`);
    for (const { role } of readers) await tx.script(`grant select on ${view} to ${role}`);
  });
}

function rowsOf(layer: Layer): string {
  return featuresSql(
    layer,
    `(select f.* from sources s join run_features f on f.run_id = s.published_run_id and f.source_id = s.id
    where s.layer = ${pg.escapeLiteral(layer.name)})`,
  );
}

function qualified(name: string): string {
  return `layers.${pg.escapeIdentifier(name)}`;
}
