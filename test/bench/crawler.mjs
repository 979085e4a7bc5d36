// The process that crawl.bench.ts measures: the built server and one worker.
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../dist/api/server.js";
import { startBackground } from "../../dist/app/background/background.js";
import { ApiClient } from "../../dist/cli/support/api-client.js";
import { stageTimes } from "../../dist/ingest/stage-times.js";
import { readSettings } from "../../dist/model/settings.js";

const [{ folder, source, pages }] = await once(process, "message");
const server = await startServer({
  dataFolder: folder,
  settings: readSettings(),
  port: 0,
  host: "127.0.0.1",
  log: console.error,
});
const worker = startBackground(server.context);
const api = new ApiClient(server);
const peak = { heapBytes: 0, rssBytes: 0 };

async function crawl(name, maxPages) {
  await api.post("/api/sources", { ...source, name, maxPages });
  const { id } = await api.post(`/api/sources/${name}/crawl`);
  for (let poll = 0; ; poll++) {
    await sleep(250);
    const { status, report } = await api.get(`/api/runs/${id}`);
    if (status === "published") return report.changes.added;
    if (!["crawling", "publishing"].includes(status)) throw new Error(report.reasons.join(" "));
    if (poll % 8) continue;
    globalThis.gc();
    peak.heapBytes = Math.max(peak.heapBytes, process.memoryUsage().heapUsed);
    peak.rssBytes = Math.max(peak.rssBytes, process.memoryUsage().rss);
  }
}

await api.upload("/api/reference", [join(folder, "doors.csv")], { town: "Northby", country: "US" });
await crawl("standing", 10);
process.send({ url: server.url });
stageTimes.clear();
const startedAt = performance.now();
const features = await crawl("large", pages);
process.send({ features, totalMs: performance.now() - startedAt, stages: Object.fromEntries(stageTimes), ...peak });
await once(process, "message");
await worker.stop();
await server.close();
process.disconnect();
