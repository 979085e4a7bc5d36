// Tiles of 10,000 features at every zoom, none asked for twice, beside one SQL query that only counts each tile's pins.
// Usage, after a build: [TEST_DATABASE_URL=…] npx tsx test/bench/tiles.bench.ts [SCALE] [embedded|postgres]
import { SphericalMercator } from "@mapbox/sphericalmercator";
import { VectorTile } from "@mapbox/vector-tile";
import { PbfReader } from "pbf";
import { EXTENT } from "../../server/formats/tiles/vector-tile.ts";
import { MAX_TILE_ZOOM } from "../../server/model/layer/tiles.ts";
import { openDatabase } from "../../server/store/db/open.ts";
import { BOUNDS, databaseWithLayer, LAYER, serveLayer } from "./generated-layer.ts";

const TARGET_P95_MS = 300;
const TILES_PER_ZOOM = 25;
/** Up to this zoom every tile is read, and their counts must add up to the layer's. */
const LAST_WHOLE_ZOOM = 15;
const VIEWS = {
  "the map's clusters": "show=clusters&properties=no",
  "filtered, coloured pins": "properties=no&colour=price&where=kind!=Studio",
  "pins with every property": "",
};
const [scale = "1", only] = process.argv.slice(2);
const mercator = new SphericalMercator();

for (const kind of only ? [only] : [...(process.env.TEST_DATABASE_URL ? ["postgres"] : []), "embedded"]) {
  const { env, contents, remove } = await databaseWithLayer(kind, 10_000 * Number(scale));
  try {
    const rows = { ...(await measureTiles(env)), "baseline: a count in SQL": await measureBaseline(env) };
    console.log(`${kind}, ${contents.features} features. The target is a p95 under ${TARGET_P95_MS} ms.`);
    console.table(rows);
  } finally {
    await remove();
  }
}

async function measureTiles(env) {
  const server = await serveLayer(env);
  const rows = {};
  for (const [view, query] of Object.entries(VIEWS)) {
    const timings = [];
    const counts = [];
    for (let z = 0; z <= MAX_TILE_ZOOM; z++) {
      counts[z] = 0;
      for (const [n, [x, y]] of tilesAt(z).entries()) {
        const start = performance.now();
        const bytes = await (await fetch(`${server.url}/tiles/${LAYER}/${z}/${x}/${y}.pbf?${query}`)).arrayBuffer();
        if (n < TILES_PER_ZOOM) timings.push({ z, ms: performance.now() - start });
        counts[z] += pinsIn(bytes);
      }
    }
    const { pinned } = await (await fetch(`${server.url}/api/layers/${LAYER}/count?${query}`)).json();
    const miscounted = counts.slice(0, LAST_WHOLE_ZOOM + 1).filter((count) => count !== pinned).length;
    rows[view] = { ...figures(timings), "zooms miscounted": miscounted };
    if (miscounted || rows[view]["p95 ms"] >= TARGET_P95_MS) process.exitCode = 1;
  }
  await server.stop();
  return rows;
}

async function measureBaseline(env) {
  const db = await openDatabase(env.GEOGLEAN_DATA, env.DATABASE_URL);
  const timings = [];
  for (let z = 0; z <= MAX_TILE_ZOOM; z++) {
    for (const [x, y] of tilesAt(z).slice(0, TILES_PER_ZOOM)) {
      const start = performance.now();
      await db.query(
        "select count(*) from features where geom && ST_MakeEnvelope($1, $2, $3, $4, 4326)",
        mercator.bbox(x, y, z),
      );
      timings.push({ z, ms: performance.now() - start });
    }
  }
  await db.close();
  return figures(timings);
}

/** The fullest first: those nearest the centre. */
function tilesAt(z) {
  const { minX, maxX, minY, maxY } = mercator.xyz(BOUNDS, z);
  const tiles = [];
  for (let x = minX; x <= maxX; x++) for (let y = minY; y <= maxY; y++) tiles.push([x, y]);
  const distance = ([x, y]) => Math.hypot(x - (minX + maxX) / 2, y - (minY + maxY) / 2);
  return tiles.sort((a, b) => distance(a) - distance(b)).slice(0, z > LAST_WHOLE_ZOOM ? TILES_PER_ZOOM : undefined);
}

function pinsIn(bytes) {
  const layer = new VectorTile(new PbfReader(bytes)).layers[LAYER];
  let pins = 0;
  for (let n = 0; n < (layer?.length ?? 0); n++) {
    const [[{ x, y }]] = layer.feature(n).loadGeometry();
    if (Math.min(x, y) >= 0 && Math.max(x, y) < EXTENT) pins += layer.feature(n).properties.pin_count;
  }
  return pins;
}

/** The first tile of a view also reads the layer's pins, or runs its filter. It counts in the p95, and not in a zoom's. */
function figures(timings) {
  const p95 = (some) => Math.round(some.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(some.length * 0.95)] ?? 0);
  const byZoom = Array.from({ length: MAX_TILE_ZOOM + 1 }, (_, z) =>
    p95(timings.slice(1).filter((tile) => tile.z === z)),
  );
  const worst = Math.max(...byZoom);
  return {
    tiles: timings.length,
    "first ms": Math.round(timings[0].ms),
    "p95 ms": p95(timings),
    "worst zoom": byZoom.indexOf(worst),
    "its p95 ms": worst,
  };
}
