// Rows from an ArcGIS stand-in to a published layer, beside the same records as HTML, with the server's peak memory.
// Usage, after a build: [TEST_DATABASE_URL=…] npx tsx test/bench/link.bench.ts [SCALE]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { arcgis, permits } from "../support/data-services.ts";
import { ANY_DATABASE, emptyDatabase } from "../support/databases.ts";
import { folderWith, removeFolders } from "../support/folder.ts";
import { doorsCsv, listPage, TOWN, WRAPPER } from "../support/northby.ts";
import { dropDatabases } from "../support/postgres.ts";
import { startSite } from "../support/site.ts";
import { serve } from "./serve.ts";

const ROWS = 10_000 * Number(process.argv[2] ?? 1);
const [CARDS_PER_PAGE, ROWS_PER_PAGE] = [20, 2000];
/** A roomy heap fills with garbage, which hides whether the rows are kept. */
const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=128" };
const all = permits(ROWS);
const table = { rows: all };
const layer = arcgis(table, { pageSize: ROWS_PER_PAGE });
const site = await startSite((request) => {
  const page = Number(request.path.slice(1));
  if (!page) return layer(request);
  const cards = all.slice((page - 1) * CARDS_PER_PAGE, page * CARDS_PER_PAGE);
  const shown = cards.map(({ name, address, kind, issued }) => ({ name, address, phone: issued, note: kind }));
  return listPage(shown, page * CARDS_PER_PAGE < ROWS && `/${page + 1}`);
});
const link = { data: `${site.url}/arcgis/rest/services/Permits/FeatureServer/0` };
const html = await crawl({ start: `${site.url}/1`, wrapper: WRAPPER, address: "address", key: "name" }, ROWS);
const [few, many] = [await crawl(link, ROWS / 10), await crawl(link, ROWS)];
console.table({
  [`baseline: ${ROWS} as HTML`]: html,
  [`${ROWS / 10} from ArcGIS`]: few,
  [`${ROWS} from ArcGIS`]: many,
});
console.log(`The link takes ${(many.seconds / html.seconds).toFixed(2)} times as long. The target is 1.`);
if (many.seconds > html.seconds) process.exitCode = 1;
await Promise.all([site.close(), dropDatabases()]);
removeFolders();

async function crawl(source, rows) {
  table.rows = all.slice(0, rows);
  const { api, pid, published, stop } = await serve({ ...(await emptyDatabase(ANY_DATABASE)), ...SMALL_HEAP });
  try {
    const doors = join(folderWith({ "doors.csv": doorsCsv() }), "doors.csv");
    await api.upload("/api/reference", [doors], { town: TOWN.name, country: TOWN.country });
    await api.post("/api/sources", { ...source, name: "permits", delayMs: 0 });
    const startedAt = performance.now();
    await published(await api.post("/api/sources/permits/crawl"), rows);
    const peakKb = Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);
    return { seconds: Number(((performance.now() - startedAt) / 1000).toFixed(1)), peakMb: Math.round(peakKb / 1024) };
  } finally {
    await stop();
  }
}
