import { readPoint } from "../../geocode/locate/page-points.ts";
import type { Context } from "../../ingest/context.ts";
import { locateReply } from "../../ingest/crawl/locate-reply.ts";
import { openReader } from "../../ingest/crawl/reader.ts";
import { changeOfPlace } from "../../ingest/publish/change-of-place.ts";
import { withShapeApart } from "../../ingest/shapes.ts";
import { faultIn } from "../../lib/validate.ts";
import type { Layer, LayerFeature, LayerPart } from "../../model/layer/layer.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { FoundRecord } from "../../model/source/run.ts";
import type { NewEdit } from "../../store/edits/edits.ts";
import { getRun } from "../../store/runs/runs.ts";
import { locateAll } from "../geocoding/look-up.ts";

const POINT_DECIMALS = 7;

/** Where a record is once a value is corrected, if that is anywhere else. A corrected address must not keep its old pin. */
export async function placeCorrected(
  context: Context,
  feature: LayerFeature,
  field: string,
  value: string,
): Promise<NewEdit["placed"]> {
  // A line or polygon of its own says where it is, whatever its fields do.
  if (feature.shapeKind === "own") return undefined;
  const { [field]: _, ...others } = feature.record;
  const corrected = value ? { ...feature.record, [field]: value } : others;
  const [before, after] = (await locateAs(context, feature.runId, [feature.record, corrected])) as [
    FoundRecord,
    FoundRecord,
  ];
  if (before.query !== after.query || changeOfPlace(after, before)) return after;
  const { settings } = await getRun(context.db, feature.runId);
  const whole =
    settings.imported?.columns.address.includes(field) &&
    settings.address?.find((name) => !settings.imported?.columns.address.includes(name));
  if (whole && textsOf(feature.record[field]).join() !== value)
    throw faultIn("value", `The pin follows "${whole}", which was made of this field and others. Correct that.`);
  return undefined;
}

/** By the address or the coordinates that are given, or else as the layer's first source locates its records. */
export async function placeAdded(
  context: Context,
  layer: Layer,
  record: DataRecord,
  address?: string,
): Promise<NewEdit["placed"]> {
  const { runId, locatedBy } = layer.parts[0] as LayerPart;
  const [asSource] = address ? [] : await locateAs(context, runId, [record]);
  if (asSource && asSource.geocoding.reason !== "no-address") return asSource;
  const [longitude, latitude] =
    (address && readPoint(address)?.map((degrees) => degrees.toFixed(POINT_DECIMALS))) || [];
  const point = longitude && latitude && { longitude, latitude };
  const parts = point || (address ? { address } : record);
  const addressFields = point ? [] : address ? ["address"] : locatedBy.filter((field) => Object.hasOwn(record, field));
  const [located] = await locateAll(context.db, [{ record: parts, addressFields, page: [] }]);
  return located && { query: located.query, ...withShapeApart(located.geocoding) };
}

async function locateAs(context: Context, runId: number, records: DataRecord[]): Promise<FoundRecord[]> {
  const reader = await openReader(context, await getRun(context.db, runId));
  return locateReply(context.db, { ...reader, secrets: [] }, { records });
}
