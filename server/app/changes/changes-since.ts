import { UnavailableError } from "../../model/errors.ts";
import type { FeatureChange } from "../../model/layer/changes.ts";
import { underGrant } from "../../model/layer/grant.ts";
import type { Layer, LayerFeature } from "../../model/layer/layer.ts";
import type { GeometryChoice } from "../../model/layer/shape.ts";
import { CHANGES } from "../../model/source/run.ts";
import { hasLostValues } from "../../store/changes/causes.ts";
import { pastParts } from "../../store/changes/past-runs.ts";
import type { Sql } from "../../store/db/database.ts";
import { batchRowsOf } from "../../store/features/shape-sql.ts";
import { featuresById } from "../../store/layers/features.ts";
import { grantedFields, type Viewer } from "../layers/open-layer.ts";
import { cursorOf, lookOf } from "./cursor.ts";
import { captioner } from "./differences.ts";
import { earlierLayer } from "./earlier-layer.ts";
import { type Case, type Comparing, judge } from "./judge.ts";
import { type Suspect, suspectsOf } from "./suspects.ts";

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
  const { byId, shared } = await suspectsOf(db, earlier, present, isReshaped);
  const how: Comparing = { earlier, present, shared, isReshaped, isVisitor: Boolean(viewer.onlyLayers) };
  const changeOf = judge(how);

  const [suspects, rows] = [[...byId], Math.min(batchRowsOf(present, geometry), batchRowsOf(earlier.layer, geometry))];
  const changes: FeatureChange[] = [];
  for (let start = 0; start < suspects.length; start += rows) {
    const cases = await casesOf(db, how, suspects.slice(start, start + rows), geometry);
    const found = cases.flatMap((one) => changeOf(one) ?? []);
    changes.push(...(how.isVisitor ? await forVisitor(viewer, how, cases, found) : found));
  }
  await refuseIfOvertaken(db, present);
  changes.sort(
    (a, b) =>
      Number(b.isNews) - Number(a.isNews) ||
      CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change) ||
      (a.isNews ? inOrder(a.caption?.name ?? "", b.caption?.name ?? "") : 0) ||
      (a.id < b.id ? -1 : 1),
  );
  return { layer: present, geometry, cursor: await cursorOf(db, present, geometry), changes };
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
    const features = await read(sql, layer, ids, geometry);
    yield batch.map((change) => [change, features.get(change.id)]);
  }
  await refuseIfOvertaken(sql, layer);
}

async function casesOf(
  sql: Sql,
  { earlier, present }: Comparing,
  suspects: [string, Suspect][],
  geometry?: GeometryChoice,
): Promise<Case[]> {
  const ids = suspects.map(([id]) => id);
  const [before, now] = await Promise.all([read(sql, earlier.layer, ids, geometry), read(sql, present, ids, geometry)]);
  const unedited = (layer: Layer, has: typeof now, other: typeof now): ReturnType<typeof read> =>
    read(
      sql,
      { ...layer, edits: undefined },
      layer.edits ? ids.filter((id) => other.has(id) && !has.has(id)) : [],
      "pin",
    );
  const hidden = [await unedited(earlier.layer, before, now), await unedited(present, now, before)];
  return suspects.map(([id, suspect]) => ({
    ...suspect,
    id,
    before: before.get(id),
    now: now.get(id),
    isHidden: hidden.some((some) => some.has(id)),
  }));
}

/** A visitor is told what went only where its source dropped it, and as today's edits would show it. */
async function forVisitor(
  viewer: Viewer,
  { earlier, present }: Comparing,
  cases: Case[],
  changes: FeatureChange[],
): Promise<FeatureChange[]> {
  const dropped = cases.flatMap(({ id, before, now, isHidden }) => (before && !now && !isHidden ? id : []));
  const layer = underGrant({ ...earlier.layer, edits: present.edits }, grantedFields(viewer, present.name));
  const [told, captionOf] = [
    await read(viewer.db, { ...layer, grant: earlier.layer.grant ?? layer.grant }, dropped, "pin"),
    captioner(layer),
  ];
  return changes.map((change) => {
    const feature = told.get(change.id);
    return change.change === "gone"
      ? { ...change, caption: feature ? captionOf(feature) : null, pin: undefined }
      : change;
  });
}

async function read(
  sql: Sql,
  layer: Layer,
  ids: string[],
  geometry?: GeometryChoice,
): Promise<Map<string, LayerFeature>> {
  const features = layer.parts.length && ids.length ? await featuresById(sql, layer, ids, geometry) : [];
  return new Map(features.map((feature) => [feature.id, feature]));
}

/** A run goes with its source, and its volatile values go with the next run. */
async function refuseIfOvertaken(sql: Sql, { name, parts }: Layer): Promise<void> {
  const runs = parts.map(({ runId }) => runId);
  const kept = (await pastParts(sql, name, runs)).filter(({ departure }) => !departure);
  if (kept.length === runs.length && !(await hasLostValues(sql, runs))) return;
  throw new UnavailableError(`${name} was changed while it was being read. Ask for its changes again.`);
}
