import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { announceServer } from "../../server/cli/support/data-folder.ts";
import { readSetting } from "../../server/store/db/settings.ts";
import { runCli } from "../support/cli.ts";
import { DATABASES } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { doorsCsv, pagedAnswer, shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const doors = (street, count, { lon = -71.1, lat = 42.31, head = "NUMBER,STREET" } = {}) =>
  [`${head},LON,LAT`, ...Array.from({ length: count }, (_, n) => `${n + 1},${street},${lon + n * 1e-4},${lat}`)].join(
    "\n",
  );
const park = (name, lat = 42.301) => Buffer.from(`lon,lat,name\n-71.09,${lat},${name}\n`);

describe.each(DATABASES)("the town's files on $kind", ({ kind, skip }) => {
  describe.skipIf(skip)("served", () => {
    const service = serviceOn(kind);
    const add = (name, content, { mapping = undefined, ...fields } = {}) =>
      service.api.upload("/api/reference", [join(folderWith({ [name]: content }), name)], {
        ...fields,
        mapping: mapping && JSON.stringify(mapping),
      });
    const view = () => service.api.get("/api/reference");
    const counts = async (start) =>
      Object.fromEntries(
        (await view()).layers.filter(({ name }) => name.startsWith(start)).map((one) => [one.name, one.entryCount]),
      );
    const kept = async (name) => (await view()).kept.filter((one) => one.name === name);
    const restore = (name, copy = undefined) => service.api.post("/api/reference/restore", { name, copy });
    const found = async (text) => {
      const { geocoding, features } = await service.api.get(`/api/geocode?q=${encodeURIComponent(text)}`);
      return features[0]?.properties.geocoding.label ?? geocoding.reason;
    };

    test.each([
      ["cut off", doorsCsv().split("\n").slice(0, 101).join("\n"), "lacks 900 of the 1,000 rows"],
      ["other doors", doors("Fen Rd", 1000), "lacks 1,000 of the 1,000 rows"],
      ["another town's", doorsCsv().replaceAll(",42.3", ",41.3"), "lies away from"],
      ["parks", park("Quarry Park"), "lacks"],
    ])("a namesake that is %s waits for a person", async (_, content, message) => {
      await expect(add("doors.csv", content)).rejects.toMatchObject({
        exitCode: 3,
        message: expect.stringContaining(message),
      });
      expect([await counts("doors"), await kept("doors.csv")]).toEqual([{ "doors.csv": 1000 }, []]);
    });

    test("what is replaced or removed comes back in one step, and that can be undone", async () => {
      await add("fen.csv", doors("Fen Rd", 40));
      expect((await add("fen.csv", doors("Fen Rd", 4), { replace: "true" })).replaced).toEqual(["fen.csv"]);
      const revision = await readSetting(service.context.db, "referenceRevision");
      await restore("fen.csv");
      expect(await readSetting(service.context.db, "referenceRevision")).not.toBe(revision);
      expect([await counts("fen"), await found("40 Fen Rd")]).toEqual([{ "fen.csv": 40 }, "40 Fen Rd"]);
      await restore("fen.csv");
      expect(await counts("fen")).toEqual({ "fen.csv": 4 });
      await service.api.post("/api/reference/remove", { name: "fen.csv" });
      await restore("fen.csv", (await kept("fen.csv"))[1].copy);
      expect(await counts("fen")).toEqual({ "fen.csv": 40 });
      await expect(restore("fern.csv")).rejects.toThrow('No earlier copy of "fern.csv"');
    });

    test("three copies of a file are kept, and adding it again unchanged pushes none out", async () => {
      for (const count of [10, 11, 12, 13, 14, 14, 14]) await add("moor.csv", doors("Moor Ln", count, { lat: 42.32 }));
      expect((await kept("moor.csv")).map(({ layers }) => layers[0].entryCount)).toEqual([13, 12, 11]);
      const strays = "select id from reference_layers where not live and retired_at is null";
      expect(await service.context.db.query(strays)).toEqual([]);
    });

    test("namesakes from two folders are both kept, and each new copy finds its own", async () => {
      await add("ward.csv", doors("North St", 10, { lat: 42.33 }));
      await add("ward.csv", doors("South St", 20, { lat: 42.29 }), { keepBoth: "true" });
      await add("ward.csv", doors("South St", 21, { lat: 42.29 }));
      await add("ward.csv", doors("North St", 11, { lat: 42.33 }));
      expect(await counts("ward")).toEqual({ "ward.csv": 11, "ward (2).csv": 21 });
    });

    test("a new copy is read as the last was, unless it has been saved otherwise", async () => {
      const rows = (count) =>
        `A,B,UNIT,x,y\n${Array.from({ length: count }, (_, n) => `${n + 1},Café,9,${764000 + n * 30},2934000`).join("\n")}`;
      const said = {
        role: "doors",
        crs: "EPSG:2249",
        encoding: "windows-1252",
        columns: { number: "A", street: "B", unit: "" },
      };
      const [first] = (await add("odd.csv", Buffer.from(rows(5), "latin1"), { mapping: said })).layers;
      const [second] = (await add("odd.csv", Buffer.from(rows(6), "latin1"))).layers;
      expect(second).toMatchObject({ role: "doors", entryCount: 6 });
      expect(second.columns).toEqual(first.columns);
      await add("odd.csv", rows(7));
      expect(await found("7 Café")).toBe("7 Café");
    });

    test("a table that is left out stays as it is stored", async () => {
      const city = (members) => Buffer.from(zipSync(members));
      await add("city.zip", city({ "a.csv": park("Ash Park"), "b.csv": park("Birch Park", 42.302) }));
      const again = city({ "a.csv": park("Aspen Park"), "b.csv": park("Beech Park", 42.303) });
      await add("city.zip", again, { mapping: { leaveOut: ["city.zip#b.csv"] } });
      const parks = () => Promise.all(["Ash Park", "Aspen Park", "Birch Park"].map(found));
      expect(await parks()).toEqual(["unknown-place", "Aspen Park", "Birch Park"]);
      await restore("city.zip");
      expect(await parks()).toEqual(["Ash Park", "unknown-place", "Birch Park"]);
    });

    test("the state and the zone are worked out, and can be corrected", async () => {
      const correct = (body) => service.api.post("/api/reference/town", body);
      expect(await view()).toMatchObject({ regions: ["MA"], timezone: "America/New_York" });
      expect(await found("12 Mill Rd, Northby, RI")).toBe("outside-town");
      await correct({ region: "Rhode Island", timezone: "america/chicago" });
      expect(await found("12 Mill Rd, Northby, RI")).toBe("12 Mill Rd");
      expect((await service.api.get("/api/map")).town.timezone).toBe("America/Chicago");
      await expect(correct({ region: "Masachusets" })).rejects.toThrow("no state or province");
      await expect(correct({ timezone: "EST" })).rejects.toThrow("such as America/New_York");
      expect(await correct({ region: "", timezone: "" })).toMatchObject({
        regions: ["MA"],
        timezone: "America/New_York",
      });
    });

    test("a corrected name leaves every place id as it was", async () => {
      const source = await service.source(await service.site(pagedAnswer(shops(3))));
      const placeIds = async () => (await source.features()).map(({ properties }) => properties.geo_place_id).sort();
      await source.crawl();
      const before = await placeIds();
      for (const name of ["Eastwick", "Westham"]) await service.api.post("/api/reference/town", { name });
      await add("more.csv", park("Moss Park"), { town: "Westham", country: "US" });
      await source.crawl();
      expect([await found("1 Mill Rd, Westham"), await found("1 Mill Rd, Eastwick")]).toEqual([
        "1 Mill Rd",
        "outside-town",
      ]);
      expect(await placeIds()).toEqual(before);
      expect(before[0]).toMatch(/^northby:/);
    });

    test("the commands exit 3, replace when told to, and put back", async () => {
      const cwd = folderWith({ "doors.csv": doors("Mill Rd", 5, { lat: 42.3 }) });
      announceServer(service.context.dataFolder, service);
      const reference = (...args) =>
        runCli(["reference", ...args], { cwd, env: { GEOGLEAN_DATA: service.context.dataFolder } });
      expect(await reference("add", "doors.csv")).toMatchObject({
        code: 3,
        stderr: expect.stringContaining("--replace"),
      });
      expect((await reference("add", "doors.csv", "--replace")).stderr).toContain(
        "geoglean reference restore doors.csv",
      );
      expect((await reference("list")).stdout).toMatch(/kept: doors.csv, copy \d+, .*1,000 rows of doors/);
      expect((await reference("restore", "doors.csv")).stdout).toContain("doors.csv: 1,000 rows");
    });
  });
});
