import type { FeatureChange } from "../../model/layer/changes.ts";
import { underGrant } from "../../model/layer/grant.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { Sql } from "../../store/db/database.ts";
import { grantedFields, type Viewer } from "../layers/open-layer.ts";
import { captioner } from "./differences.ts";
import { type Case, type Comparing, judge } from "./judge.ts";
import { batchesOf, type Pair, readById } from "./pair.ts";
import { type Suspect, suspectsOf } from "./suspects.ts";

/** The changes to a layer's own features, as against its merged rows. */
export async function featureChanges(viewer: Viewer, pair: Pair): Promise<FeatureChange[]> {
  const { db } = viewer;
  const { byId, shared } = await suspectsOf(db, pair);
  const how: Comparing = { ...pair, shared };
  const changeOf = judge(how);
  const changes: FeatureChange[] = [];
  for (const suspects of batchesOf(pair, [...byId])) {
    const cases = await casesOf(db, how, suspects);
    const found = cases.flatMap((one) => changeOf(one) ?? []);
    changes.push(...(how.isVisitor ? await forVisitor(viewer, how, cases, found) : found));
  }
  return changes;
}

async function casesOf(sql: Sql, { earlier, present, geometry }: Pair, suspects: [string, Suspect][]): Promise<Case[]> {
  const ids = suspects.map(([id]) => id);
  const [before, now] = await Promise.all([
    readById(sql, earlier.layer, ids, geometry),
    readById(sql, present, ids, geometry),
  ]);
  const unedited = (layer: Layer, has: typeof now, other: typeof now): ReturnType<typeof readById> =>
    readById(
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
    await readById(viewer.db, { ...layer, grant: earlier.layer.grant ?? layer.grant }, dropped, "pin"),
    captioner(layer),
  ];
  return changes.map((change) => {
    const feature = told.get(change.id);
    return change.change === "gone"
      ? { ...change, caption: feature ? captionOf(feature) : null, pin: undefined }
      : change;
  });
}
