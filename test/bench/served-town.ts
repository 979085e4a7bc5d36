// A real `geoglean serve`, with a town of 20,000 doors, for the benchmarks of runs.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ApiClient } from "../../server/cli/support/api-client.ts";
import { isActive } from "../../server/model/source/run.ts";
import { mapAddress, startCli } from "../support/cli.ts";
import { doorAt, shops, TOWN, WRAPPER } from "../support/northby.ts";
import { databaseWithLayer, LAYER } from "./generated-layer.ts";

const TREES = "Alder Birch Cedar Chestnut Hazel Juniper Larch Maple Rowan Spruce".split(" ");
const STREETS = TREES.flatMap((tree) =>
  "Hill Brook Grove Ridge Meadow Pond Farm Mill Glen Heath".split(" ").map((word) => `${tree} ${word} Rd`),
);
const DOORS = STREETS.flatMap((street, row) =>
  Array.from({ length: 200 }, (_, n) => [n + 1, street, ...doorAt(n + 1, row)]),
);
const STANDING_FEATURES = 2000;
const OTHER_SOURCES = 69;
const POLL_MS = 250;
const READ_EVERY_MS = 100;

export const SHOPS = { wrapper: WRAPPER, address: "address", key: "name", delayMs: 0 };

/** The databases to measure: the one that is named, or each that there is. */
export function kindsOf(only) {
  return only ? [only] : [...(process.env.TEST_DATABASE_URL ? ["postgres"] : []), "embedded"];
}

/** Shops at doors all over the town. */
export function townShops(count, first = 0) {
  return shops(count, first).map((shop, n) => ({
    ...shop,
    address: DOORS[((first + n) * 7919) % DOORS.length].slice(0, 2).join(" "),
  }));
}

/** Its database starts with 70 sources and a month of their runs, unless `otherSources` says otherwise. */
export async function serveTown(kind, otherSources = OTHER_SOURCES) {
  const entries = DOORS.map(([number, street, ...coordinates]) => ({
    geometry: { type: "Point", coordinates },
    attributes: { number: String(number), street },
  }));
  const reference = { town: TOWN, layers: [{ name: "doors", role: "doors", columns: {}, entries, rejected: [] }] };
  const { env: database, remove } = await databaseWithLayer(kind, STANDING_FEATURES, { otherSources, reference });
  const env = { ...database, GEOGLEAN_ALLOW_HOSTS: "127.0.0.1" };
  const folder = env.GEOGLEAN_DATA;
  const server = startCli(["serve", "--port", "0"], { env });
  const url = await mapAddress(server);
  const api = new ApiClient(JSON.parse(readFileSync(join(folder, "server.json"), "utf8")));

  async function read(path) {
    const askedAt = performance.now();
    const reply = await fetch(url + path);
    if (!reply.ok || !(await reply.arrayBuffer()).byteLength) throw new Error(`${path} answered ${reply.status}`);
    return performance.now() - askedAt;
  }

  return {
    env,
    api,
    /** Waits for a run to be published, or else held if that is expected. Gives it, and how long its pages took. */
    async ended({ id }, status = "published") {
      const startedAt = performance.now();
      let pagesMs;
      for (;;) {
        const run = await api.get(`/api/runs/${id}`);
        if (!run.progress.pagesPending) pagesMs ??= performance.now() - startedAt;
        if (run.status === status)
          return { ...run, pagesMs, totalMs: new Date(run.finishedAt) - new Date(run.startedAt) };
        if (!isActive(run.status)) throw new Error(`The run is ${run.status}: ${run.report?.reasons}`);
        await sleep(POLL_MS);
      }
    },
    /** Asks for the health check and a tile, by turns, for as long as the work lasts. Gives its result and their times. */
    async watching(work) {
      const paths = ["/api/health", `/tiles/${LAYER}/12/1239/1515.pbf`];
      for (const path of paths) await read(path);
      const [waits, working] = [[], work()];
      let [isOver, peakMegabytes] = [false, 0];
      working.catch(() => {}).then(() => (isOver = true));
      while (!isOver) {
        waits.push(await read(paths[waits.length % 2]));
        peakMegabytes = Math.max(peakMegabytes, residentMegabytes(server.child.pid));
        await sleep(READ_EVERY_MS);
      }
      const at = (share) => Math.round(waits.toSorted((a, b) => a - b)[Math.floor((waits.length - 1) * share)]);
      return { ...(await working), readers: { "p99 ms": at(0.99), "worst ms": at(1), "peak MB": peakMegabytes } };
    },
    async stop() {
      server.child.kill();
      process.stderr.write((await server.finished).stderr);
      await remove();
    },
  };
}

/** Only Linux tells. */
function residentMegabytes(pid) {
  const file = `/proc/${pid}/status`;
  return existsSync(file) ? Math.round(/VmRSS:\s*(\d+)/.exec(readFileSync(file, "utf8"))[1] / 1024) : Number.NaN;
}
