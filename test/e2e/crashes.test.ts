import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { mapAddress } from "../support/cli.ts";
import { DATABASES, hasPostgres } from "../support/databases.ts";
import { pagedAnswer, shops } from "../support/northby.ts";
import { canRunPostgres, startOwnPostgres } from "../support/own-postgres.ts";
import { runSql } from "../support/postgres.ts";
import { CLOSELY, PATIENTLY } from "../support/service.ts";
import { startSite } from "../support/site.ts";
import { sourceFile, townFolder } from "../support/town-folder.ts";

const KILLS = Number(process.env.TEST_KILLS ?? 2);
// Publishing takes more than one batch of rows.
const [RECORDS, PAGES] = [2000, 100];
const MAX_UNSTORED_PAGES = 40;
const BETWEEN_READINGS_MS = 200;
const SHORT_LEASE = { GEOGLEAN_LEASE_SECONDS: "2" };

async function site(answer) {
  const started = await startSite(answer);
  onTestFinished(started.close);
  return started;
}

function killedAtEnd(started) {
  onTestFinished(() => started.child.kill("SIGKILL"));
  return started;
}

const edition = (number) =>
  pagedAnswer(
    shops(RECORDS).map((shop) => ({ ...shop, note: `Edition ${number}` })),
    RECORDS / PAGES,
  );

describe.each(DATABASES)("on $kind", ({ kind, skip }) => {
  test.skipIf(skip)(
    `kill -9 at ${KILLS} moments loses and repeats nothing, and no reader sees half a run`,
    { timeout: 120_000 * KILLS },
    async () => {
      const shopsSite = await site(edition(0));
      const town = await townFolder(kind, { "s.json": sourceFile("shops", `${shopsSite.url}/1`) }, SHORT_LEASE);
      let [server, url] = [undefined, undefined];
      const serve = async () => {
        server = killedAtEnd(town.start("serve", "--port", "0"));
        url = await mapAddress(server);
      };
      const get = async (path) => (await fetch(url + path)).json();
      const state = async () => (await get("/api/sources/shops")).lastRun;
      async function shownEdition() {
        const { features } = await get("/layers/shops.geojson");
        const notes = new Set(features.map((feature) => feature.properties.note));
        expect([features.length, new Set(features.map((feature) => feature.id)).size, notes.size]).toEqual([
          RECORDS,
          RECORDS,
          1,
        ]);
        return Number([...notes][0].split(" ")[1]);
      }
      await serve();
      await town.addDoors();
      await town.must("source", "add", "s.json");
      await town.must("crawl", "shops");

      const moments = fc.sample(fc.noBias(fc.tuple(fc.integer({ min: 1, max: PAGES }), fc.nat(250))), {
        seed: 6,
        numRuns: KILLS,
      });
      for (const [index, [page, laterMs]] of moments.entries()) {
        shopsSite.answer = edition(index + 1);
        shopsSite.log.length = 0;
        const before = (await state()).id;
        const crawl = town.start("crawl", "shops");
        // Every other kill falls while the versions are being written.
        if (index % 2)
          await expect.poll(state, CLOSELY).toSatisfy(({ id, status }) => id > before && status !== "crawling");
        else await expect.poll(() => shopsSite.paths().length >= page, CLOSELY).toBe(true);
        await sleep(index % 2 ? laterMs : laterMs / 10);
        server.child.kill("SIGKILL");
        await Promise.all([server.finished, crawl.finished]);

        await serve();
        while (["crawling", "publishing"].includes((await state()).status)) {
          expect([index, index + 1]).toContain(await shownEdition());
          await sleep(BETWEEN_READINGS_MS);
        }
        const changes = { added: 0, changed: RECORDS, moved: 0, gone: 0 };
        const [run, ...earlier] = await get("/api/sources/shops/runs");
        expect(run).toMatchObject({ status: "published", report: { complete: true, changes } });
        expect(earlier).toHaveLength(index + 1);
        expect(await shownEdition()).toBe(index + 1);
        expect((await get(`/api/runs/${run.id}`)).progress.records).toBe(RECORDS);
        expect(shopsSite.paths().length).toBeLessThanOrEqual(PAGES + MAX_UNSTORED_PAGES);
      }
    },
  );
});

test.skipIf(!canRunPostgres)("a crawl outlives PostgreSQL crashing under it", async () => {
  const postgres = await startOwnPostgres();
  onTestFinished(postgres.crash);
  const shopsSite = await site(edition(0));
  const source = sourceFile("shops", `${shopsSite.url}/1`, { delayMs: 50 });
  const town = await townFolder("embedded", { "s.json": source }, { ...SHORT_LEASE, DATABASE_URL: postgres.url });
  await town.must("source", "add", "s.json");
  const crawl = killedAtEnd(town.start("crawl", "shops"));
  await expect.poll(() => shopsSite.paths().length >= 5, CLOSELY).toBe(true);
  postgres.crash();
  await expect.poll(() => crawl.output.stderr, PATIENTLY).toContain("Cannot use PostgreSQL");
  postgres.start();
  expect(await crawl.finished).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("is published. 2,000 records"),
  });
  expect(await runSql(postgres.url, "select count(*)::int from features")).toEqual([{ count: RECORDS }]);
});

