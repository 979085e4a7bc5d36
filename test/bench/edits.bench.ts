// A layer of 10,000 features under edits, beside the same layer as it was just before them, taken by turns.
// One feature in a hundred has a value of its own, a quarter have a merged spelling, and a rule hides a few.
// Usage, after a build: [TEST_DATABASE_URL=…] npx tsx test/bench/edits.bench.ts [SCALE] [embedded|postgres]
import { SphericalMercator } from "@mapbox/sphericalmercator";
import { BOUNDS, databaseWithLayer, LAYER, serveLayer } from "./generated-layer.ts";

const MAX_RATIO = 1.2;
const [EXPORT_ROUNDS, ZOOMS, TILES_PER_ZOOM] = [3, [12, 13, 14, 15, 16], 12];
const [scale = "1", only] = process.argv.slice(2);
const count = 10_000 * Number(scale);
const mercator = new SphericalMercator();

for (const kind of only ? [only] : [...(process.env.TEST_DATABASE_URL ? ["postgres"] : []), "embedded"]) {
  const { env, remove } = await databaseWithLayer(kind, count);
  const server = await serveLayer(env);
  try {
    const moments = [new Date().toISOString()];
    await makeEdits(server.url);
    moments.push(new Date().toISOString());
    const timed = (paths) => timeByTurns(server.url, paths, moments);
    const tiles = ZOOMS.flatMap(tilesAt).map((tile) => `/tiles/${LAYER}/${tile}.pbf?properties=no&colour=kind`);
    const rows = {
      "first tile, which reads the layer": await timed(tiles.slice(0, 1)),
      "median tile": await timed(tiles.slice(1)),
      "median export": await timed(Array(EXPORT_ROUNDS).fill(`/layers/${LAYER}.geojson?`)),
    };
    console.log(`${kind}, ${count} features. The target for tiles and exports is a ratio of ${MAX_RATIO} at most.`);
    console.table(rows);
    if (Math.max(rows["median tile"].ratio, rows["median export"].ratio) > MAX_RATIO) process.exitCode = 1;
  } finally {
    await server.stop();
    await remove();
  }
}

async function makeEdits(url) {
  const { features } = await (
    await fetch(`${url}/api/layers/${LAYER}/features?limit=${Math.min(count / 100, 1000)}`)
  ).json();
  const changes = [
    { kind: "column", name: "status" },
    ...features.map(({ id }) => ({ kind: "value", feature: id, field: "status", value: "Visited" })),
    { kind: "merge", field: "kind", spellings: ["Studio"], into: "Bedsit" },
    { kind: "hide-where", where: ["phone=617-555-1001"] },
  ];
  for (const change of changes) {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(change) };
    await read(`${url}/api/layers/${LAYER}/edits`, request);
  }
}

async function timeByTurns(url, paths, moments) {
  const timings = moments.map(() => []);
  for (const path of paths) {
    for (const [at, moment] of moments.entries()) {
      const start = performance.now();
      await read(`${url}${path}&asOf=${moment}`);
      timings[at].push(performance.now() - start);
    }
  }
  const [plain, edited] = timings.map((all) => all.sort((a, b) => a - b)[all.length >> 1]);
  return { "plain ms": Math.round(plain), "edited ms": Math.round(edited), ratio: +(edited / plain).toFixed(2) };
}

async function read(url, request) {
  const reply = await fetch(url, request);
  if (!reply.ok) throw new Error(await reply.text());
  await reply.arrayBuffer();
}

function tilesAt(z) {
  const { minX, maxX, minY, maxY } = mercator.xyz(BOUNDS, z);
  const [x, y] = [(minX + maxX) >> 1, (minY + maxY) >> 1];
  return Array.from({ length: TILES_PER_ZOOM }, (_, n) => `${z}/${x + (n % 4) - 1}/${y + (n >> 2) - 1}`);
}
