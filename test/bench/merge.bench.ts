// Merges a layer of 10,000 listings from three sources, beside one a tenth the size, and again after a day's changes.
// Usage, after a build: [TEST_DATABASE_URL=…] npx tsx test/bench/merge.bench.ts [SCALE] [embedded|postgres]
import { join } from "node:path";
import { SOURCES, simulate } from "../accuracy/inventory/simulate.ts";
import { folderWith } from "../support/folder.ts";
import { csvOf } from "../support/imports.ts";
import { kindsOf, serveTown, townShops } from "./served-town.ts";

const MAX_RATIO = 12;
/** The three sources together list a business so many times. */
const LISTINGS_PER_BUSINESS = 2.45;
const [scale = "1", only] = process.argv.slice(2);
const count = 10_000 * Number(scale);

for (const kind of kindsOf(only)) {
  const town = await serveTown(kind);
  try {
    await measure(town, "warm-up", 500);
    const [small, large] = [await measure(town, "small", count / 10), await measure(town, "large", count)];
    const ratio = large["merging ms"] / small["merging ms"];
    console.table([small, large]);
    console.log(`${kind}: ten times the listings take ${ratio.toFixed(1)} times as long. The target is ${MAX_RATIO}.`);
    if (ratio > MAX_RATIO) process.exitCode = 1;
  } finally {
    await town.stop();
  }
}

async function measure(town, layer, listings) {
  const businesses = Math.round(listings / LISTINGS_PER_BUSINESS);
  const { fileOf } = simulate(
    1,
    townShops(2 * businesses).map(({ address }) => address),
    businesses,
  );
  const load = async (source, day) => {
    const file = join(folderWith({ "rows.csv": csvOf(fileOf(source, day).map(({ row }) => row)) }), "rows.csv");
    await town.ended(await town.api.upload("/api/imports", [file], { layer, source: `${layer}-${source}` }));
  };
  const merge = () =>
    town.watching(async () => {
      const startedAt = performance.now();
      return { ...(await town.api.get(`/api/layers/${layer}/merged`)), ms: Math.round(performance.now() - startedAt) };
    });
  for (const source of Object.keys(SOURCES)) await load(source, 10);
  const first = await merge();
  if (Math.abs(first.features / businesses - 1) > 0.05)
    throw new Error(`${businesses} businesses gave ${first.features} rows.`);
  await load("licences", 11);
  return {
    listings: first.listings,
    rows: first.features,
    "merging ms": first.ms,
    ...first.readers,
    "a day later ms": (await merge()).ms,
  };
}