test.skipIf(!hasPostgres)("two workers keep every host's delay, and killing one loses no page", async () => {
  const [HOSTS, DELAY_MS] = [12, 150];
  const sites = await Promise.all(Array.from({ length: HOSTS }, (_, n) => site(pagedAnswer(shops(100, n * 100), 5))));
  const source = sourceFile(
    "shops",
    sites.map(({ url }) => `${url}/1`),
    { delayMs: DELAY_MS },
  );
  const town = await townFolder("postgres", { "s.json": source }, SHORT_LEASE);
  await town.must("source", "add", "s.json");
  const workers = ["first", "second"].map((name) => {
    town.env.GEOGLEAN_CONTACT = name;
    return killedAtEnd(town.start("worker"));
  });
  await expect.poll(() => workers.every(({ output }) => output.stderr.includes("Working")), PATIENTLY).toBe(true);
  // The command only starts the run: a host that has room is then the workers' to take.
  town.env.GEOGLEAN_CONTACT = "starter";
  const starter = town.start("crawl", "shops");
  const agents = () => sites.flatMap(({ log }) => log.map(({ headers }) => /\+(\w+)/.exec(headers["user-agent"])[1]));
  await expect.poll(() => agents().length > 0, CLOSELY).toBe(true);
  starter.child.kill("SIGTERM");
  const busyWorker = () => ["first", "second"].findIndex((name) => agents().includes(name));
  await expect.poll(busyWorker, CLOSELY).not.toBe(-1);
  workers[busyWorker()].child.kill("SIGKILL");

  const published = () => runSql(town.env.DATABASE_URL, "select count(*)::int from features");
  await expect.poll(published, { ...PATIENTLY, interval: 300 }).toEqual([{ count: HOSTS * 100 }]);
  expect(agents()).toEqual(expect.arrayContaining(["first", "second"]));
  for (const { log } of sites) {
    expect(Math.min(...log.slice(1).map((request, index) => request.at - log[index].at))).toBeGreaterThanOrEqual(
      DELAY_MS,
    );
  }
});

test.skipIf(!hasPostgres)(
  "a worker that freezes while it publishes is taken over, and then writes nothing",
  async () => {
    const shopsSite = await site(pagedAnswer(shops(60)));
    const town = await townFolder("postgres", { "s.json": sourceFile("shops", `${shopsSite.url}/1`) }, SHORT_LEASE);
    const sql = (text) => runSql(town.env.DATABASE_URL, text);
    await town.must("source", "add", "s.json");
    // The last step of publishing waits at this gate, in a transaction that has changed the run and locked the source.
    await sql(`create function wait_here() returns trigger language plpgsql as
               'begin perform pg_advisory_xact_lock(1); return null; end';
             create trigger wait_here after update of published_run_id on sources execute function wait_here()`);
    const gate = new pg.Client(town.env.DATABASE_URL);
    await gate.connect();
    await gate.query("select pg_advisory_lock(1)");
    const frozen = killedAtEnd(town.start("serve", "--port", "0"));
    const url = await mapAddress(frozen);
    await fetch(`${url}/api/sources/shops/crawl`, { method: "POST" });
    const waiting = "select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
    await expect.poll(() => sql(waiting), PATIENTLY).toHaveLength(1);
    frozen.child.kill("SIGSTOP");
    await gate.end();

    killedAtEnd(town.start("worker"));
    await expect.poll(() => sql("select status from runs"), PATIENTLY).toEqual([{ status: "published" }]);
    const written = () =>
      sql("select xmin::text from feature_versions union all select xmin::text from runs order by 1");
    const before = await written();
    frozen.child.kill("SIGCONT");
    await expect.poll(() => frozen.output.stderr, PATIENTLY).toMatch(/taken over|will try again/);
    expect((await fetch(`${url}/api/health`)).status).toBe(200);
    frozen.child.kill("SIGTERM");
    expect((await frozen.finished).code).toBe(0);
    expect([before.length, await written()]).toEqual([61, before]);
  },
);

describe.each(DATABASES)("the schedule on $kind", ({ kind, skip }) => {
  test.skipIf(skip)("runs missed while down happen once, and a paused source's not at all", async () => {
    const { openDatabase } = await import("../../server/store/db/open.ts");
    const shopsSite = await site(pagedAnswer(shops(5)));
    // Due every day at the hour that is furthest from now.
    const keys = { schedule: `0 ${(new Date().getUTCHours() + 12 + 9) % 24} * * *`, timezone: "Asia/Tokyo" };
    const files = Object.fromEntries(
      ["shops", "paused"].map((name) => [name, sourceFile(name, `${shopsSite.url}/1`, keys)]),
    );
    const town = await townFolder(kind, files);
    let server = killedAtEnd(town.start("serve", "--port", "0"));
    await mapAddress(server);
    for (const name of Object.keys(files)) await town.must("source", "add", name);
    await town.must("source", "pause", "paused");
    server.child.kill("SIGTERM");
    await server.finished;

    // Three days pass.
    const db = await openDatabase(town.env.GEOGLEAN_DATA, town.env.DATABASE_URL);
    await db.script(`update sources set scheduled_until = now() - interval '3 days'`);
    await db.close();
    server = killedAtEnd(town.start("serve", "--port", "0"));
    const url = await mapAddress(server);
    const runs = async (name) => (await fetch(`${url}/api/sources/${name}/runs`)).json();
    await expect.poll(() => runs("shops"), PATIENTLY).toMatchObject([{ trigger: "schedule", status: "published" }]);
    await sleep(3000);
    expect([(await runs("shops")).length, await runs("paused")]).toEqual([1, []]);
  });
});
