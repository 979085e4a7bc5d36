import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../server/api/server.ts";
import { startBackground } from "../../server/app/background/background.ts";
import { ApiClient } from "../../server/cli/support/api-client.ts";
import { readSettings } from "../../server/model/settings.ts";
import { isActive } from "../../server/model/source/run.ts";
import { doorsCsv, listPage, shops, TOWN, WRAPPER } from "./northby.ts";

export const ADMIN = { name: "admin", password: "correct horse battery" };
export const TILE_FILE = "imagery/flight/17/1/2.webp";
const LATEST_SHOPS = [
  ...shops(11).map((shop, n) => (n ? shop : { ...shop, note: `Café "Ω" \\ 'é' {a,b} NULL 🙂` })),
  { name: "Kiosk", address: "By the old oak", phone: "617-555-0100", note: "Summers" },
];

/** Runs a server and a worker on the database that `env` names, for as long as `work` takes. */
export async function withTown(env, work) {
  const settings = readSettings({ GEOGLEAN_ALLOW_HOSTS: "127.0.0.1", ...env });
  const said = [];
  const server = await startServer({
    dataFolder: env.GEOGLEAN_DATA,
    settings,
    port: 0,
    host: "127.0.0.1",
    log: (text) => said.push(text),
  });
  const worker = startBackground(server.context);
  try {
    return await work({ ...server, api: new ApiClient(server), said });
  } finally {
    await worker.stop();
    await server.close();
  }
}

/** Gives a town a little of everything: two crawls, a decision, a schedule, an account, a token and imagery. */
export async function makeHistory({ api, context: { dataFolder } }, site) {
  mkdirSync(join(dataFolder, TILE_FILE, ".."), { recursive: true });
  writeFileSync(join(dataFolder, TILE_FILE), Uint8Array.from([0, 255, 10, 13]));
  writeFileSync(
    join(dataFolder, "doors.csv"),
    doorsCsv()
      .split("\n")
      .filter((line) => !(Number.parseInt(line, 10) > 15))
      .join("\n"),
  );
  await api.upload("/api/reference", [join(dataFolder, "doors.csv")], { town: TOWN.name, country: TOWN.country });
  const source = { name: "shops", start: `${site.url}/1`, wrapper: WRAPPER, address: "address", key: "name" };
  await api.post("/api/sources", { ...source, delayMs: 0, schedule: "0 3 * * *" });
  for (const records of [shops(10), LATEST_SHOPS]) {
    site.answer = ({ path }) => (path === "/1" ? listPage(records) : undefined);
    await crawl(api);
  }
  const choice = { kind: "pin", lon: -71.0912345678901, lat: 42.3012345678901 };
  await api.post("/api/review/decisions", { address: "By the old oak", choice });
  while ((await api.get("/api/layers/shops/count")).pinned < LATEST_SHOPS.length) await sleep(20);
  await api.post("/api/users", ADMIN);
  await api.post("/api/layers/shops/public");
  return (await api.post("/api/tokens", { name: "QGIS" })).token;
}

export async function crawl(api) {
  let run = await api.post("/api/sources/shops/crawl");
  while (isActive(run.status)) run = await sleep(20).then(() => api.get(`/api/runs/${run.id}`));
  return run;
}

/** The exports, every feature's history with its saved page, and the decisions, as text. */
export async function readEverything(api) {
  const paths = ["/api/review/decisions", "/api/reference", "/api/users", "/api/public-layers", "/api/alerts"];
  for (const { name, sources } of await api.get("/api/layers")) {
    paths.push(...["geojson", "csv", "xml", "kml"].map((format) => `/layers/${name}.${format}`));
    paths.push(
      ...sources.flatMap((source) =>
        ["runs", "wrappers", "definition"].map((part) => `/api/sources/${source.name}/${part}`),
      ),
    );
    const { features } = await api.get(`/layers/${name}.geojson`);
    paths.push(...features.map(({ id }) => `/api/layers/${name}/features/${id}/history`));
    const [{ runId }] = await api.get(paths.at(-1));
    paths.push(paths.at(-1).replace(/history$/, `pages/${runId}`));
  }
  const texts = {};
  for (const path of paths) texts[path] = await (await api.open(path)).text();
  return texts;
}
