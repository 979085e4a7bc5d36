import { promisify } from "node:util";
import { type AsyncZippable, zip } from "fflate";
import { portableName } from "../../lib/file-names.ts";
import { UsageError } from "../../model/errors.ts";
import type { LayerFeature } from "../../model/layer/layer.ts";
import { shorten, tableNames } from "../../model/layer/layer-columns.ts";
import { type Form, formOf } from "../../model/layer/shape.ts";
import { csvLine } from "../csv-line.ts";
import { FULL_NAMES, LONG_VALUES } from "../shapefile-sidecars.ts";
import type { Row } from "./convert.ts";
import type { Converted } from "./convert-worker.ts";
import { convertGeometries, tableOf } from "./gis-files.ts";
import { geometryOf, type LayerExport } from "./values.ts";

const MAX_NAME_BYTES = 10;
const MAX_TEXT_BYTES = 254;
const MAX_COLUMNS = 255;
/** Names that would be cut to nonsense, or to each other. */
const SHORT_NAMES = new Map([
  ["geo_precision", "geo_prec"],
  ["geo_address", "geo_addr"],
  ["geo_place_id", "geo_place"],
  ["src_first_seen", "src_first"],
  ["src_last_seen", "src_last"],
  ["src_dropped", "src_drop"],
  ["src_conflicts", "src_confl"],
]);

/**
 * A zipped Shapefile, or one for each form of geometry.
 * The format cuts names and texts short, so the archive also has `columns.csv`, which gives each
 * short name's full one, and `long-values.csv`, with the whole of every text that was cut.
 */
export async function* writeShapefile(job: LayerExport): AsyncGenerator<Uint8Array> {
  const keys = job.columns.map((column) => column.key);
  if (keys.length >= MAX_COLUMNS) {
    throw new UsageError(`A Shapefile holds ${MAX_COLUMNS} columns, and this layer has more. Export a GeoPackage.`);
  }
  const names = tableNames(keys.map(shortNameOf), ["id", "fid", "shape", "wkt"], MAX_NAME_BYTES);
  const longValues: string[] = [];
  const sets: [Form, Converted][] = [];
  for (const form of job.forms) {
    const { parts, count } = await convertForm(job, form, names, longValues);
    if (count || (!sets.length && form === job.forms.at(-1))) sets.push([form, parts]);
  }
  const stemOf = (form: Form): string => portableName(sets.length > 1 ? `${job.layer.name}_${form}s` : job.layer.name);
  if (sets.length > 1) {
    const stems = sets.map(([form]) => `${stemOf(form)}.shp`);
    job.note(`A Shapefile holds one type of geometry, so the layer is split: ${stems.join(", ")}.`);
  }

  const files: AsyncZippable = Object.fromEntries(
    sets.flatMap(([form, parts]) =>
      Object.entries(parts).map(([ending, bytes]) => [`${stemOf(form)}.${ending}`, bytes]),
    ),
  );
  const nameMap = names.map((name, index) => csvLine([name, keys[index] ?? null]));
  files[FULL_NAMES.file] = csvFile(FULL_NAMES.header, nameMap);
  if (longValues.length) files[LONG_VALUES.file] = csvFile(LONG_VALUES.header, longValues);
  yield await promisify<AsyncZippable, Uint8Array>(zip)(files);
}

/** The features of one form. Those with no geometry go with the first. */
async function convertForm(
  job: LayerExport,
  form: Form,
  names: string[],
  longValues: string[],
): Promise<{ parts: Converted; count: number }> {
  let count = 0;
  async function* features(): AsyncGenerator<LayerFeature[]> {
    for await (const batch of job.batches) {
      const some = batch.filter((feature) => {
        const geometry = geometryOf(feature);
        return (geometry ? formOf(geometry) : job.forms[0]) === form;
      });
      count += some.length;
      yield some;
    }
  }
  const table = tableOf({ ...job, batches: features() }, names);
  async function* batches(): AsyncGenerator<Row[]> {
    for await (const rows of table.batches) yield rows.map(cutShort);
  }
  function cutShort(row: Row): Row {
    return row.map((cell, index) => {
      const short = typeof cell === "string" && table.types[index] !== "WKT" ? shorten(cell, MAX_TEXT_BYTES) : cell;
      if (short !== cell) longValues.push(csvLine([row[0] ?? null, table.names[index] ?? null, cell]));
      return short;
    });
  }
  // The format has dates but no times, which therefore stay ISO text.
  const types = table.types.map((type) => (type === "DateTime" ? "String(24)" : type));
  const options = ["-f", "ESRI Shapefile", "-lco", "ENCODING=UTF-8", "-lco", "RESIZE=YES"];
  const parts = await convertGeometries({ ...job, forms: [form] }, { ...table, types, batches: batches() }, options);
  return { parts, count };
}

/** ArcGIS takes only plain letters, digits and underscores, with a letter first. */
function shortNameOf(key: string): string {
  const plain = key.normalize("NFD").replace(/\p{M}/gu, "").replace(/\W+/g, "_");
  const stem = /^(.+)_value$/.exec(plain)?.[1];
  const short = SHORT_NAMES.get(key) ?? (stem && plain.length > MAX_NAME_BYTES ? `${stem.slice(0, 6)}_val` : plain);
  return short.replace(/^(?![a-z])/i, "f");
}

function csvFile(header: string[], lines: string[]): Uint8Array {
  return Buffer.from(`\uFEFF${csvLine(header)}${lines.join("")}`);
}
