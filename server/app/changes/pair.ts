import type { Layer, LayerFeature } from "../../model/layer/layer.ts";
import type { GeometryChoice } from "../../model/layer/shape.ts";
import type { Sql } from "../../store/db/database.ts";
import { batchRowsOf } from "../../store/features/shape-sql.ts";
import { featuresById } from "../../store/layers/features.ts";
import type { Earlier } from "./earlier-layer.ts";

/** Two states of a layer that are compared. */
export interface Pair {
  earlier: Earlier;
  present: Layer;
  geometry?: GeometryChoice;
  /** The columns differ, or the kind of geometry. */
  isReshaped: boolean;
  isVisitor: boolean;
}

/** As many at a time as can be read of both states. */
export function* batchesOf<Item>({ earlier, present, geometry }: Pair, items: Item[]): Generator<Item[]> {
  const rows = Math.min(batchRowsOf(present, geometry), batchRowsOf(earlier.layer, geometry));
  for (let start = 0; start < items.length; start += rows) yield items.slice(start, start + rows);
}

export async function readById(
  sql: Sql,
  layer: Layer,
  ids: string[],
  geometry?: GeometryChoice,
): Promise<Map<string, LayerFeature>> {
  const features = layer.parts.length && ids.length ? await featuresById(sql, layer, ids, geometry) : [];
  return new Map(features.map((feature) => [feature.id, feature]));
}
