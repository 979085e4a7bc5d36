// From loopback pages to a published layer, beside only fetching and parsing the same pages. A second crawl finds
// nothing changed. The database has 70 other sources with a history.
// Usage, after a build: [TEST_DATABASE_URL=…] npx tsx test/bench/crawl.bench.ts [SCALE] [embedded|postgres]
import { parseDocument } from "htmlparser2";
import { listPage } from "../support/northby.ts";
import { startSite } from "../support/site.ts";
import { kindsOf, SHOPS, serveTown, townShops } from "./served-town.ts";

const PER_PAGE = 20;
const TARGETS = { postgres: 6, embedded: 9 };
const [scale = "1", only] = process.argv.slice(2);
const records = 10_000 * Number(scale);
const pages = records / PER_PAGE;
const site = await startSite(({ path }) => {
  const page = Number(path.slice(1));
  return page ? listPage(townShops(PER_PAGE, (page - 1) * PER_PAGE), page < pages && `/${page + 1}`) : undefined;
});
for (const kind of kindsOf(only)) await measure(kind);
await site.close();

async function measure(kind) {
  const town = await serveTown(kind);
  async function crawl(name, maxPages) {
    await town.api.post("/api/sources", { ...SHOPS, name, start: `${site.url}/1`, maxPages });
    return town.watching(async () => town.ended(await town.api.post(`/api/sources/${name}/crawl`)));
  }
  try {
    await crawl("warming", 10);
    // A shared machine's speed drifts, so the baseline is the middle of three that are taken around the crawls.
    const baselines = [await fetchAndParse()];
    const first = await crawl("large", pages);
    baselines.push(await fetchAndParse());
    const second = await crawl("large", pages);
    baselines.push(await fetchAndParse());
    if (first.report.changes.added !== records || second.report.figures.matched !== records) {
      throw new Error(`The crawls ended ${JSON.stringify([first.report, second.report])}`);
    }
    const baselineMs = baselines.toSorted((a, b) => a - b)[1];
    const rowOf = ({ totalMs, pagesMs, readers }) => ({
      seconds: +(totalMs / 1000).toFixed(1),
      "times the baseline": +(totalMs / baselineMs).toFixed(1),
      "gate and publishing %": Math.round(100 * (1 - pagesMs / totalMs)),
      ...readers,
    });
    console.log(
      `${kind}, ${records} records. The baseline takes ${baselines.map((ms) => (ms / 1000).toFixed(1)).join(", ")} s.`,
    );
    console.table({ "first crawl": rowOf(first), "second crawl": rowOf(second) });
    if (Math.max(first.totalMs, second.totalMs) > TARGETS[kind] * baselineMs) process.exitCode = 1;
    console.log(`The target is ${TARGETS[kind]} times, and a p99 under 250 ms.`);
  } finally {
    await town.stop();
  }
}

async function fetchAndParse() {
  const startedAt = performance.now();
  for (let page = 1; page <= pages; page++) parseDocument(await (await fetch(`${site.url}/${page}`)).text());
  return performance.now() - startedAt;
}
