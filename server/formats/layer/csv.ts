import { tableNames } from "../../model/layer/layer-columns.ts";
import { csvLine } from "../csv-line.ts";
import { projectPins } from "./projections.ts";
import { cellOf, coordinatesOf, type LayerExport, valuesIn } from "./values.ts";

// Without it, Excel reads UTF-8 as its own code page.
const BYTE_ORDER_MARK = "\uFEFF";

/** The id, every column, then `longitude` and `latitude`, and `x` and `y` in another coordinate system. */
export async function* writeCsv({ layer, columns, batches, crs }: LayerExport): AsyncGenerator<string> {
  const valuesOf = valuesIn(layer, columns);
  const axes = ["longitude", "latitude", ...(crs ? ["x", "y"] : [])];
  const keys = columns.map((column) => column.key);
  yield BYTE_ORDER_MARK + csvLine(["id", ...tableNames(keys, ["id", ...axes]), ...axes]);
  for await (const batch of batches) {
    const pins = batch.map(coordinatesOf);
    const positions = crs ? [pins, await projectPins(pins, crs)] : [pins];
    yield batch
      .map((feature, n) =>
        csvLine([feature.id, ...valuesOf(feature).map(cellOf), ...positions.flatMap((all) => all[n] ?? [null, null])]),
      )
      .join("");
  }
}
