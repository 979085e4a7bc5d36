import { UsageError } from "../../model/errors.ts";
import { convert, GDAL_TYPES, type Row } from "./convert.ts";
import { namesOf } from "./gis-files.ts";
import { positionColumns, WKT } from "./positions.ts";
import { cellOf, type LayerExport, valuesIn } from "./values.ts";

const MAX_SHEET_CELL = 32_767;
const MAX_SHEET_NAME = 31;
/** A spreadsheet reads `_x0041_` as the letter A, and GDAL writes it as it stands. */
const LOOKS_ESCAPED = /_(?=x[\da-f]{4}_)/gi;
const SHAPE_TOO_LONG = "This shape is too long for a cell. Export a GeoPackage for it.";

/** Every text is stored as text, so none is run as a formula. */
export async function* writeXlsx(job: LayerExport): AsyncGenerator<Uint8Array> {
  const { layer, columns } = job;
  const position = positionColumns(job);
  const names = ["id", ...namesOf(job, ["id", ...position.names]), ...position.names];
  const valuesOf = valuesIn(layer, columns);
  let longShapes = 0;
  function inCell(value: Row[number], at: number, row: Row): Row[number] {
    if (typeof value !== "string") return value;
    if (value.length <= MAX_SHEET_CELL) return value.replace(LOOKS_ESCAPED, "_x005F_");
    if (names[at] !== WKT)
      throw new UsageError(`"${names[at]}" of feature ${row[0]} is too long for a cell. Export CSV instead.`);
    longShapes++;
    return SHAPE_TOO_LONG;
  }
  async function* batches(): AsyncGenerator<Row[]> {
    for await (const batch of job.batches) {
      const positions = await position.cellsOf(batch);
      yield batch.map((feature, n) =>
        [feature.id, ...valuesOf(feature).map(cellOf), ...(positions[n] ?? [])].map(inCell),
      );
    }
  }
  const types = [
    "String",
    ...columns.map((column) => GDAL_TYPES[column.type]),
    ...position.names.map((name) => (name === WKT ? "String" : "Real")),
  ];
  const options = ["-f", "XLSX", "-nln", layer.name.slice(0, MAX_SHEET_NAME)];
  const files = await convert({ names, types, batches: batches() }, () => options);
  if (longShapes)
    job.note(
      `Shapes that are too long for a cell, which says so in their place: ${longShapes}. A GeoPackage holds them.`,
    );
  yield* Object.values(files);
}
