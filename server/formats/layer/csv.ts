import { tableNames } from "../../model/layer/layer-columns.ts";
import { csvLine } from "../csv-line.ts";
import { positionColumns } from "./positions.ts";
import { cellOf, type LayerExport, valuesIn } from "./values.ts";

// Without it, Excel reads UTF-8 as its own code page.
const BYTE_ORDER_MARK = "\uFEFF";

/** The id, every column, and then where it is. */
export async function* writeCsv(job: LayerExport): AsyncGenerator<string> {
  const valuesOf = valuesIn(job.layer, job.columns);
  const { names, cellsOf } = positionColumns(job);
  const keys = job.columns.map((column) => column.key);
  yield BYTE_ORDER_MARK + csvLine(["id", ...tableNames(keys, ["id", ...names]), ...names]);
  for await (const batch of job.batches) {
    const positions = await cellsOf(batch);
    yield batch
      .map((feature, n) => csvLine([feature.id, ...valuesOf(feature).map(cellOf), ...(positions[n] ?? [])]))
      .join("");
  }
}
