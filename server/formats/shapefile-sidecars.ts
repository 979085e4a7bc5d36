import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { formatOfName } from "../model/file-formats.ts";
import { decodeText } from "../page/decode.ts";
import { unguarded } from "./csv-line.ts";
import type { FeatureSet } from "./read/feature-set.ts";

/** The tables in an exported Shapefile's zip that hold what the format cuts short. */
export const FULL_NAMES = { file: "columns.csv", header: ["short_name", "name"] };
export const LONG_VALUES = { file: "long-values.csv", header: ["id", "short_name", "value"] };

/** Those of a zip's files that are such tables, with their rows. */
export function sidecarsAmong(folder: string, files: string[]): Map<string, string[][]> {
  const sidecars = new Map<string, string[][]>();
  if (files.filter((file) => formatOfName(file) === "shapefile").length !== 1) return sidecars;
  for (const { file, header } of [FULL_NAMES, LONG_VALUES]) {
    const text = files.includes(file) ? decodeText(readFileSync(join(folder, file))) : "";
    if (text.split(/\r?\n/, 1)[0] !== header.join()) continue;
    const rows: string[][] = parse(text, {
      from: 2,
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_error: true,
    });
    sidecars.set(
      file,
      rows.map((row) => row.map(unguarded)),
    );
  }
  return sidecars;
}

/** A Shapefile's layer, with its names and texts in full. */
export function withSidecars(set: FeatureSet, sidecars: Map<string, string[][]>): FeatureSet {
  if (!sidecars.size) return set;
  const rows = sidecars.get(FULL_NAMES.file) ?? [];
  // The export's own `id` has that name already.
  const names = new Map(rows.filter(([, name]) => name !== "id").map(([short, name]) => [short, name]));
  const texts = new Map(sidecars.get(LONG_VALUES.file)?.map(([id, short, text]) => [`${id} ${short}`, text]));
  const inFull = (properties: Record<string, unknown>): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(properties).map(([short, value]) => {
        const long = texts.get(`${properties.id} ${short}`);
        // A text that was edited since the export stands.
        return [names.get(short) ?? short, value && long?.startsWith(String(value).slice(0, -1)) ? long : value];
      }),
    );
  return { ...set, features: set.features.map((one) => ({ ...one, properties: inFull(one.properties ?? {}) })) };
}
