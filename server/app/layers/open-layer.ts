import { NotFoundError } from "../../model/errors.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { Sql } from "../../store/db/database.ts";
import { listLayers } from "../../store/layers/layers.ts";

/** Whoever is reading: a route's context is one. */
export interface Viewer {
  db: Sql;
  /** For a caller who has no role, the only layers that they may hear of. */
  onlyLayers?: string[];
}

/**
 * The layers as this viewer gets them, now or at a moment. The map, the table, exports, tiles, OGC and analyses all
 * get theirs here, so what is decided here holds for every one of them.
 */
export async function openLayers({ db, onlyLayers }: Viewer, asOf?: Date): Promise<Layer[]> {
  return (await listLayers(db, asOf)).filter(({ name }) => onlyLayers?.includes(name) ?? true);
}

export async function openLayer(viewer: Viewer, name: string, asOf?: Date): Promise<Layer> {
  const layers = await openLayers(viewer, asOf);
  const layer = layers.find((other) => other.name === name);
  if (layer) return layer;
  const names = layers.map((other) => other.name).join(", ");
  throw new NotFoundError(
    `There is no layer named "${name}". ${names ? `The layers are: ${names}.` : "Add a source first."}`,
  );
}
