import type { GeometryChoice } from "../../model/layer/shape.ts";
import type { AreaColumn } from "../../model/town/areas.ts";
import { asJson, type Sql } from "../db/database.ts";

/** All that it takes to open a layer again as a reader once had it. It is stored, so its keys keep their meanings. */
export interface LayerState {
  runs: number[];
  /** Of a merged view, which then has no runs. */
  snapshotId?: number;
  /** The edits that stood at this time. */
  editedAt: string | null;
  areaSets: AreaColumn[];
  /** A digest of its columns. Where there is none, they are worked out again. */
  look?: string;
  geometry?: GeometryChoice;
  /** It was read as of a date, and so may have had volatile values as their versions have them. */
  isReread?: boolean;
}

export async function saveCursor(sql: Sql, layer: string, id: string, state: LayerState): Promise<void> {
  await sql.query("insert into cursors values ($1, $2, $3) on conflict do nothing", [layer, id, asJson(state)]);
}

export async function readCursor(sql: Sql, layer: string, id: string): Promise<LayerState | undefined> {
  const text = "select state from cursors where layer = $1 and id = $2";
  return (await sql.query<{ state: LayerState }>(text, [layer, id]))[0]?.state;
}

/** The one of these that is the layer's, whatever the layer was called then. */
export async function cursorAmong(sql: Sql, layer: string, ids: string[]): Promise<string | undefined> {
  const text = "select id from cursors where layer = $1 and id = any($2)";
  return (await sql.query<{ id: string }>(text, [layer, ids]))[0]?.id;
}
