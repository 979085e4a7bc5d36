import { digest } from "../../lib/digest.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import type { GeometryChoice } from "../../model/layer/shape.ts";
import { hasLostValues } from "../../store/changes/causes.ts";
import { type LayerState, saveCursor } from "../../store/changes/cursors.ts";
import type { Sql } from "../../store/db/database.ts";

export const CURSOR = /^c[\da-f]{20}$/;

/** Names a layer as a reader has it, so that they can ask for what has changed since. One state has one cursor. */
export async function cursorOf(sql: Sql, layer: Layer, geometry?: GeometryChoice): Promise<string> {
  const runs = layer.merged ? [] : layer.parts.map(({ runId }) => runId);
  const state: LayerState = {
    runs,
    snapshotId: layer.merged?.snapshotId,
    editedAt: layer.edits?.at.toISOString() ?? null,
    areaSets: layer.areaSets ?? [],
    look: lookOf(layer),
    geometry,
    isReread: await hasLostValues(sql, runs),
  };
  // After an older backup is restored, run ids come again. Their times do not.
  const id = `c${digest(
    state,
    layer.parts.map(({ publishedAt }) => publishedAt),
  )}`;
  await saveCursor(sql, layer.name, id, state);
  return id;
}

/** Where this differs, so does every exported feature, since each carries every key. */
export function lookOf(layer: Layer): string {
  const columns = columnsOf(layer).map(({ key, type, field, reads }) => [key, type, field, reads].join());
  return digest(columns.sort(), Boolean(layer.grant?.hidesAddress), Boolean(layer.grant?.hidesLinks));
}
