import { noteDeparture } from "../../store/changes/departures.ts";
import type { Sql } from "../../store/db/database.ts";
import { listSources, type Source } from "../../store/sources/sources.ts";
import { layerToEdit } from "../layers/open-layer.ts";

/** Call it before a source is removed or moved. A layer that goes on must be able to tell its readers what went. */
export async function leaveLayer(tx: Sql, source: Source, how: "removed" | "moved"): Promise<void> {
  const goesOn = (await listSources(tx)).some(({ id, layer }) => layer === source.layer && id !== source.id);
  if (goesOn) await noteDeparture(tx, await layerToEdit(tx, source.layer), source.id, how === "moved");
}
