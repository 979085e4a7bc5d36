import { VectorTile } from "@mapbox/vector-tile";
import { PbfReader } from "pbf";
import { beforeAll, expect, test, vi } from "vitest";
import { worldX, worldY } from "../../server/formats/tiles/vector-tile.ts";
import { bearer } from "../support/accounts.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { addLots, at, collectionOf, polygon, ring, WORKS } from "../support/shapes.ts";
import { addAreas } from "../support/wards.ts";

const service = serviceOn(ANY_DATABASE);
const NOTICES = [
  { name: "One", address: "12 Mill Rd" },
  { name: "Both", address: "14 Mill Rd and 152 Mill Rd" },
  { name: "Beside", address: "152 Mill Rd" },
  { name: "No lot", address: "12 Dock St" },
];
const notices = async (query = "", layer = "notices") => {
  const { features } = await service.api.get(`/layers/${layer}.geojson?${query}`);
  return Object.fromEntries(features.map((feature) => [feature.properties.name, feature]));
};
const typesOf = (features) => NOTICES.map(({ name }) => features[name].geometry.type);

let before = {};
beforeAll(async () => {
  await addAreas(service);
  await importInto(service, "notices", NOTICES, { key: "name" });
  await importInto(service, "works", collectionOf(WORKS), { file: "works.geojson" });
  before = await notices("geometry=shape");
  await addLots(service);
  await vi.waitUntil(async () => (await notices()).One.properties.geo_parcel, PATIENTLY);
});

test("loading parcels gives features their lots, and changes no pin and no record", async () => {
  expect(typesOf(before)).toEqual(["Point", "MultiPoint", "Point", "Point"]);
  expect(typesOf(await notices())).toEqual(Array(4).fill("Point"));
  const shaped = await notices("geometry=shape");
  expect(typesOf(shaped)).toEqual(["Polygon", "MultiPolygon", "Polygon", "Point"]);
  expect(shaped.One.geometry).toEqual(polygon(ring(1.05, -0.3, 1, 0.8)));
  const [latest] = await service.api.get("/api/sources/notices/runs");
  expect(latest.report.changes).toEqual({ added: 0, changed: 0, moved: 0, gone: 0 });
  expect((await notices("", "works")).Park.geometry).toEqual(WORKS.Park);
});

test("a record of two properties is one feature, which is found at each", async () => {
  const { Both } = await notices();
  expect(Both.properties).toMatchObject({
    geo_address: "14 Mill Rd",
    geo_others: "152 Mill Rd",
    geo_parcel: "7-2; 7-16",
  });
  for (const query of ["district=East End", `bbox=${[at(15, -1), at(16, 1)]}`, "where=geo_parcel~7-16"])
    expect(Object.keys(await notices(query)).sort()).toEqual(["Beside", "Both"]);

  const [{ id, listings }] = await service.api.get("/api/places?q=152 Mill Rd");
  const place = await service.api.get(`/api/places/${encodeURIComponent(id)}`);
  expect([listings, place.address, place.occupants.map(({ name }) => name)]).toEqual([
    2,
    "152 Mill Rd",
    ["Beside", "Both"],
  ]);
  expect(await service.api.get("/api/places")).toContainEqual(expect.objectContaining({ id, listings: 2 }));

  const [x, y] = [worldX(-71.09), worldY(42.3)].map((world) => Math.floor(world * 2 ** 12));
  const bytes = await (await service.api.open(`/tiles/notices/12/${x}/${y}.pbf?q=both`)).arrayBuffer();
  const drawn = new VectorTile(new PbfReader(bytes)).layers.notices;
  expect(Array.from({ length: drawn.length }, (_, n) => drawn.feature(n).properties.pin_other)).toEqual([undefined, 1]);
  const stack = await service.api.get(`/api/layers/notices/features/${Both.id}/stack?other=1`);
  expect(stack.features.map(({ record }) => record.name)).toEqual(["Beside", "Both"]);
});

test("a pin that a person moves leaves its lot, and has it back when that is undone", async () => {
  const { geometry } = (await notices("geometry=shape")).One;
  const geometryNow = async () => (await notices("geometry=shape")).One.geometry;
  const [lon, lat] = at(5, 5);
  const { id } = await service.api.post("/api/review/decisions", {
    address: "12 Mill Rd",
    choice: { kind: "pin", lon, lat },
  });
  await expect.poll(geometryNow, PATIENTLY).toEqual({ type: "Point", coordinates: [lon, lat] });
  await service.api.post(`/api/review/decisions/${id}/undo`);
  await expect.poll(geometryNow, PATIENTLY).toEqual(geometry);
});

test("a download of abutters has owners for a person, and none for a token", async () => {
  const path = "/api/abutters.csv?q=12 Mill Rd&within=1m";
  expect(await (await service.api.open(path)).text()).toContain("Owner 1");
  const { token } = await service.api.post("/api/tokens", { name: "QGIS" });
  const text = await (await fetch(service.url + path, { headers: bearer(token) })).text();
  expect(text).toContain("7-1");
  expect(text).not.toMatch(/Owner 1|Far Rd/);
});
