// The store's side of an import, from the saved file to the layer: 200,000 rows against 20,000, at the usual size ten
// times over. Then the large file again, as it was and with a price changed in every row.
// Usage, after a build: [TEST_DATABASE_URL=…] npx tsx test/bench/publish.bench.ts [SCALE] [embedded|postgres]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvOf } from "../support/imports.ts";
import { kindsOf, serveTown, townShops } from "./served-town.ts";

const TARGET_RATIO = 11;
const [scale = "1", only] = process.argv.slice(2);
const rows = 20_000 * Number(scale);

for (const kind of kindsOf(only)) {
  const town = await serveTown(kind);
  async function importRows(layer, count, rise = 0) {
    const file = join(town.env.GEOGLEAN_DATA, `${layer}.csv`);
    writeFileSync(file, csvOf(townShops(count).map((shop, n) => ({ ...shop, rent: `$${900 + rise + (n % 3000)}` }))));
    const begun = await town.api.upload("/api/imports", [file], { layer, key: "name" });
    const { totalMs, pagesMs, report, readers } = await town.watching(() => town.ended(begun));
    if (report.figures.matched !== count) throw new Error(`The import ended ${JSON.stringify(report)}`);
    const publishing = Math.round(100 * (1 - pagesMs / totalMs));
    return { rows: count, seconds: +(totalMs / 1000).toFixed(1), "gate and publishing %": publishing, ...readers };
  }
  try {
    await importRows("warming", rows / 10);
    const [small, large] = [await importRows("small", rows / 10), await importRows("large", rows)];
    const [unchanged, changed] = [await importRows("large", rows), await importRows("large", rows, 1)];
    console.table({ small, large, unchanged, changed });
    const ratio = (large.seconds / small.seconds).toFixed(1);
    console.log(`On ${kind}, ten times the rows take ${ratio} times as long. The target is ${TARGET_RATIO} at most.`);
  } finally {
    await town.stop();
  }
}
