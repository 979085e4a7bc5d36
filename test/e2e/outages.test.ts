import { execFile, execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../server/lib/files.ts";
import { embeddedFolder } from "../../server/store/db/embedded/folder.ts";
import { mapAddress } from "../support/cli.ts";
import { emptyDatabase } from "../support/databases.ts";
import { has } from "../support/needs.ts";
import { pagedAnswer, shops } from "../support/northby.ts";
import { canRunPostgres, startOwnPostgres } from "../support/own-postgres.ts";
import { PATIENTLY } from "../support/service.ts";
import { startSite } from "../support/site.ts";
import { sourceFile, townFolder } from "../support/town-folder.ts";

const canLimitFiles = has("prlimit", spawnSync("prlimit", ["--version"]).status === 0, "Install util-linux.");

/** A server with a published layer of 20 shops. */
async function servedTown(env) {
  const site = await startSite(pagedAnswer(shops(20)));
  const town = await townFolder("embedded", { "s.json": sourceFile("shops", `${site.url}/1`) }, env);
  const server = town.start("serve", "--port", "0");
  onTestFinished(() => server.child.kill("SIGKILL") && Promise.all([server.finished, site.close()]));
  const url = await mapAddress(server);
  await town.addDoors();
  await town.must("source", "add", "s.json");
  await town.must("crawl", "shops");
  const ask = (path, init) => fetch(url + path, init).then(async (reply) => [reply.status, await reply.text()]);
  return { site, town, server, ask, published: await ask("/layers/shops.geojson") };
}

test.skipIf(!canLimitFiles)("with no room to write, changes are refused and nothing is lost", async () => {
  const { site, town, server, ask, published } = await servedTown();
  // To the process, a cap on the size of its files is a full disk.
  const capFiles = (bytes) => execFileSync("prlimit", ["--pid", String(server.child.pid), `--fsize=${bytes}:`]);
  capFiles(0);
  const body = new FormData();
  body.append("files", new Blob(["address\n1 Mill Rd"]), "list.csv");
  expect(await ask("/api/imports", { method: "POST", body })).toEqual([503, expect.stringMatching(/disk/)]);
  expect(await ask("/api/sources/shops/crawl", { method: "POST" })).toEqual([503, expect.stringMatching(/disk/)]);
  expect(await ask("/api/health")).toEqual([503, expect.stringMatching(/disk/)]);

  capFiles("unlimited");
  await expect.poll(() => ask("/api/health"), PATIENTLY).toEqual([200, expect.any(String)]);
  await expect.poll(() => ask("/layers/shops.geojson"), PATIENTLY).toEqual(published);
  site.answer = pagedAnswer(shops(21));
  expect(await town.must("crawl", "shops")).toContain("21 records");

  for (const [name, ...args] of [
    ["old.csv", "export", "shops", "--format", "csv", "-o"],
    ["old.tar.gz", "backup", "--force"],
  ]) {
    writeFileSync(town.path(name), "as it was");
    const { child, finished } = town.start(...args, name);
    execFileSync("prlimit", ["--pid", String(child.pid), "--fsize=1000"]);
    expect((await finished).stderr).toContain(`Cannot write ${name}: the disk is full`);
    expect(readFileSync(town.path(name), "utf8")).toBe("as it was");
  }
  expect(readdirSync(town.path(".")).filter((name) => name.endsWith(".part"))).toEqual([]);
});

test.skipIf(!canLimitFiles)("a crawl that finds the disk full says so, and goes on when there is room", async () => {
  const { site, town, server } = await servedTown();
  const capFiles = (bytes) => execFileSync("prlimit", ["--pid", String(server.child.pid), `--fsize=${bytes}:`]);
  site.answer = (request) => {
    site.answer = pagedAnswer(shops(21));
    capFiles(0);
    return site.answer(request);
  };
  const crawl = town.start("crawl", "shops");
  await expect.poll(() => crawl.output.stderr, PATIENTLY).toMatch(/is waiting.*disk/);
  capFiles("unlimited");
  expect(await crawl.finished).toMatchObject({ code: 0, stdout: expect.stringContaining("21 records") });
  const lines = server.output.stderr.split("\n").filter((line) => line.includes("will try again"));
  expect(lines.length).toBeGreaterThan(0);
  expect(lines).toEqual([...new Set(lines)]);
  expect(server.output.stderr).not.toContain("[object Object]");
});

test.skipIf(!canLimitFiles)("a commit that finds the disk full fails with its cause, and is undone", async () => {
  const { GEOGLEAN_DATA } = await emptyDatabase("embedded");
  // The cap covers a whole process, so the database gets one of its own.
  const program = `
    const { execFileSync } = await import("node:child_process");
    const { openEmbedded } = await import(process.argv[1]);
    const capFiles = (bytes) => execFileSync("prlimit", ["--pid", String(process.pid), "--fsize=" + bytes + ":"]);
    const db = await openEmbedded(process.argv[2]);
    await db.script("create table notes as select 'kept' as note");
    capFiles(0);
    const failure = await db.transaction((tx) => tx.query("update notes set note = 'lost'")).catch(String);
    capFiles("unlimited");
    console.log(JSON.stringify({ failure, rows: await db.query("table notes") }));
    await db.close();`;
  const args = ["--input-type=module", "-e", program, packageFile("dist/store/db/embedded/open.js"), GEOGLEAN_DATA];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(JSON.parse(stdout)).toEqual({
    failure: expect.stringMatching(/disk is full/),
    rows: [{ note: "kept" }],
  });
});

test.skipIf(!canRunPostgres)("without its database the server says so, and it recovers by itself", async () => {
  const postgres = await startOwnPostgres();
  onTestFinished(postgres.crash);
  const { town, ask, published } = await servedTown({ DATABASE_URL: postgres.url });
  postgres.crash();
  try {
    for (const path of ["/api/health", "/layers/shops.geojson", "/tiles/shops/0/0/0.pbf"]) {
      expect(await ask(path)).toEqual([503, expect.stringMatching(/database|PostgreSQL/)]);
    }
    expect(await town.run("doctor")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/problem +Database +Cannot use PostgreSQL/),
    });
  } finally {
    postgres.start();
  }
  await expect.poll(() => ask("/layers/shops.geojson"), PATIENTLY).toEqual(published);
});

test("an embedded database in a newer engine's format is refused, and left as it is", async () => {
  const town = await townFolder("embedded", {}, {}, { isEmpty: true });
  const folder = embeddedFolder(town.env.GEOGLEAN_DATA);
  mkdirSync(folder);
  writeFileSync(join(folder, "PG_VERSION"), "99\n");
  expect(await town.run("status")).toMatchObject({ code: 1, stderr: expect.stringContaining("newer geoglean") });
  expect(readdirSync(folder)).toEqual(["PG_VERSION"]);
});
