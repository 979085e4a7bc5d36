// Exports 200,000 features from PostgreSQL as GeoJSON, beside ogr2ogr on the layer's view. A layer a tenth the size
// shows whether memory is flat, and the same layer among 70 sources with a history whether they slow it.
// Usage, after a build: TEST_DATABASE_URL=… npx tsx test/bench/export.bench.ts [SCALE]
import { execFile } from "node:child_process";
import { createReadStream, createWriteStream } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { databaseWithLayer, LAYER, serveLayer } from "./generated-layer.ts";

const TARGET_RATIO = 2;
/** With no cap, V8 lets garbage pile up in a long export, and that would pass for growth. */
const HEAP_MEGABYTES = 128;
const MAX_MEMORY_GROWTH = 1.5;
const MAX_SLOWING = 1.3;
if (!process.env.TEST_DATABASE_URL) throw new Error("Set TEST_DATABASE_URL to a PostgreSQL server that has PostGIS.");

const features = 200_000 * Number(process.argv[2] ?? 1);
const [small, large, among] = [await measure(features / 10), await measure(features), await measure(features, 69)];
const slowing = among["geoglean s"] / large["geoglean s"];
const growth = large["peak MB"] / small["peak MB"];
console.table([small, large, among]);
console.log(`geoglean takes ${large.ratio} times as long as ogr2ogr. The target is ${TARGET_RATIO} at most.`);
console.log(`Ten times the features take ${growth.toFixed(2)} times the memory.`);
console.log(`Among 70 sources it takes ${slowing.toFixed(2)} times as long as alone.`);
process.exitCode = large.ratio <= TARGET_RATIO && slowing <= MAX_SLOWING && growth <= MAX_MEMORY_GROWTH ? 0 : 1;

async function measure(count, otherSources = 0) {
  const { env, remove } = await databaseWithLayer("postgres", count, { otherSources });
  const server = await serveLayer(env, [`--max-old-space-size=${HEAP_MEGABYTES}`]);
  try {
    const view = [env.DATABASE_URL.replace(/^\w+/, "postgresql"), `layers.${LAYER}`];
    const theirs = await timed(join(env.GEOGLEAN_DATA, "ogr2ogr.geojson"), count, (file) =>
      promisify(execFile)("ogr2ogr", ["-f", "GeoJSON", file, ...view]),
    );
    const ours = await timed(join(env.GEOGLEAN_DATA, "geoglean.geojson"), count, async (file) =>
      pipeline(
        await new Promise((resolve) => get(`${server.url}/layers/${LAYER}.geojson`, resolve)),
        createWriteStream(file),
      ),
    );
    const ratio = +(ours / theirs).toFixed(2);
    return {
      features: count,
      sources: otherSources + 1,
      "geoglean s": ours,
      "ogr2ogr s": theirs,
      ratio,
      "peak MB": await server.peakMegabytes(),
    };
  } finally {
    await server.stop();
    await remove();
  }
}

/** Both write a feature to a line, so the file can be checked without being held. */
async function timed(file, count, write) {
  const start = performance.now();
  await write(file);
  const seconds = +((performance.now() - start) / 1000).toFixed(2);
  let written = 0;
  for await (const line of createInterface(createReadStream(file)))
    if (/^\{ ?"type": ?"Feature",/.test(line)) written++;
  if (written !== count) throw new Error(`${file} has ${written} features, not ${count}.`);
  return seconds;
}
