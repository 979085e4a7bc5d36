// How long /api/health and a tile take while the server does each heavy job, beside the idle server.
// Usage, after a build: npx tsx test/bench/stalls.bench.ts [SCALE]
import { openAsBlob } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SphericalMercator } from "@mapbox/sphericalmercator";
import { DATABASES, emptyDatabase } from "../support/databases.ts";
import { folderWith, removeFolders } from "../support/folder.ts";
import { doorAt, doorsCsv, listPage, shops, TOWN, WRAPPER } from "../support/northby.ts";
import { dropDatabases } from "../support/postgres.ts";
import { startSite } from "../support/site.ts";
import { registerCsv, serve } from "./serve.ts";

const SCALE = Number(process.argv[2] ?? 1);
const [CARDS_TAUGHT, CARDS_ON_PAGE, ROWS, DOORS] = [850, 9000, 10_000, 70_000].map((size) => size * SCALE);
const TARGET_MS = 250;
const PROBE_EVERY_MS = 20;

const moreDoors = Array.from({ length: DOORS }, (_, n) => {
  const street = Math.floor(n / 200);
  return `${(n % 200) + 1},Lane ${street} St,${doorAt((n % 200) + 1 + (street % 30) * 210, 6 + Math.floor(street / 30))}`;
});
const folder = folderWith({
  "doors.csv": doorsCsv(),
  "county.csv": ["NUMBER,STREET,LON,LAT", ...moreDoors].join("\n"),
  "standing.csv": registerCsv(shops(2000)),
  "register.csv": registerCsv(shops(ROWS)),
});
const pages = { "/taught": listPage(shops(CARDS_TAUGHT)), "/long": listPage(shops(CARDS_ON_PAGE)) };
const sent = new Map(Object.entries(pages).map(([path, html]) => [path, Buffer.from(html)]));
const site = await startSite(({ path }) => (sent.has(path) && { body: sent.get(path) }) || undefined);

for (const { kind } of DATABASES.filter(({ skip }) => !skip)) {
  const server = await serve(await emptyDatabase(kind));
  const results = await measure(server).finally(server.stop);
  console.log(`On ${kind}. The target is a p99 under ${TARGET_MS} ms.`);
  console.table(results);
  if (Object.values(results).some(({ p99Ms }) => p99Ms >= TARGET_MS)) process.exitCode = 1;
}
await Promise.all([site.close(), dropDatabases()]);
removeFolders();

async function measure({ api, published }) {
  const upload = (path, file, fields) => api.upload(path, [join(folder, file)], fields);
  // A large reply is not parsed, which would hold up the probes in this process.
  const drain = async (path, init) => void (await (await api.open(path, init)).arrayBuffer());
  const town = { town: TOWN.name, country: TOWN.country };
  await upload("/api/reference", "doors.csv", town);
  await published(await upload("/api/imports", "standing.csv", { layer: "standing" }), 2000);
  const jobs = {
    "baseline: idle": () => sleep(3000),
    async [`suggestions for ${CARDS_TAUGHT} records`]() {
      const { id } = await api.post("/api/teach/pages", { url: `${site.url}/taught` });
      await drain(`/api/teach/pages/${id}/suggestions`);
    },
    async [`a page of ${Math.round(pages["/long"].length / 1e6)} MB, to a layer`]() {
      const source = { name: "long", start: `${site.url}/long`, wrapper: WRAPPER, address: "address", key: "name" };
      await api.post("/api/sources", source);
      await published(await api.post("/api/sources/long/crawl"), CARDS_ON_PAGE);
    },
    "addresses of 1 MB": () => api.post("/api/geocode", { queries: Array(SCALE).fill("12 Mill Rd, ".repeat(87_000)) }),
    async [`geocoding ${ROWS} rows`]() {
      const body = new FormData();
      body.append("files", await openAsBlob(join(folder, "register.csv")), "register.csv");
      await drain("/api/geocode/table", { method: "POST", body });
    },
    [`importing ${ROWS} rows`]: async () =>
      published(await upload("/api/imports", "register.csv", { layer: "register" }), ROWS),
    async [`loading ${DOORS} doors`]() {
      await upload("/api/reference", "county.csv", town);
      await drain("/api/geocode?q=12+Mill+Rd");
    },
  };
  const [x, y] = new SphericalMercator().px(doorAt(100, 2), 15).map((pixel) => Math.floor(pixel / 256));
  const probes = ["/api/health", `/tiles/standing/15/${x}/${y}.pbf`].map((path) => () => drain(path));
  await probes[1]();
  const results = {};
  for (const [name, job] of Object.entries(jobs)) results[name] = await probeDuring(job, probes);
  return results;
}

/** Probes leave at a steady pace, whether or not the last has come back, so that a stall counts for all its length. */
async function probeDuring(job, probes) {
  const [timings, startedAt] = [[], performance.now()];
  const timer = setInterval(() => {
    const askedAt = performance.now();
    timings.push(probes[timings.length % probes.length]().then(() => performance.now() - askedAt));
  }, PROBE_EVERY_MS);
  await Promise.all([job(), sleep(500)]).finally(() => clearInterval(timer));
  const seconds = Number(((performance.now() - startedAt) / 1000).toFixed(1));
  const sorted = (await Promise.all(timings)).sort((a, b) => a - b);
  const at = (share) => Math.round(sorted[Math.floor((sorted.length - 1) * share)]);
  return { seconds, p50Ms: at(0.5), p99Ms: at(0.99), worstMs: at(1) };
}
