import { UsageError } from "../../model/errors.ts";
import { tableNames } from "../../model/layer/layer-columns.ts";
import { convert, GDAL_TYPES, type Row, type Table } from "./convert.ts";
import type { Converted } from "./convert-worker.ts";
import { projectPins } from "./projections.ts";
import { cellOf, coordinatesOf, type LayerExport, valuesIn } from "./values.ts";

const MAX_SHEET_CELL = 32_767;
/** A spreadsheet reads `_x0041_` as the letter A, and GDAL writes it as it stands. */
const LOOKS_ESCAPED = /_(?=x[\da-f]{4}_)/gi;
const GEOMETRY = "wkt_of_pin";

export async function* writeGeoPackage(job: LayerExport): AsyncGenerator<Uint8Array> {
  const table = tableOf(job, namesOf(job, ["id", "fid", "geom"]));
  // A GeoPackage keeps the names that begin so for itself.
  const name = job.layer.name.replace(/^(?=gpkg|sqlite_)/i, "layer_");
  yield* Object.values(await convertPoints(job, table, ["-f", "GPKG", "-nln", name, "-lco", "GEOMETRY_NAME=geom"]));
}

export async function* writeFlatGeobuf(job: LayerExport): AsyncGenerator<Uint8Array> {
  // A spatial index has no place for the features without a pin.
  const options = ["-f", "FlatGeobuf", "-nln", job.layer.name];
  const table = tableOf(job, namesOf(job, ["id"]));
  const { fgb } = await convertPoints(job, table, [...options, "-lco", "SPATIAL_INDEX=NO"]);
  // Without an index, GDAL writes the header only when a feature comes. The table has been read, and is now empty.
  yield* fgb?.length ? [fgb] : Object.values(await convertPoints(job, table, options));
}

/** Every text is stored as text, so none is run as a formula. */
export async function* writeXlsx(job: LayerExport): AsyncGenerator<Uint8Array> {
  const { layer, columns, crs } = job;
  const axes = ["longitude", "latitude", ...(crs ? ["x", "y"] : [])];
  const names = ["id", ...namesOf(job, ["id", ...axes]), ...axes];
  const valuesOf = valuesIn(layer, columns);
  async function* batches(): AsyncGenerator<Row[]> {
    for await (const batch of job.batches) {
      const pins = batch.map(coordinatesOf);
      const positions = crs ? [pins, await projectPins(pins, crs)] : [pins];
      yield batch.map((feature, n) => {
        const row = [
          feature.id,
          ...valuesOf(feature).map(cellOf),
          ...positions.flatMap((all) => all[n] ?? [null, null]),
        ];
        const tooLong = row.findIndex((cell) => typeof cell === "string" && cell.length > MAX_SHEET_CELL);
        if (tooLong < 0)
          return row.map((cell) => (typeof cell === "string" ? cell.replace(LOOKS_ESCAPED, "_x005F_") : cell));
        throw new UsageError(
          `"${names[tooLong]}" of feature ${feature.id} is too long for a cell. Export CSV instead.`,
        );
      });
    }
  }
  const types = ["String", ...columns.map((column) => GDAL_TYPES[column.type]), ...axes.map(() => "Real")];
  const sheet = layer.name.slice(0, 31);
  yield* Object.values(await convert({ names, types, batches: batches() }, ["-f", "XLSX", "-nln", sheet]));
}

/** The id, the columns under these names, and the pin last. */
export function tableOf({ layer, columns, batches }: LayerExport, names: string[]): Table {
  const valuesOf = valuesIn(layer, columns);
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const batch of batches) {
      yield batch.map((feature) => {
        const pin = coordinatesOf(feature);
        return [feature.id, ...valuesOf(feature).map(cellOf), pin ? `POINT (${pin.join(" ")})` : null];
      });
    }
  }
  const types = ["String", ...columns.map((column) => GDAL_TYPES[column.type]), "WKT"];
  return { names: ["id", ...names, GEOMETRY], types, batches: rows() };
}

export function convertPoints({ crs }: LayerExport, table: Table, options: string[]): Promise<Converted> {
  const system = crs ? ["-s_srs", "EPSG:4326", "-t_srs", crs] : ["-a_srs", "EPSG:4326"];
  return convert(table, [...options, ...system, "-nlt", "POINT"], GEOMETRY);
}

function namesOf({ columns }: LayerExport, reserved: string[]): string[] {
  const keys = columns.map((column) => column.key);
  return tableNames(keys, [...reserved, "wkt", GEOMETRY]);
}
