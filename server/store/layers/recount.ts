import type { Bounds } from "../../model/layer/bounds.ts";
import { joinBounds, type Layer, type LayerPart } from "../../model/layer/layer.ts";
import { FORMS, type ShapeKind } from "../../model/layer/shape.ts";
import type { Contents } from "../../model/source/run.ts";
import type { Sql } from "../db/database.ts";
import { featuresSql } from "./features-sql.ts";

/** Like features of one run, which are counted together. */
interface Counted {
  runId: number;
  kind: ShapeKind | null;
  dimension: number | null;
  count: number;
  pinned: number;
  corners: number | null;
  bounds: Bounds | [null];
}

/** A layer's parts, with the counts and the extent of what its readers get. */
export async function recountedParts(sql: Sql, layer: Layer): Promise<LayerPart[]> {
  const groups = await sql.query<Counted>(
    `select "runId", kind, dimension, count, pinned, corners,
       json_build_array(ST_XMin(extent), ST_YMin(extent), ST_XMax(extent), ST_YMax(extent)) as bounds
     from (
       select run_id as "runId", shape_kind as kind, ST_Dimension(shape) as dimension, count(*)::int, count(geom)::int as pinned,
         sum(ST_NPoints(shape))::int as corners,
         ST_Extent(case when shape_kind <> 'lot' and geom is not null then shape else geom end) as extent
       from ${featuresSql(layer)} f group by 1, 2, 3) counted`,
  );
  return layer.parts.map((part) => {
    const own = groups.filter(({ runId }) => runId === part.runId);
    const contents: Contents = {
      ...part.contents,
      features: own.reduce((sum, { count }) => sum + count, 0),
      pinned: own.reduce((sum, { pinned }) => sum + pinned, 0),
      bounds: own.map(({ bounds }) => (bounds[0] === null ? null : bounds)).reduce(joinBounds, null),
      shapes: own.flatMap(({ kind, dimension, pinned, corners }) =>
        kind && pinned ? { kind, form: FORMS[dimension ?? 0] ?? "point", count: pinned, corners: corners ?? 0 } : [],
      ),
    };
    return { ...part, contents };
  });
}
