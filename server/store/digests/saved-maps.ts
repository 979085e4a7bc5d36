import { NotFoundError } from "../../model/errors.ts";
import { type SavedMap, withLayerRenamed } from "../../model/layer/saved-map.ts";
import { asJson, type Sql } from "../db/database.ts";

const MAP = 'm.id, name, view, layers, saved_by as "savedBy", saved_at as "savedAt"';
const STANDING = "from subscriptions where map_id = m.id and unsubscribed_at is null";

export function listSavedMaps(sql: Sql): Promise<(SavedMap & { subscribers: number; failing: number })[]> {
  return sql.query(
    `select ${MAP}, (select count(*)::int ${STANDING}) as subscribers, (select count(error)::int ${STANDING}) as failing
     from saved_maps m order by lower(name)`,
  );
}

export async function findSavedMap(sql: Sql, name: string): Promise<SavedMap | undefined> {
  return (await sql.query<SavedMap>(`select ${MAP} from saved_maps m where lower(name) = lower($1)`, [name]))[0];
}

export async function getSavedMap(sql: Sql, nameOrId: string | number): Promise<SavedMap> {
  const maps = await listSavedMaps(sql);
  const wanted = String(nameOrId).toLowerCase();
  const map = maps.find(({ id, name }) =>
    typeof nameOrId === "number" ? id === nameOrId : name.toLowerCase() === wanted,
  );
  if (map) return map;
  const names = maps.map(({ name }) => name).join(", ");
  throw new NotFoundError(
    `No map is saved as "${nameOrId}". ${names ? `The saved maps are: ${names}.` : "Save one first."}`,
  );
}

export async function putSavedMap(sql: Sql, map: Omit<SavedMap, "id" | "savedAt">): Promise<void> {
  await sql.query(
    `insert into saved_maps (name, view, layers, saved_by) values ($1, $2, $3, $4)
     on conflict (lower(name)) do update set name = $1, view = $2, layers = $3, saved_by = $4, saved_at = now()`,
    [map.name, map.view, asJson(map.layers), map.savedBy],
  );
}

export async function removeSavedMap(sql: Sql, id: number): Promise<void> {
  await sql.query("delete from saved_maps where id = $1", [id]);
}

export async function renameLayerInMaps(tx: Sql, from: string, to: string): Promise<void> {
  for (const { id, view, layers } of await listSavedMaps(tx)) {
    const renamed = layers.map((layer) => (layer === from ? to : layer));
    await tx.query("update saved_maps set view = $2, layers = $3 where id = $1", [
      id,
      withLayerRenamed(view, from, to),
      asJson(renamed),
    ]);
  }
}
