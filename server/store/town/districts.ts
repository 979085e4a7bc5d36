import type { Bounds } from "../../model/layer/bounds.ts";
import type { District } from "../../model/layer/layer-filter.ts";
import { titleOfSet } from "../../model/town/areas.ts";
import type { Sql } from "../db/database.ts";

/** The named areas of the town's districts, and of its sets of areas. */
export async function listDistricts(sql: Sql): Promise<(District & { bounds: Bounds })[]> {
  const all = await sql.query<District & { bounds: Bounds }>(
    `select name, file, "fileId", role, title as set, json_build_array(ST_XMin(box), ST_YMin(box), ST_XMax(box), ST_YMax(box)) as bounds
     from (
       select attributes ->> 'name' as name, l.name as file, l.id as "fileId", role, details #>> '{said,name}' as title,
         ST_Extent(geom) as box
       from reference_layers l join reference_entries on layer_id = l.id
       where live and role in ('districts', 'areas') and ST_Dimension(geom) = 2 and not ST_IsEmpty(geom) group by 1, l.id) d
     where name <> '' order by role desc, file, name`,
  );
  return all.map((district) => ({ ...district, set: titleOfSet(district.file, district.set) }));
}
