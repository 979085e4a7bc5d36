// Forty slow hosts on one server, beside the time that politeness alone needs. Then, on PostgreSQL, a hundred hosts for
// each step of the scale, with one process and with two.
// Usage, after a build: [TEST_DATABASE_URL=…] npx tsx test/bench/hosts.bench.ts [SCALE] [embedded|postgres]
import { setTimeout as sleep } from "node:timers/promises";
import { startCli } from "../support/cli.ts";
import { listPage } from "../support/northby.ts";
import { startSite } from "../support/site.ts";
import { kindsOf, SHOPS, serveTown, townShops } from "./served-town.ts";

const TARGET_RATIO = 1.5;
const PER_PAGE = 5;
const [scale = "1", only] = process.argv.slice(2);
const FEW = { hosts: 40, pages: 10, answerMs: 500, delayMs: 1000 };
const MANY = { hosts: 100 * Number(scale), pages: 2, answerMs: 1500, delayMs: 1000 };

for (const kind of kindsOf(only)) {
  const town = await serveTown(kind);
  const workers = [];
  try {
    await crawl(town, "warming", { ...FEW, hosts: 4, answerMs: 0, delayMs: 0 });
    console.table({ [`${FEW.hosts} hosts on ${kind}`]: await crawl(town, "few", FEW) });
    console.log(`The target is ${TARGET_RATIO} times what politeness needs.`);
    if (kind !== "postgres") continue;
    const one = await crawl(town, "alone", MANY);
    workers.push(startCli(["worker"], { env: town.env }));
    while (!workers[0].output.stderr && workers[0].child.exitCode === null) await sleep(100);
    const two = await crawl(town, "together", MANY);
    console.table({ "the server alone": one, "with a worker": two });
    console.log(`On ${MANY.hosts} hosts, two processes are ${(one.seconds / two.seconds).toFixed(2)} times as quick.`);
  } finally {
    for (const { child } of workers) child.kill();
    await Promise.all(workers.map(({ finished }) => finished));
    await town.stop();
  }
}

async function crawl(town, name, { hosts, pages, answerMs, delayMs }) {
  const answerOf = (host) => async (request) => {
    const page = Number(request.path.slice(1));
    await sleep(answerMs);
    return page
      ? listPage(townShops(PER_PAGE, (host * pages + page) * PER_PAGE), page < pages && `/${page + 1}`)
      : undefined;
  };
  const sites = await Promise.all(Array.from({ length: hosts }, (_, host) => startSite(answerOf(host))));
  try {
    const start = sites.map(({ url }) => `${url}/1`);
    await town.api.post("/api/sources", { ...SHOPS, name, start, delayMs, maxPages: hosts * pages });
    const run = await town.watching(async () => town.ended(await town.api.post(`/api/sources/${name}/crawl`)));
    const gaps = sites.flatMap(({ log }) => log.slice(1).map((request, at) => request.at - log[at].answeredAt));
    if (run.report.changes.added !== hosts * pages * PER_PAGE) throw new Error(JSON.stringify(run.report));
    if (Math.min(...gaps) < delayMs) throw new Error(`A host was asked again after ${Math.min(...gaps)} ms.`);
    // robots.txt is one more answer.
    const politeMs = (pages + 1) * answerMs + pages * delayMs;
    const seconds = +(run.totalMs / 1000).toFixed(1);
    return { seconds, "times politeness": +(run.totalMs / politeMs).toFixed(2), ...run.readers };
  } finally {
    await Promise.all(sites.map((site) => site.close()));
  }
}
