import type { AreaSet } from "../../model/town/areas.ts";
import type { Sql } from "../db/database.ts";

export type AreaSetName = Omit<AreaSet, "areas"> & { id: number };

/**
 * The town's files that had polygons at a moment, districts first. One that was added only later can have given no
 * figure then, so it is offered too, as it first was.
 */
export function listAreaSets(sql: Sql, asOf?: Date): Promise<AreaSetName[]> {
  return sql.query(
    `select id, name, role from (
       select distinct on (name) id, name, role, since > $1 as later from area_sets
       where until is null or until > $1 order by name, since, id) sets
     order by array_position(array['districts', 'postcodes', 'places', 'limit'], role), later, name`,
    [asOf ?? null],
  );
}

export async function readAreaSet(sql: Sql, id: number): Promise<AreaSet> {
  const [set] = await sql.query<AreaSet>("select name, role, areas from area_sets where id = $1", [id]);
  return set as AreaSet;
}
