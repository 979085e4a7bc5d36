import { DateTime } from "luxon";
import { type ChangeFormat, describeDifferences, describeWhy, type FeatureChange } from "../../model/layer/changes.ts";
import type { LayerFeature } from "../../model/layer/layer.ts";
import type { LayerColumn } from "../../model/layer/layer-columns.ts";
import type { DataRecord } from "../../model/record.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import { writeCsv } from "../layer/csv.ts";
import { featureWriter } from "../layer/geojson.ts";
import { type LayerExport, type Value, valuesIn } from "../layer/values.ts";
import { writeXlsx } from "../layer/xlsx.ts";

export interface ChangesExport extends Omit<LayerExport, "batches"> {
  /** A feature that is gone has only its change. */
  batches: AsyncIterable<[FeatureChange, LayerFeature?][]>;
  /** The town's, on whose clocks a spreadsheet gives the time of a change. */
  zone: string;
}

const MAX_SUMMARY = 2000;
/** What a spreadsheet says of each change, before the layer's own columns. */
const LEADING: [Pick<LayerColumn, "key" | "type">, (change: FeatureChange, zone: string) => Value | undefined][] = [
  [{ key: "change", type: "text" }, ({ change }) => change],
  [
    { key: "at", type: "datetime" },
    ({ at }, zone) => DateTime.fromJSDate(at, { zone }).toFormat("yyyy-MM-dd'T'HH:mm:ss", { locale: "en-US" }),
  ],
  [{ key: "record_name", type: "text" }, ({ caption }) => caption?.name],
  [{ key: "record_address", type: "text" }, ({ caption }) => caption?.address],
  [{ key: "why", type: "text" }, ({ why }) => why && describeWhy(why)],
  [
    { key: "what_differs", type: "text" },
    ({ differences }) => describeDifferences(differences).join("; ").slice(0, MAX_SUMMARY) || null,
  ],
];
const NOWHERE = { status: "unmatched" } as Geocoding;

export function writeChanges(format: ChangeFormat, job: ChangesExport): AsyncGenerator<string | Uint8Array> {
  return format === "jsonl" ? writeLines(job) : { csv: writeCsv, xlsx: writeXlsx }[format](asSheet(job));
}

async function* writeLines({ layer, columns, batches }: ChangesExport): AsyncGenerator<string> {
  const write = featureWriter(layer, columns);
  for await (const batch of batches) {
    const lines = batch.map(([{ id, change, at, why, caption }, feature]) => {
      const head = JSON.stringify({ id, change, at, why, last: feature ? undefined : caption });
      return `${head.slice(0, -1)},"feature":${feature ? write(feature) : "null"}}\n`;
    });
    yield lines.join("");
  }
}

/** A layer whose records are the sheet's rows, so that the layers' own writers guard its cells. */
function asSheet(job: ChangesExport): LayerExport {
  const valuesOf = valuesIn(job.layer, job.columns);
  const columns = [...LEADING.map(([column]) => column), ...job.columns];
  async function* rows(): AsyncGenerator<LayerFeature[]> {
    for await (const batch of job.batches) {
      yield batch.map(([change, feature]) => {
        const values = [...LEADING.map(([, get]) => get(change, job.zone)), ...(feature ? valuesOf(feature) : [])];
        return {
          geocoding: NOWHERE,
          ...feature,
          id: change.id,
          record: { ...values } as unknown as DataRecord,
        } as LayerFeature;
      });
    }
  }
  return { ...job, columns: columns.map(({ key, type }, at) => ({ key, type, field: String(at) })), batches: rows() };
}
