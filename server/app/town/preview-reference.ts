import type { FeatureCollection } from "geojson";
import type { LayerPreview } from "../../contract/town.ts";
import { inPool, READING_FILES } from "../../ingest/threads.ts";
import { hasPosition, type ReferenceLayer } from "../../model/town/reference.ts";
import { inspectReference, type ReferenceOptions } from "../../reference/read-reference.ts";
import type { Sql } from "../../store/db/database.ts";

const EXAMPLES = 3;
const SAMPLE_FEATURES = 500;

/** Reads the town's files as adding them would, and keeps enough to show a person before anything is stored. */
export const previewReference = inPool(import.meta.url, preview, READING_FILES);

async function preview(_: Sql, paths: string[], options: ReferenceOptions): Promise<LayerPreview[]> {
  const previews: LayerPreview[] = [];
  for await (const { name, profile, layer, fault } of inspectReference(paths, options)) {
    previews.push({
      name,
      problem: fault?.message ?? null,
      role: layer?.role ?? null,
      fileColumns: profile.map(({ name, cells }) => ({
        name,
        examples: [...new Set(cells.filter(Boolean))].slice(0, EXAMPLES),
      })),
      columns: layer?.columns ?? {},
      entryCount: layer?.entries.length ?? 0,
      rejected: layer?.rejected ?? [],
      warnings: layer?.warnings ?? [],
      sample: sampleOf(layer?.entries ?? []),
    });
  }
  return previews;
}

function sampleOf(entries: ReferenceLayer["entries"]): FeatureCollection {
  const step = Math.ceil(entries.length / SAMPLE_FEATURES);
  const sample = entries.filter((_, at) => at % step === 0).filter(hasPosition);
  return {
    type: "FeatureCollection",
    features: sample.map(({ geometry, attributes }) => ({ type: "Feature", geometry, properties: attributes })),
  };
}
