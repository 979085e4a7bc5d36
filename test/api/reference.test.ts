import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { doorAt } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const table = (rows) => Buffer.from(`lon,lat,${rows}`);
const PARKS = table("name\n-71.09,42.301,Quarry Park\n");
const upload = (api, path, files, mapping = undefined) => {
  const folder = folderWith(files);
  const paths = Object.keys(files).map((name) => join(folder, name));
  return api.upload(path, paths, { mapping: mapping && JSON.stringify(mapping) });
};

describe("the reference's routes", () => {
  const service = serviceOn(ANY_DATABASE);
  const names = async () => (await service.api.get("/api/reference")).layers.map(({ name }) => name);
  const found = async (text) => {
    const { geocoding, features } = await service.api.get(`/api/geocode?q=${encodeURIComponent(text)}`);
    return features[0]?.properties.geocoding.label ?? geocoding.reason;
  };

  test("a preview shows the guess, or the columns of a file that cannot be guessed, and stores nothing", async () => {
    const files = {
      "new.csv": table("address\n-71.1,42.3,4 New St\n,,6 New St\n"),
      "feet.csv": "x,y,A,B\n764000,2934000,7,Fen\n",
    };
    const { layers } = await upload(service.api, "/api/reference/preview", files);
    expect(layers).toMatchObject([
      {
        problem: null,
        role: "doors",
        columns: { address: "address" },
        entryCount: 1,
        rejected: [{ reason: "no coordinates", count: 1, example: "row 3" }],
        sample: { features: [{ geometry: { coordinates: [-71.1, 42.3] }, properties: { street: "New St" } }] },
      },
      { role: null, problem: expect.stringContaining("--crs") },
    ]);
    expect(layers[1].fileColumns).toContainEqual({ name: "B", examples: ["Fen"] });
    const mapping = { files: { "feet.csv": { crs: "EPSG:2249", columns: { number: "A", street: "B" } } } };
    const [, feet] = (await upload(service.api, "/api/reference/preview", files, mapping)).layers;
    expect(feet.sample.features[0].geometry.coordinates[0]).toBeCloseTo(-71.1, 1);
    expect(await names()).toEqual(["doors.csv"]);
  });

  test("a file replaces all the layers that it gave before, and can be removed", async () => {
    const add = (members) => upload(service.api, "/api/reference", { "city.zip": Buffer.from(zipSync(members)) });
    const report = await add({ "a.csv": PARKS, "b.csv": PARKS, "notes.csv": Buffer.from("note,by\nnone,us\n") });
    expect(report.skipped).toEqual([expect.stringContaining("notes.csv has no coordinates")]);
    expect(await names()).toEqual(["city.zip#a.csv", "city.zip#b.csv", "doors.csv"]);
    await add({ "c.csv": PARKS });
    expect([await names(), await found("Quarry Park")]).toEqual([["city.zip", "doors.csv"], "Quarry Park"]);
    await service.api.post("/api/reference/remove", { name: "city.zip" });
    expect(await found("Quarry Park")).toBe("unknown-place");
    await expect(service.api.post("/api/reference/remove", { name: "city.zip" })).rejects.toThrow(/are: doors.csv/);
  });

  test.each([
    [{ kind: "street", alias: "Route 9", means: "Mill Road" }, "12 Route 9"],
    [{ kind: "place", alias: "The Lodge", means: "12 Mill Road" }, "the lodge"],
    [{ kind: "town", alias: "Lakeside" }, "12 Mill Rd, Lakeside"],
  ])("%j holds until it is removed, through a new upload", async (alias, text) => {
    await service.api.post("/api/reference/aliases", alias);
    await upload(service.api, "/api/reference", { "parks.csv": PARKS }, { aliases: { towns: ["Fenside"] } });
    expect(await found(text)).toBe("12 Mill Rd");
    await service.api.post("/api/reference/aliases/remove", { ...alias, alias: alias.alias.toUpperCase() });
    expect(await found(text)).not.toBe("12 Mill Rd");
  });

  test.each([
    ["aliases", { kind: "street", alias: "Route 9", means: "Oak St" }, /files lack/],
    ["aliases", { kind: "place", alias: "The Lodge", means: "Mill Rd" }, /files lack/],
    ["aliases", { kind: "street", alias: "Route 9" }, /Say which street/],
    ["aliases/remove", { kind: "town", alias: "Nowhere" }, /no town alias/],
  ])("%s refuses %j", async (path, body, message) => {
    await expect(service.api.post(`/api/reference/${path}`, body)).rejects.toThrow(message);
  });

  test("batch, reverse and as-you-type queries answer in GeocodeJSON", async () => {
    const batch = await service.api.post("/api/geocode", { queries: ["12 mill road", ""] });
    expect(batch.map(({ geocoding }) => geocoding.status)).toEqual(["matched", "unmatched"]);
    const [lon, lat] = doorAt(12, 0);
    const door = { type: "house", label: "12 Mill Rd", housenumber: "12", street: "Mill Rd", city: "Northby" };
    for (const path of [`reverse?lon=${lon}&lat=${lat}`, "suggest?q=12+mi"]) {
      expect((await service.api.get(`/api/geocode/${path}`)).features[0]).toMatchObject({
        geometry: { coordinates: [lon, lat] },
        properties: { geocoding: door },
      });
    }
  });
});
