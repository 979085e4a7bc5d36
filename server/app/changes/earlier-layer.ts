import { z } from "zod";
import { groupBy } from "../../lib/group-by.ts";
import { faultIn } from "../../lib/validate.ts";
import type { InputError } from "../../model/errors.ts";
import { underGrant } from "../../model/layer/grant.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { areaColumnsOf } from "../../model/town/areas.ts";
import { momentIn } from "../../model/town/town-time.ts";
import { type LayerState, readCursor } from "../../store/changes/cursors.ts";
import { areaSetsSince, type PastPart, pastParts, pastRuns } from "../../store/changes/past-runs.ts";
import type { Sql } from "../../store/db/database.ts";
import { withEdits } from "../../store/edits/edited-layers.ts";
import { listAreaSets } from "../../store/town/areas.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { mergedAsShown, mergedBySnapshot } from "../inventory/open-merged.ts";
import { grantedFields, type Viewer } from "../layers/open-layer.ts";
import { CURSOR, lookOf } from "./cursor.ts";

export const since = z
  .union(
    [z.iso.date(), z.iso.datetime({ offset: true, local: true }), z.string().regex(CURSOR)],
    "must be a date such as 2026-03-31, a time such as 2026-03-31T09:00:00Z, or the cursor of an export",
  )
  .describe("The start of a day in the town, a time, or the cursor that an export or the last changes gave");

/** A layer as a reader had it, as far as that can still be read. */
export interface Earlier extends Pick<LayerState, "editedAt" | "geometry" | "isReread"> {
  /** The parts of sources that have left it give their columns, and no features. */
  layer: Layer;
  parts: PastPart[];
  look: string;
  isCursor: boolean;
}

export async function earlierLayer(viewer: Viewer, present: Layer, given: string): Promise<Earlier> {
  const [{ db }, { name }, isCursor] = [viewer, present, CURSOR.test(given)];
  const state = isCursor ? await readCursor(db, name, given) : await stateAt(db, present, given);
  const parts = state && (await pastParts(db, name, state.runs));
  if (!parts || parts.length < state.runs.length) {
    throw cannotHonour(
      `This cursor is not one of ${name}'s. It is of another layer, of one that was removed, or from after the backup that was restored.`,
    );
  }
  if (isCursor && !state.snapshotId !== !present.merged) {
    const [of, cure] = present.merged ? ["features", "Leave out --merged"] : ["merged view", "Add --merged"];
    throw faultIn("since", `This cursor is of the layer's ${of}. ${cure}, or give a date.`);
  }
  const layer = present.merged
    ? await mergedIn(viewer, present, state)
    : await featuresIn(viewer, present, state, parts);
  const { look = lookOf(layer), editedAt, geometry, isReread } = state;
  return { layer, parts, look, editedAt, geometry, isReread, isCursor };
}

async function mergedIn(
  viewer: Viewer,
  present: Layer,
  { snapshotId, editedAt, areaSets }: LayerState,
): Promise<Layer> {
  const layer = snapshotId
    ? await mergedBySnapshot(viewer, present, snapshotId)
    : await mergedAsShown(viewer, present.name, new Date(editedAt ?? 0));
  if (!layer) throw cannotHonour("The merged view that this cursor names is no longer kept, or had other fields.");
  const isGranted = ({ key }: { key: string }): boolean =>
    !viewer.onlyLayers || grantedFields(viewer, present.name).includes(key);
  return { ...layer, areaSets: areaSets.filter(isGranted) };
}

async function featuresIn(viewer: Viewer, present: Layer, state: LayerState, parts: PastPart[]): Promise<Layer> {
  const [{ db }, { name }] = [viewer, present];
  const stored: Layer = {
    name,
    areaSets: state.areaSets,
    parts: parts.map(({ departure, ...part }) => (departure ? { ...part, runId: -part.runId } : part)),
  };
  const [edited = stored] = state.editedAt ? await withEdits(db, [stored], new Date(state.editedAt)) : [];
  // Records that people added are read through the first part's source, which must be one that there is.
  const anySource = present.parts[0]?.source ?? "";
  const readable = {
    ...edited,
    parts: edited.parts.map((part) => (part.runId < 0 ? { ...part, source: anySource } : part)),
  };
  return viewer.onlyLayers ? underGrant(readable, grantedFields(viewer, name)) : readable;
}

export function cannotHonour(why: string): InputError {
  return faultIn("since", `${why} Export the layer again, and go on from that export's cursor.`);
}

/**
 * A day is history, in which a past file counts from its own date. A time stands for what an export then gave, unless
 * it is from before the layer was made.
 */
async function stateAt(sql: Sql, { name, merged }: Layer, given: string): Promise<LayerState> {
  const time = new Date(momentIn(await townZone(sql), given));
  if (time > new Date()) throw faultIn("since", `${given} is in the future. Give a date that has come.`);
  const all = await pastRuns(sql, name);
  const existed = all.some(({ loadedAt }) => loadedAt <= time);
  const clock = existed && given.includes("T") ? "loadedAt" : "publishedAt";
  if (merged && clock === "loadedAt" && all.some(({ publishedAt, loadedAt }) => publishedAt <= time && loadedAt > time))
    throw faultIn("since", "Past files have been loaded since that time. Give a day, or the cursor of an export.");
  const shown = all.filter(
    (run) => run[clock] <= time && !(run.joinedAt && run.joinedAt > time) && !(run.leftAt && run.leftAt <= time),
  );
  const later = existed ? (await areaSetsSince(sql, time)).map(({ id }) => id) : [];
  return {
    runs: [...groupBy(shown, ({ stay }) => stay).values()].map((runs) => runs.at(-1)?.runId ?? 0),
    editedAt: time.toISOString(),
    areaSets: areaColumnsOf((await listAreaSets(sql, time)).filter(({ id }) => !later.includes(id))),
  };
}
