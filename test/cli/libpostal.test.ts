import { expect, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { listPage, shops } from "../support/northby.ts";
import { startSite } from "../support/site.ts";
import { sourceFile, townFolder } from "../support/town-folder.ts";

// As node-postal 1.3 behaves: `parser.parse_address` takes only a string, and gives `{value, component}` in lower case.
const STAND_IN = `
  function parse_address(text) {
    if (typeof text !== "string") throw new TypeError("Usage: parse_address(address[, options])");
    const [, house_number, road] = /^door (\\d+) along (.*)$/.exec(text.toLowerCase()) ?? [];
    const parts = road ? { house_number, road } : { house: text.toLowerCase() };
    return Object.entries(parts).map(([component, value]) => ({ value, component }));
  }
  module.exports = { expand: {}, parser: { parse_address, parseAddress: parse_address } };`;
const installed = (code) => ({ NODE_PATH: folderWith({ "node-postal/index.js": code }) });

test("parse gives libpostal's parts beside its own", async () => {
  const { stdout } = await runCli(["parse", "--parser", "libpostal"], {
    stdin: "Door 4 along Elm St",
    env: installed(STAND_IN),
  });
  expect(JSON.parse(stdout).libpostal).toEqual({ houseNumber: "4", street: "elm st" });
});

test("an addon that does not start is refused with its cause", async () => {
  const env = installed('throw new Error("Could not load libpostal")');
  expect(await runCli(["parse", "--parser", "libpostal"], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("does not load: Could not load libpostal"),
  });
});

test("the town's parser reaches a crawl, and is refused where it is not installed", async () => {
  const records = shops(3);
  const { address } = records[0];
  records[0].address = address.replace(/^(\d+) /, "Door $1 along ");
  const site = await startSite(({ path }) => (path === "/" ? listPage(records) : undefined));
  const town = await townFolder(ANY_DATABASE, { "shops.json": sourceFile("shops", [site.url]) }, installed(STAND_IN));
  try {
    await town.addDoors();
    const bare = await runCli(["reference", "town", "--parser", "libpostal"], { env: { ...town.env, NODE_PATH: "" } });
    expect([bare.code, bare.stderr]).toEqual([2, expect.stringContaining("npm install node-postal")]);
    expect((await town.must("geocode", "--explain", records[0].address)).split(" ")[0]).not.toBe("matched");
    await town.must("reference", "town", "--parser", "libpostal");
    await town.must("source", "add", "shops.json");
    await town.must("crawl", "shops");
    const { features } = JSON.parse(await town.must("export", "shops"));
    expect(features.find(({ properties }) => properties.name === records[0].name).properties.geo_address).toBe(address);
  } finally {
    await site.close();
  }
});
