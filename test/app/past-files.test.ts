import { expect, test } from "vitest";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const shop = (n) => ({ licence: `L-${100 + n}`, name: `Shop ${n}`, address: `${2 * n + 2} Mill Rd` });
const shops = (from, to) => Array.from({ length: to - from }, (_, n) => shop(from + n));
const featuresOf = async (layer, query = "") => (await service.api.get(`/layers/${layer}.geojson${query}`)).features;
const FILES = [
  ["a", "2025-01-01", shops(0, 10)],
  ["a", "2025-04-01", shops(1, 12)],
  ["a", undefined, shops(1, 13)],
  ["b", "2025-02-01", shops(20, 25)],
  ["b", "2025-05-01", shops(20, 26)],
];

test.each([
  ["by-source", [0, 1, 2, 3, 4]],
  ["by-date", [0, 3, 1, 4, 2]],
])("files that are loaded %s become the layer's history", async (layer, order) => {
  for (const [source, asOf, rows] of order.map((at) => FILES[at])) {
    const run = await importInto(service, layer, rows, { source: `${layer}-${source}`, ...(asOf && { asOf }) });
    expect(run.status).toBe("published");
  }
  const counts = [];
  for (const day of ["2024-12-31", "2025-01-01", "2025-03-31", "2025-04-01", "2025-06-01"])
    counts.push((await featuresOf(layer, `?asOf=${day}`)).length);
  expect(counts).toEqual([0, 10, 15, 16, 17]);
  const { id, properties } = (await featuresOf(layer)).find((one) => one.properties.name === "Shop 11");
  expect(properties.src_first_seen).toMatch(/^2025-04-01/);
  expect((await service.api.get(`/api/layers/${layer}/features/${id}/history`))[0].publishedAt).toMatch(/^2025-04-01/);
  const moments = await service.api.get(`/api/layers/${layer}/moments`);
  expect(moments.slice(0, 4).map(({ publishedAt }) => publishedAt.slice(0, 7))).toEqual([
    "2025-01",
    "2025-02",
    "2025-04",
    "2025-05",
  ]);
});

test("a date that would rewrite history is refused", async () => {
  const load = (layer, asOf, source = layer) =>
    importInto(service, layer, shops(0, 5), { source, ...(asOf && { asOf }) });
  await load("past", "2025-03-01");
  await load("live");
  await load("told", "2025-03-01");
  await service.api.post("/api/layers/told/public");
  await load("aged", "2025-03-01");
  const { id } = await load("aged");
  await service.context.db.query("update runs set finished_at = now() - interval '2 days' where id = $1", [id]);
  for (const [layer, asOf, source, message] of [
    ["past", "2025-02-01", "past", /already has a file of 2025-03-01.*oldest first/],
    ["past", "2025-03-01", "past", /oldest first/],
    ["past", "2999-01-01", "past", /in the future/],
    ["past", "3/4/2025", "past", /must be a date such as/],
    ["past", "2025-02-30", "past", /must be a date such as/],
    ["live", "2025-04-01", "live", /in use since.*new layer/],
    ["live", "2025-04-01", "beside", /in use since.*new layer/],
    ["aged", "2025-04-01", "beside", /in use since.*new layer/],
    ["told", "2025-04-01", "told", /Visitors.*new layer/],
  ])
    await expect(load(layer, asOf, source), `${layer} ${asOf}`).rejects.toThrow(message);
});

test("the gate holds a bad past file with no alert, and a person publishes it at its date", async () => {
  await importInto(service, "gated", shops(0, 20), { asOf: "2025-01-01" });
  const held = await importInto(service, "gated", shops(0, 3), { asOf: "2025-02-01" });
  expect(held.status).toBe("held");
  expect(await service.api.get("/api/alerts")).toEqual([]);
  await service.ended((await service.api.post(`/api/runs/${held.id}/publish`)).id);
  expect(await featuresOf("gated", "?asOf=2025-01-31")).toHaveLength(20);
  expect(await featuresOf("gated", "?asOf=2025-02-01")).toHaveLength(3);
});
