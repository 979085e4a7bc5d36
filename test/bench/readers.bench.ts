// Fifty people pan a map on PostgreSQL while 10,000 records are crawled, beside the same people with no crawl.
// Usage, after a build: TEST_DATABASE_URL=… npx tsx test/bench/readers.bench.ts [SCALE]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SphericalMercator } from "@mapbox/sphericalmercator";
import { ApiClient } from "../../server/cli/support/api-client.ts";
import { isActive } from "../../server/model/source/run.ts";
import { Random } from "../../server/sample/random.ts";
import { startCli } from "../support/cli.ts";
import { doorsCsv, listPage, shops, TOWN, WRAPPER } from "../support/northby.ts";
import { startSite } from "../support/site.ts";
import { BOUNDS, databaseWithLayer, LAYER } from "./generated-layer.ts";

const READERS = 50;
const RECORDS = 10_000 * Number(process.argv[2] ?? 1);
/** The layer that is on the map throughout. The crawled one joins it when it is published. */
const STANDING_FEATURES = RECORDS / 5;
const PER_PAGE = 50;
const PAUSE_MS = 2000;
const QUIET_MS = 15_000;
const PASSWORD = "correct horse battery";
const mercator = new SphericalMercator();

if (!process.env.TEST_DATABASE_URL) {
  console.log("Skipped: this one needs PostgreSQL. Set TEST_DATABASE_URL.");
  process.exit();
}

const pages = RECORDS / PER_PAGE;
const site = await startSite(({ path }) => {
  const page = Number(path.slice(1));
  return page ? listPage(shops(PER_PAGE, (page - 1) * PER_PAGE), page < pages && `/${page + 1}`) : undefined;
});
const { env, remove } = await databaseWithLayer("postgres", STANDING_FEATURES);
// One process, as `serve` is unless workers are added: the crawl and the readers share its thread and its connections.
const server = startCli(["serve", "--port", "0"], { env: { ...env, GEOGLEAN_ALLOW_HOSTS: "127.0.0.1" } });
try {
  while (!server.output.stdout && server.child.exitCode === null) await sleep(100);
  await measure(JSON.parse(readFileSync(join(env.GEOGLEAN_DATA, "server.json"), "utf8")));
} finally {
  server.child.kill();
  process.stderr.write((await server.finished).stderr);
  await Promise.all([site.close(), remove()]);
}

async function measure(address) {
  const api = new ApiClient(address);
  const doors = join(env.GEOGLEAN_DATA, "doors.csv");
  writeFileSync(doors, doorsCsv());
  await api.upload("/api/reference", [doors], { town: TOWN.name, country: TOWN.country });
  // The standing layer is geocoded again, which must not fall in the baseline.
  await api.post("/api/reference/follow");
  const source = { name: "shops", start: `${site.url}/1`, wrapper: WRAPPER, address: "address", key: "name" };
  await api.post("/api/sources", { ...source, delayMs: 0, maxPages: pages });
  const signedIn = await api.post("/api/users", { name: "reader", password: PASSWORD }).then(({ name }) =>
    fetch(`${address.url}/api/session`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ name, password: PASSWORD }),
    }),
  );
  const headers = { cookie: signedIn.headers.get("set-cookie").split(";")[0] };
  const get = (path) => fetch(address.url + path, { headers });

  await (await get(`/api/layers/${LAYER}/count`)).text();
  const quiet = await readWhile(get, () => sleep(QUIET_MS));
  const busy = await readWhile(get, async () => {
    let run = await api.post("/api/sources/shops/crawl");
    while (isActive(run.status)) run = await sleep(500).then(() => api.get(`/api/runs/${run.id}`));
    if (run.report.changes?.added !== RECORDS) throw new Error(`The crawl ended ${JSON.stringify(run.report)}`);
    // The first looks at the new layer are part of the crawl's cost.
    await sleep(2 * PAUSE_MS);
  });
  console.log(`${READERS} readers of ${STANDING_FEATURES} features, and a crawl of ${RECORDS} records`);
  console.table({ "baseline: no crawl": quiet, "during the crawl": busy });
  console.log(`The p95 is ${(busy.p95Ms / quiet.p95Ms).toFixed(1)} times the baseline's.`);
  if (quiet.errors || busy.errors) process.exitCode = 1;
}

async function readWhile(get, work) {
  const [timings, errors, startedAt] = [[], [], performance.now()];
  let working = true;
  async function timed(path) {
    const askedAt = performance.now();
    try {
      const reply = await get(path);
      const body = Buffer.from(await reply.arrayBuffer());
      if (!reply.ok) throw new Error(`${reply.status} ${body}`);
      return body;
    } catch (error) {
      errors.push(`${path}: ${error.cause ?? error}`);
    } finally {
      timings.push(performance.now() - askedAt);
    }
  }
  async function reader(_, n) {
    const random = new Random(String(n));
    await sleep(random.between(0, PAUSE_MS));
    while (working) {
      const layers = JSON.parse((await timed("/api/layers")) ?? "[]").filter(({ features }) => features);
      await Promise.all(layers.flatMap(({ name }) => viewOf(name, random)).map(timed));
      await sleep(random.between(0, 2 * PAUSE_MS));
    }
  }
  const readers = Promise.all(Array.from({ length: READERS }, reader));
  await work().finally(() => (working = false));
  await readers;
  for (const error of errors.slice(0, 5)) console.error(error);
  const at = (share) => Math.round(timings.toSorted((a, b) => a - b)[Math.floor((timings.length - 1) * share)]);
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  return { seconds, requests: timings.length, errors: errors.length, p50Ms: at(0.5), p95Ms: at(0.95), worstMs: at(1) };
}

/** One pan of the map: four tiles somewhere in the town. */
function viewOf(layer, random) {
  const [west, south, east, north] = BOUNDS;
  const z = random.whole(11, 17);
  const centre = [random.between(west, east), random.between(south, north)];
  const [x, y] = mercator.px(centre, z).map((pixel) => Math.floor(pixel / 256));
  return [0, 1, 2, 3].map((n) => `/tiles/${layer}/${z}/${x + (n % 2)}/${y + (n >> 1)}.pbf?show=clusters&properties=no`);
}
