import type { Bounds } from "../../model/layer/bounds.ts";
import type { District } from "../../model/layer/layer-filter.ts";
import type { Sql } from "../db/database.ts";

/** The named areas of the town's district files. */
export function listDistricts(sql: Sql): Promise<(District & { bounds: Bounds })[]> {
  return sql.query(
    `select name, file, "fileId", json_build_array(ST_XMin(box), ST_YMin(box), ST_XMax(box), ST_YMax(box)) as bounds
     from (
       select attributes ->> 'name' as name, l.name as file, l.id as "fileId", ST_Extent(geom) as box
       from reference_layers l join reference_entries on layer_id = l.id
       where live and role = 'districts' and ST_Dimension(geom) = 2 and not ST_IsEmpty(geom) group by 1, 2, 3) d
     where name <> '' order by file, name`,
  );
}
