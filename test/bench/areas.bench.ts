// What a set of 400 areas adds to an export and to tiles of 10,000 features, or 100,000 at ten times the size, against the
// same layer with no areas, asked by turns. Then how long "near" a layer of 1,000 takes, beside PostGIS with an index.
// Usage, after a build: [TEST_DATABASE_URL=…] npx tsx test/bench/areas.bench.ts [SCALE] [embedded|postgres]
import { SphericalMercator } from "@mapbox/sphericalmercator";
import { openDatabase } from "../../server/store/db/open.ts";
import { addLayer, BOUNDS, databaseWithLayer, LAYER, serveLayer } from "./generated-layer.ts";

const MAX_SLOWING = 1.2;
const TARGET_NEAR_MS = 1000;
const [ACROSS, CORNERS_TO_A_SIDE, ROUNDS] = [20, 50, 3];
const DISTANCES = ["500ft", "501ft", "0.25mi", "5mi"];
const [scale = "1", only] = process.argv.slice(2);
const features = 10_000 * Number(scale);
const mercator = new SphericalMercator();

for (const kind of only ? [only] : [...(process.env.TEST_DATABASE_URL ? ["postgres"] : []), "embedded"]) {
  const layers = [{ name: "zoning.geojson", role: "areas", columns: {}, entries: zones(), rejected: [] }];
  const plain = await databaseWithLayer(kind, features);
  const zoned = await databaseWithLayer(kind, features, {
    reference: { town: { name: "Northby", country: "US" }, layers },
  });
  const baseline = await addSchools(zoned.env);
  const servers = [await serveLayer(plain.env), await serveLayer(zoned.env)];
  try {
    const rows = {
      "GeoJSON export": await compare(servers, [`/layers/${LAYER}.geojson`]),
      "tiles with every property": await compare(servers, tilePaths("")),
      "the map's tiles": await compare(servers, tilePaths("show=clusters&properties=no")),
    };
    console.log(`${kind}, ${features} features. Areas may add ${Math.round((MAX_SLOWING - 1) * 100)}%.`);
    console.table(rows);
    const near = { "PostGIS, 500ft": baseline };
    for (const within of DISTANCES) {
      const { ms, text } = await timed(`${servers[1].url}/api/layers/${LAYER}/count?near=schools&within=${within}`);
      near[within] = { ms, features: JSON.parse(text).features };
    }
    console.log(`Near 1,000 features, each distance asked for the first time. The target is ${TARGET_NEAR_MS} ms.`);
    console.table(near);
    const isSlow = Object.values(rows).some(({ ratio }) => ratio > MAX_SLOWING) || near["500ft"].ms > TARGET_NEAR_MS;
    if (isSlow || Math.abs(near["500ft"].features / baseline.features - 1) > 0.001) process.exitCode = 1;
  } finally {
    for (const server of servers) await server.stop();
    await plain.remove();
    await zoned.remove();
  }
}

/** A grid whose borders wind, with 200 corners to an area. */
function zones() {
  const [west, south, east, north] = BOUNDS;
  const at = (x, y) => [
    west + ((x + Math.sin(y * 9) / 8) * (east - west)) / ACROSS,
    south + ((y + Math.sin(x * 7) / 8) * (north - south)) / ACROSS,
  ];
  const steps = Array.from({ length: CORNERS_TO_A_SIDE }, (_, step) => step / CORNERS_TO_A_SIDE);
  return Array.from({ length: ACROSS ** 2 }, (_, n) => {
    const [x, y] = [n % ACROSS, Math.floor(n / ACROSS)];
    const sides = [(t) => at(x + t, y), (t) => at(x + 1, y + t), (t) => at(x + 1 - t, y + 1), (t) => at(x, y + 1 - t)];
    const ring = [...sides.flatMap((side) => steps.map(side)), at(x, y)];
    return { geometry: { type: "Polygon", coordinates: [ring] }, attributes: { name: `Z-${n % 60}` } };
  });
}

async function addSchools(env) {
  const db = await openDatabase(env.GEOGLEAN_DATA, env.DATABASE_URL);
  await addLayer(
    db,
    1000,
    BOUNDS.map((degrees) => degrees + 0.003),
    "schools",
  );
  await db.script(`create table bench_schools as select geom::geography as at from features where layer = 'schools';
    create index on bench_schools using gist (at); analyze bench_schools`);
  const start = performance.now();
  const [{ features }] = await db.query(
    `select count(*)::int as features from features f
     where layer = $1 and exists (select from bench_schools where ST_DWithin(at, f.geom::geography, 152.4))`,
    [LAYER],
  );
  const ms = Math.round(performance.now() - start);
  await db.close();
  return { ms, features };
}

function tilePaths(query) {
  return [11, 13, 15, 16, 17].flatMap((z) => {
    const { minX, minY, maxX, maxY } = mercator.xyz(BOUNDS, z);
    const along = (low, high, step) => Math.round(low + ((high - low) * (step + 8)) / 24);
    return Array.from(
      { length: 8 },
      (_, step) => `/tiles/${LAYER}/${z}/${along(minX, maxX, step)}/${along(minY, maxY, step)}.pbf?${query}`,
    );
  });
}

/** The best of a few rounds on each server, by turns. */
async function compare(servers, paths) {
  const best = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const totals = [0, 0];
    for (const path of paths) for (const [at, { url }] of servers.entries()) totals[at] += (await timed(url + path)).ms;
    for (const [at, total] of totals.entries()) best[at] = Math.min(best[at], total);
  }
  return { "plain ms": best[0], "with areas ms": best[1], ratio: +(best[1] / best[0]).toFixed(2) };
}

async function timed(url) {
  const start = performance.now();
  const reply = await fetch(url);
  const bytes = await reply.arrayBuffer();
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}.`);
  return {
    ms: Math.round(performance.now() - start),
    text: url.includes("/count") ? Buffer.from(bytes).toString() : "",
  };
}
