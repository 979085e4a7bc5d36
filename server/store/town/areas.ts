import { LRUCache } from "lru-cache";
import { remember } from "../../lib/collections.ts";
import { type AreaFinder, areaFinder } from "../../model/town/area-finder.ts";
import { type AreaSet, type ListedAreaSet, titleOfSet } from "../../model/town/areas.ts";
import type { Sql } from "../db/database.ts";

const KEPT_SETS = 20;

/** A stored set never changes. */
const finders = new WeakMap<Sql, LRUCache<number, AreaFinder>>();

/**
 * The town's files that had polygons at a moment, districts first. One that was added only later can have given no
 * figure then, so it is offered too, as it first was.
 */
export async function listAreaSets(sql: Sql, asOf?: Date): Promise<ListedAreaSet[]> {
  const sets = await sql.query<ListedAreaSet>(
    `select id, name, role, title, figures from (
       select distinct on (name) id, name, role, title, figures, since > $1 as later from area_sets
       where until is null or until > $1 order by name, since, id) sets
     order by array_position(array['districts', 'areas', 'postcodes', 'places', 'limit'], role), later, name`,
    [asOf ?? null],
  );
  return sets.map((set) => ({ ...set, title: titleOfSet(set.name, set.title) }));
}

export async function readAreaSet(sql: Sql, id: number): Promise<AreaSet> {
  const [set] = await sql.query<AreaSet>("select name, role, areas from area_sets where id = $1", [id]);
  return set as AreaSet;
}

/** Gives a function for a pin's value in a set's column: its area, or its areas where they overlap. */
export async function areaCells(sql: Sql, id: number): Promise<(pin?: [number, number]) => string | string[] | null> {
  const kept = remember(finders, sql, () => new LRUCache<number, AreaFinder>({ max: KEPT_SETS }));
  const find = kept.get(id) ?? areaFinder(await readAreaSet(sql, id));
  kept.set(id, find);
  return (pin) => {
    const names = pin ? find(pin) : [];
    return names.length > 1 ? names : (names[0] ?? null);
  };
}
