import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { mapAddress, runCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { doorAt, listPage, pagedAnswer, shops, WRAPPER } from "../support/northby.ts";
import { startSite } from "../support/site.ts";
import { sourceFile, townFolder } from "../support/town-folder.ts";

function expectOneMessage({ code, stderr }, exitCode, message) {
  expect(stderr.trimEnd().split("\n").at(-1)).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(code).toBe(exitCode);
}

describe("from examples to a layer, on the embedded database", () => {
  let [site, town, server, url] = [undefined, undefined, undefined, undefined];

  beforeAll(async () => {
    site = await startSite(pagedAnswer(shops(45)));
    town = await townFolder("embedded", {
      "examples.json": { pages: [{ url: `${site.url}/1`, records: shops(3) }] },
      "shops.yaml": `name: shops\nstart: [${site.url}/1]\nwrapper: learned.json\naddress: [address]\ndelayMs: 0\nschedule:\n`,
      "notes.csv": "colour,size\nred,3\n",
    });
    await town.must("learn", "examples.json", "-o", "learned.json");
    await town.addDoors();
    server = town.start("serve", "--port", "0");
    url = await mapAddress(server);
    await town.must("source", "add", "shops.yaml");
  });
  afterAll(async () => {
    server?.child.kill("SIGKILL");
    await site.close();
  });

  test("a crawl shows its progress, and the export is what the server serves", async () => {
    const { stdout, stderr } = await town.run("crawl", "shops");
    expect([stderr, stdout]).toEqual([
      expect.stringContaining("3 pages read, 45 records"),
      expect.stringContaining("45 with a pin"),
    ]);
    await town.must("export", "shops", "-o", "shops.geojson");
    const exported = readFileSync(town.path("shops.geojson"), "utf8");
    expect(exported).toBe(await (await fetch(`${url}/layers/shops.geojson`)).text());
    expect(JSON.parse(exported).features.find((f) => f.properties.name === "Shop 0").geometry.coordinates).toEqual(
      doorAt(1, 0),
    );
  });

  test("a held run exits 3, shows in the status, and can be looked at and discarded", async () => {
    site.answer = () => listPage(shops(4));
    expectOneMessage(await town.run("crawl", "shops"), 3, /Run 2 is held.*from 45 to 4/);
    expect(await town.must("status")).toMatch(/shops +held \(run 2\) +1, .* 45/);
    expect(await town.must("run", "show", "2")).toContain("Shop 3");
    expect(await town.must("run", "discard", "2")).toContain("discarded");
  });

  test("a port in use is named", async () => {
    const folder = join(folderWith(), "new");
    expectOneMessage(await runCli(["serve", "--port", new URL(url).port, "--data", folder]), 1, /in use.*--port/);
    expect(existsSync(folder)).toBe(false);
  });

  test("a data folder in use is named", async () => {
    expectOneMessage(await town.run("serve", "--port", "0"), 1, /data folder .* is in use.*--data/);
  });

  test("bad input changes nothing that is stored", async () => {
    const stored = () =>
      Promise.all(["/api/reference", "/layers/shops.geojson"].map(async (path) => (await fetch(url + path)).text()));
    const before = await stored();
    expectOneMessage(await town.run("reference", "add", "notes.csv"), 2, /notes.csv has no coordinates/);
    expectOneMessage(await town.run("reference", "add", "missing.csv"), 2, /missing.csv.*no such file/);
    expectOneMessage(await town.run("reference", "add", "doors.csv", "--town", "Southby"), 2, /is for Northby/);
    expectOneMessage(await town.run("crawl", "shop"), 2, /no source named "shop". The sources are: shops/);
    site.answer = (_, response) => response.destroy();
    expectOneMessage(await town.run("crawl", "shops"), 1, /Cannot reach http:.*The layer is unchanged/);
    expect(await stored()).toEqual(before);
  });

  test("with the server stopped, a command opens the database itself, and refuses a private host", async () => {
    server.child.kill("SIGTERM");
    expect((await server.finished).code).toBe(0);
    const requests = site.log.length;
    const result = await runCli(["crawl", "shops", "--data", town.env.GEOGLEAN_DATA]);
    expectOneMessage(result, 1, /private address.*GEOGLEAN_ALLOW_HOSTS/);
    expect(site.log).toHaveLength(requests);
  });
});

const good = sourceFile("shops", ["https://example.org/"]);

test.each([
  ["name: [shops", /source.yaml is not valid YAML or JSON.*line 1/],
  ["", /"name" is missing/],
  [{ ...good, start: undefined }, /"start" is missing.*"data"/],
  [{ ...good, wrapper: undefined }, /wrapper/],
  [{ ...good, wrapper: "gone.json" }, /gone.json: there is no such file/],
  [{ ...good, wrapper: "bad.json" }, /bad.json is not a valid wrapper/],
  [{ ...good, start: ["example.org"] }, /"start.0" must be an address that begins with http/],
  [{ ...good, adress: ["address"] }, /unknown key "adress"/],
  [{ ...good, key: ["title"] }, /"key" names "title".*name, address/],
  [{ ...good, schedule: "daily" }, /five cron fields/],
  [{ ...good, timezone: "Eastern" }, /time zone such as/],
  [{ ...good, next: "a[" }, /not a CSS selector/],
])("the source %j is refused before any database is made", async (content, message) => {
  const cwd = folderWith({ "source.yaml": content, "shops.wrapper.json": WRAPPER });
  writeFileSync(join(cwd, "bad.json"), '{"version": 1}');
  expectOneMessage(await runCli(["source", "add", "source.yaml"], { cwd }), 2, message);
  expect(existsSync(join(cwd, "geoglean-data"))).toBe(false);
});

test.each([
  [["export", "shops"], /There is no data in/],
  [["serve", "--host", "0.0.0.0"], /only on loopback/],
  [["worker"], /set DATABASE_URL/],
])("%j in an empty folder says what to do", async (args, message) => {
  expectOneMessage(await runCli(args, { cwd: folderWith() }), 2, message);
});
