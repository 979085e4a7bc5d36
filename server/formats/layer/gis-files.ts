import { tableNames } from "../../model/layer/layer-columns.ts";
import { type Form, formOf } from "../../model/layer/shape.ts";
import { convert, GDAL_TYPES, type Row, type Table } from "./convert.ts";
import type { Converted } from "./convert-worker.ts";
import { cellOf, geometryOf, type LayerExport, valuesIn } from "./values.ts";
import { wktOf } from "./wkt.ts";

export interface GeometryTable extends Table {
  /** The types of the geometries that have been read from it. */
  met: Set<string>;
}

const GEOMETRY = "wkt_of_feature";

export async function* writeGeoPackage(job: LayerExport): AsyncGenerator<Uint8Array> {
  const table = tableOf(job, namesOf(job, ["id", "fid", "geom"]));
  // A GeoPackage keeps the names that begin so for itself.
  const name = job.layer.name.replace(/^(?=gpkg|sqlite_)/i, "layer_");
  yield* Object.values(await convertGeometries(job, table, ["-f", "GPKG", "-nln", name, "-lco", "GEOMETRY_NAME=geom"]));
}

export async function* writeFlatGeobuf(job: LayerExport): AsyncGenerator<Uint8Array> {
  // A spatial index has no place for the features without a pin.
  const options = ["-f", "FlatGeobuf", "-nln", job.layer.name];
  const table = tableOf(job, namesOf(job, ["id"]));
  const { fgb } = await convertGeometries(job, table, [...options, "-lco", "SPATIAL_INDEX=NO"]);
  // Without an index, GDAL writes the header only when a feature comes. The table has been read, and is now empty.
  yield* fgb?.length ? [fgb] : Object.values(await convertGeometries(job, table, options));
}

/** The id, the columns under these names, and the geometry last. */
export function tableOf({ layer, columns, batches }: LayerExport, names: string[]): GeometryTable {
  const valuesOf = valuesIn(layer, columns);
  const met = new Set<string>();
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const batch of batches) {
      yield batch.map((feature) => {
        const geometry = geometryOf(feature);
        if (geometry) met.add(geometry.type);
        return [feature.id, ...valuesOf(feature).map(cellOf), geometry ? wktOf(geometry) : null];
      });
    }
  }
  const types = ["String", ...columns.map((column) => GDAL_TYPES[column.type]), "WKT"];
  return { names: ["id", ...names, GEOMETRY], types, batches: rows(), met };
}

export function convertGeometries(
  { crs, forms }: LayerExport,
  table: GeometryTable,
  options: string[],
): Promise<Converted> {
  const system = crs ? ["-s_srs", "EPSG:4326", "-t_srs", crs] : ["-a_srs", "EPSG:4326"];
  return convert(table, () => [...options, ...system, "-nlt", typeFor([...table.met], forms)], GEOMETRY);
}

/** The narrowest type that holds them all. Polygons beside multi-polygons become those, as a GIS expects. */
function typeFor(met: string[], [form = "point"]: Form[]): string {
  if (new Set(met.map((type) => formOf({ type }))).size > 1) return "GEOMETRY";
  return (met.find((type) => type.startsWith("Multi")) ?? met[0] ?? form.replace("line", "linestring")).toUpperCase();
}

export function namesOf({ columns }: LayerExport, reserved: string[]): string[] {
  const keys = columns.map((column) => column.key);
  return tableNames(keys, [...reserved, "wkt", GEOMETRY]);
}
