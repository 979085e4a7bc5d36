import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll } from "vitest";
import { startServer } from "../../server/api/server.ts";
import { startBackground } from "../../server/app/background/background.ts";
import { ApiClient } from "../../server/cli/support/api-client.ts";
import { readSettings } from "../../server/model/settings.ts";
import { isActive } from "../../server/model/source/run.ts";
import { JobStore } from "../../server/store/db/job-store.ts";
import { migratedDatabase } from "./databases.ts";
import { folderWith } from "./folder.ts";
import { doorsCsv, TOWN, WRAPPER } from "./northby.ts";
import { startSite } from "./site.ts";

/** Asking more often would take the processor from the work that is waited for. */
export const PATIENTLY = { timeout: Number(process.env.TEST_PATIENCE_MS ?? 120_000), interval: 100 };
/** For a test that must act the moment that something happens. */
export const CLOSELY = { ...PATIENTLY, interval: 20 };

/** Runs the real server and a worker around a file's or a group's tests, with Northby's doors loaded unless `empty`. */
export function serviceOn(kind, env = {}, { empty = false } = {}) {
  const sites = [];
  const changes = new EventEmitter().setMaxListeners(0);
  let [server, worker, watch, count] = [undefined, undefined, undefined, 0];

  const service = {
    /** A loopback site that lasts for the test. */
    async site(answer) {
      sites.push(await startSite(answer));
      return sites.at(-1);
    },

    /** Adds a source, by default on the site's `/1` with the wrapper of `listPage`. */
    async source(site, keys = {}) {
      const defaults = {
        name: `source-${++count}`,
        start: `${site.url}/1`,
        wrapper: WRAPPER,
        address: "address",
        key: "name",
      };
      const definition = { ...defaults, delayMs: 0, ...keys };
      await service.api.post("/api/sources", definition);
      const { name } = definition;
      const features = async (query = "") =>
        (await service.api.get(`/layers/${definition.layer ?? name}.geojson${query}`)).features;
      return {
        name,
        features,
        ids: async () => Object.fromEntries((await features()).map(({ id, properties }) => [properties.name, id])),
        start: () => service.api.post(`/api/sources/${name}/crawl`),
        crawl: async (verb = "crawl") => service.ended((await service.api.post(`/api/sources/${name}/${verb}`)).id),
        change: (changes) => service.api.post("/api/sources", Object.assign(definition, changes)),
        alerts: () => service.api.get(`/api/alerts?source=${name}`),
      };
    },

    /** Waits for a run to end, and for the repair that follows it. */
    async ended(id) {
      for (const endsAt = Date.now() + PATIENTLY.timeout; ; ) {
        const changed = once(changes, "runs", { signal: AbortSignal.timeout(1000) }).catch(() => {});
        const [found] = await server.context.db.query("select status from runs where id = $1", [id]);
        if (!isActive(found?.status)) break;
        if (Date.now() > endsAt) throw new Error(`Run ${id} is still ${found.status}.`);
        await changed;
      }
      const run = await service.api.get(`/api/runs/${id}`);
      return run.repairRunId && run.status !== "published" ? service.ended(run.repairRunId) : run;
    },
  };

  beforeAll(async () => {
    const database = await migratedDatabase(kind);
    const settings = readSettings({ GEOGLEAN_ALLOW_HOSTS: "127.0.0.1", ...database, ...env });
    server = await startServer({
      dataFolder: database.GEOGLEAN_DATA,
      settings,
      port: 0,
      host: "127.0.0.1",
      log: () => {},
    });
    worker = startBackground(server.context);
    server.context.background = worker;
    watch = new JobStore(server.context.db);
    await watch.listen((table) => changes.emit(table));
    Object.assign(service, {
      url: server.url,
      token: server.token,
      context: server.context,
      api: new ApiClient(server),
    });
    if (empty) return;
    const doors = join(folderWith({ "doors.csv": doorsCsv() }), "doors.csv");
    await service.api.upload("/api/reference", [doors], { town: TOWN.name, country: TOWN.country });
  });
  afterEach(() => Promise.all(sites.splice(0).map((site) => site.close())));
  afterAll(async () => {
    await worker?.stop();
    await watch?.close();
    await server?.close();
  });
  return service;
}
