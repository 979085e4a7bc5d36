// Tiles of 10,000 lots at every zoom, none asked for twice, beside the same layer's pins. The lots are imported from a
// file, as a user's are, and their export is timed too.
// Usage, after a build: [TEST_DATABASE_URL=…] npx tsx test/bench/shape-tiles.bench.ts [SCALE] [embedded|postgres]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SphericalMercator } from "@mapbox/sphericalmercator";
import { VectorTile } from "@mapbox/vector-tile";
import { PbfReader } from "pbf";
import { MAX_TILE_ZOOM } from "../../server/model/layer/tiles.ts";
import { doorsCsv, TOWN } from "../support/northby.ts";
import { createDatabase } from "../support/postgres.ts";
import { serve } from "./serve.ts";

const TARGET_P95_MS = 150;
const TILES_PER_ZOOM = 25;
/** Up to this zoom every tile is read, and must together stand for every lot. */
const LAST_WHOLE_ZOOM = 14;
const LOT_DEGREES = [0.0003, 0.00025];
const CORNERS = 12;
const VIEWS = {
  "the map's polygons": "properties=no",
  "filtered, coloured polygons": "properties=no&colour=value&where=use!=Vacant",
  "polygons with every property": "",
  "baseline: their pins": "properties=no&geometry=pin",
};
const [scale = "1", only] = process.argv.slice(2);
const count = 10_000 * Number(scale);
const side = Math.ceil(Math.sqrt(count));
const BOUNDS = [-71.1, 42.3, -71.1 + side * LOT_DEGREES[0], 42.3 + side * LOT_DEGREES[1]];
const mercator = new SphericalMercator();

for (const kind of only ? [only] : [...(process.env.TEST_DATABASE_URL ? ["postgres"] : []), "embedded"]) {
  const folder = mkdtempSync(join(tmpdir(), "geoglean-bench-"));
  const database = kind === "postgres" ? await createDatabase() : undefined;
  const server = await serve({ GEOGLEAN_DATA: folder, DATABASE_URL: database?.url ?? "" });
  try {
    const importSeconds = await importLots(server, folder);
    const rows = {};
    for (const [view, query] of Object.entries(VIEWS)) rows[view] = await measure(server.api, query);
    const [shapes, pins] = [await exportSeconds(server.api, ""), await exportSeconds(server.api, "geometry=pin")];
    console.log(`${kind}, ${count} polygons of ${CORNERS} corners. The target is a p95 under ${TARGET_P95_MS} ms.`);
    console.log(`Import ${importSeconds} s. GeoJSON ${shapes} s, and ${pins} s as pins.`);
    console.table(rows);
    if (Object.values(rows).some((row) => row["zooms that lack some"] || row["p95 ms"] >= TARGET_P95_MS))
      process.exitCode = 1;
  } finally {
    await server.stop();
    await database?.drop();
    rmSync(folder, { recursive: true });
  }
}

async function importLots({ api, published }, folder) {
  const [doors, lots] = [join(folder, "doors.csv"), join(folder, "lots.geojson")];
  writeFileSync(doors, doorsCsv());
  writeFileSync(
    lots,
    JSON.stringify({ type: "FeatureCollection", features: Array.from({ length: count }, (_, n) => lot(n)) }),
  );
  await api.upload("/api/reference", [doors], { town: TOWN.name, country: TOWN.country });
  const start = performance.now();
  await published(await api.upload("/api/imports", [lots], { layer: "lots" }), count);
  return secondsSince(start);
}

function lot(n) {
  const cell = [n % side, Math.floor(n / side)];
  const corners = Array.from({ length: CORNERS }, (_, corner) => {
    const [angle, reach] = [(2 * Math.PI * corner) / CORNERS, 0.4 + 0.02 * ((n + corner * 7) % 5)];
    const offsets = [Math.cos(angle), Math.sin(angle)].map((part) => 0.5 + reach * part);
    return offsets.map((offset, axis) => Number((BOUNDS[axis] + (cell[axis] + offset) * LOT_DEGREES[axis]).toFixed(7)));
  });
  const properties = {
    lot_id: `L-${n}`,
    use: ["Home", "Shop", "Park", "Vacant"][n % 4],
    value: 200_000 + ((n * 37) % 900) * 1000,
  };
  return { type: "Feature", properties, geometry: { type: "Polygon", coordinates: [[...corners, corners[0]]] } };
}

/** The first tile of a view also reads the layer's shapes, or runs its filter. It counts in the p95, and not in a zoom's. */
async function measure(api, query) {
  const timings = [];
  const counts = [];
  for (let z = 0; z <= MAX_TILE_ZOOM; z++) {
    counts[z] = 0;
    for (const [n, [x, y]] of tilesAt(z).entries()) {
      const start = performance.now();
      const bytes = await (await api.open(`/tiles/lots/${z}/${x}/${y}.pbf?${query}`)).arrayBuffer();
      if (n < TILES_PER_ZOOM) timings.push({ z, ms: performance.now() - start });
      const layer = new VectorTile(new PbfReader(bytes)).layers.lots;
      for (let at = 0; at < (layer?.length ?? 0); at++) counts[z] += layer.feature(at).properties.pin_count;
    }
  }
  const { pinned } = await api.get(`/api/layers/lots/count?${query}`);
  const p95 = (some) => Math.round(some.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(some.length * 0.95)] ?? 0);
  const byZoom = counts.map((_, z) => p95(timings.slice(1).filter((tile) => tile.z === z)));
  return {
    tiles: timings.length,
    "first ms": Math.round(timings[0].ms),
    "p95 ms": p95(timings),
    "worst zoom": byZoom.indexOf(Math.max(...byZoom)),
    "its p95 ms": Math.max(...byZoom),
    "zooms that lack some": counts.slice(0, LAST_WHOLE_ZOOM + 1).filter((drawn) => drawn < pinned).length,
  };
}

/** The fullest first: those nearest the centre. */
function tilesAt(z) {
  const { minX, maxX, minY, maxY } = mercator.xyz(BOUNDS, z);
  const tiles = [];
  for (let x = minX; x <= maxX; x++) for (let y = minY; y <= maxY; y++) tiles.push([x, y]);
  const distance = ([x, y]) => Math.hypot(x - (minX + maxX) / 2, y - (minY + maxY) / 2);
  return tiles.sort((a, b) => distance(a) - distance(b)).slice(0, z > LAST_WHOLE_ZOOM ? TILES_PER_ZOOM : undefined);
}

async function exportSeconds(api, query) {
  const start = performance.now();
  await (await api.open(`/layers/lots.geojson?${query}`)).arrayBuffer();
  return secondsSince(start);
}

function secondsSince(start) {
  return ((performance.now() - start) / 1000).toFixed(1);
}
