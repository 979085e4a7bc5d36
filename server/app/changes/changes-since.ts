import { UnavailableError } from "../../model/errors.ts";
import { type FeatureChange, type Kind, MERGED_KINDS } from "../../model/layer/changes.ts";
import type { Layer, LayerFeature } from "../../model/layer/layer.ts";
import type { GeometryChoice } from "../../model/layer/shape.ts";
import { CHANGES } from "../../model/source/run.ts";
import { hasLostValues } from "../../store/changes/causes.ts";
import { pastParts } from "../../store/changes/past-runs.ts";
import type { Sql } from "../../store/db/database.ts";
import { batchRowsOf } from "../../store/features/shape-sql.ts";
import type { Viewer } from "../layers/open-layer.ts";
import { cursorOf, lookOf } from "./cursor.ts";
import { earlierLayer } from "./earlier-layer.ts";
import { featureChanges } from "./feature-changes.ts";
import { type Pair, readById } from "./pair.ts";
import { rowChanges } from "./row-changes.ts";

export interface Changes {
  /** As it is now. */
  layer: Layer;
  geometry?: GeometryChoice;
  /** The one to go on from. */
  cursor: string;
  /** News first, by kind and then by name. */
  changes: FeatureChange[];
}

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/** What turns an earlier export of a layer into the present one. A cursor keeps the geometry of its export. */
export async function changesSince(
  viewer: Viewer,
  present: Layer,
  since: string,
  choice?: GeometryChoice,
): Promise<Changes> {
  const { db } = viewer;
  const earlier = await earlierLayer(viewer, present, since);
  const geometry = choice ?? earlier.geometry;
  const isReshaped = earlier.look !== lookOf(present) || (earlier.isCursor && geometry !== earlier.geometry);
  const pair: Pair = { earlier, present, geometry, isReshaped, isVisitor: Boolean(viewer.onlyLayers) };
  const changes = present.merged ? await rowChanges(db, pair) : await featureChanges(viewer, pair);
  await refuseIfOvertaken(db, present);
  const kinds = kindsOf(present);
  changes.sort(
    (a, b) =>
      Number(b.isNews) - Number(a.isNews) ||
      kinds.indexOf(a.kind) - kinds.indexOf(b.kind) ||
      (a.isNews ? inOrder(a.caption?.name ?? "", b.caption?.name ?? "") : 0) ||
      (a.id < b.id ? -1 : 1),
  );
  return { layer: present, geometry, cursor: await cursorOf(db, present, geometry), changes };
}

export function kindsOf({ merged }: Layer): readonly Kind[] {
  return merged ? MERGED_KINDS : CHANGES;
}

/** Each change with its feature as it is now, a batch at a time. It fails at its end if they were not of one moment. */
export async function* withFeatures(
  sql: Sql,
  { layer, geometry, changes }: Changes,
): AsyncGenerator<[FeatureChange, LayerFeature?][]> {
  const rows = batchRowsOf(layer, geometry);
  for (let start = 0; start < changes.length; start += rows) {
    const batch = changes.slice(start, start + rows);
    const ids = batch.flatMap(({ id, change }) => (change === "gone" ? [] : id));
    const features = await readById(sql, layer, ids, geometry);
    if (features.size < ids.length) throw overtaken(layer);
    yield batch.map((change) => [change, features.get(change.id)]);
  }
  await refuseIfOvertaken(sql, layer);
}

/** A run goes with its source, and its volatile values go with the next run. A merged view's rows stay. */
async function refuseIfOvertaken(sql: Sql, layer: Layer): Promise<void> {
  if (layer.merged) return;
  const runs = layer.parts.map(({ runId }) => runId);
  const kept = (await pastParts(sql, layer.name, runs)).filter(({ departure }) => !departure);
  if (kept.length < runs.length || (await hasLostValues(sql, runs))) throw overtaken(layer);
}

function overtaken({ name }: Layer): UnavailableError {
  return new UnavailableError(`${name} was changed while it was being read. Ask for its changes again.`);
}
