import { NotFoundError } from "../../model/errors.ts";
import { BY_HAND } from "../../model/layer/edit.ts";
import { grantedGeocoding, grantedRecord, grantOf } from "../../model/layer/grant.ts";
import type { FeatureVersion } from "../../model/layer/history.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { listEdits } from "../../store/edits/edits.ts";
import { featureHistory } from "../../store/features/versions.ts";
import { featuresById } from "../../store/layers/features.ts";
import { grantedFields, openLayer, type Viewer } from "./open-layer.ts";

const MAX_EDITS_READ = 10_000;

/** A feature's versions, as its source gave them. An outsider gets only granted fields, and none that was corrected. */
export async function historyFor(viewer: Viewer, name: string, id: string): Promise<FeatureVersion[]> {
  const { db, onlyLayers } = viewer;
  const layer = await openLayer(viewer, name);
  const versions = await featureHistory(db, layer.name, id);
  const [shown] = layer.edits ? await featuresById(db, layer, [id], "pin") : [];
  if (shown?.url === BY_HAND.url) return [];
  // It may be hidden, whether or not its site still has it.
  const mayBeHidden = onlyLayers && !shown && (layer.edits?.hasHidden || layer.edits?.hiding);
  if (!versions.length || mayBeHidden) throw new NotFoundError(`${name} has never had a feature with the id ${id}.`);
  if (!onlyLayers) return versions;

  const corrected = await correctedFields(viewer, layer, id);
  const fields = grantedFields(viewer, layer.name).filter((field) => !corrected.includes(field));
  const withheld = versions.flatMap(({ record }) => Object.keys(record)).filter((field) => !fields.includes(field));
  if (!withheld.length && !layer.grant) return versions;
  const grant = grantOf(layer, fields, withheld);
  return versions.map((version) => ({
    ...version,
    record: grantedRecord(version.record, fields),
    geocoding: grantedGeocoding(version.geocoding, grant),
    url: grant.hidesLinks ? "" : version.url,
  }));
}

async function correctedFields({ db }: Viewer, layer: Layer, feature: string): Promise<string[]> {
  const { edits } = await listEdits(db, layer.name, { feature, only: "standing", limit: MAX_EDITS_READ });
  return edits.flatMap(({ change }) => (change.kind === "value" ? change.field : []));
}
