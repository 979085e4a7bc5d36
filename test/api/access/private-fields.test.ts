import { unzipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { worldX, worldY } from "../../../server/formats/tiles/vector-tile.ts";
import { addEveryRole, bearer } from "../../support/accounts.ts";
import { ANY_DATABASE } from "../../support/databases.ts";
import { importInto } from "../../support/imports.ts";
import { doorAt } from "../../support/northby.ts";
import { serviceOn } from "../../support/service.ts";
import { addAreas } from "../../support/wards.ts";
import { EXPECTED_ACCESS } from "./expected.ts";

const service = serviceOn(ANY_DATABASE);
// Every private value, and every private field's name, has one of these in it.
const SECRETS = /Zorblat|555.?01\d\d|7,?77[12]|owner|phone|deposit|caseworker|latecomer/i;
// A cursor is made from the time, and may have any digits in it.
const CURSOR = /\bc[\da-f]{20}\b/g;
const rowsOf = (n, more = {}) =>
  ["Bakery", "Cafe", "Zorblat Hidden"].map((name, at) => ({
    owner: `Zorblat ${at}`,
    name,
    address: `${12 + n + at} Mill Rd`,
    phone: `617-555-01${n}${at}`,
    deposit: `$7,77${n}`,
    ...more,
  }));
const [LON, LAT] = doorAt(14, 0);
const TILE = { z: 17, x: Math.floor(worldX(LON) * 2 ** 17), y: Math.floor(worldY(LAT) * 2 ** 17) };
const callers = {};
let [ids, granted] = [{}, {}];

beforeAll(async () => {
  await addAreas(service);
  await importInto(service, "permits", rowsOf(1), { key: "name" });
  granted = await service.api.post("/api/layers/permits/public");
  await service.api.post("/api/layers/permits/public?history=true", { fields: ["Name", "address"] });
  const { revision } = await service.api.get("/api/sources/permits/definition");
  await service.api.post("/api/sources/permits/settings", {
    revision,
    changes: [{ path: "notify.area", to: "West End" }],
  });
  await importInto(service, "permits", rowsOf(2, { latecomer: "Zorblat" }));
  const { features } = await service.api.get("/layers/permits.geojson");
  ids = Object.fromEntries(features.map(({ id, properties }) => [properties.name, id]));
  for (const change of [
    { kind: "column", name: "caseworker" },
    { kind: "value", feature: ids.Bakery, field: "caseworker", value: "Zorblat" },
    { kind: "hide-where", where: ["owner=Zorblat 2", "deposit>0"] },
    { kind: "add", values: { name: "Stall", address: "30 Mill Rd", phone: "617-555-0199" } },
  ])
    await service.api.post("/api/layers/permits/edits", change);
  const { token } = await service.api.post("/api/tokens", {
    name: "lent",
    layers: ["permits"],
    fields: { permits: ["name"] },
  });
  Object.assign(callers, await addEveryRole(service), { visitor: {}, lent: bearer(token) });
});

async function read(path, caller) {
  const reply = await fetch(service.url + path, { headers: callers[caller] });
  const bytes = Buffer.from(await reply.arrayBuffer());
  const parts = bytes.toString("latin1", 0, 2) === "PK" ? Object.values(unzipSync(bytes)) : [bytes];
  return { status: reply.status, text: parts.map((part) => Buffer.from(part).toString()).join("\n") };
}

test("a new grant leaves out what looks personal, and names it", () => {
  expect(granted.fields).toEqual(["name", "address", "deposit"]);
  expect(granted.privateFields).toEqual(expect.arrayContaining(["owner", "phone"]));
});

test("no route gives a visitor or a layer's token a private value, which a viewer does get", async () => {
  const paths = Object.keys(EXPECTED_ACCESS).flatMap((route) => (route.startsWith("GET ") ? route.slice(4) : []));
  const leaks = { visitor: [], lent: [], viewer: [] };
  for (const template of paths) {
    const isOpen = ["public", "anyone"].includes(EXPECTED_ACCESS[`GET ${template}`]);
    const isSlow = isOpen && /\.(gpkg|shp|fgb|xlsx)$/.test(template);
    for (const id of template.includes("{id}") ? Object.values(ids) : [""]) {
      const values = { layer: "permits", source: "permits", id, ...TILE };
      const path = template.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? 1);
      const query = path.endsWith("/summary") ? "?column=name" : path.includes("/changes") ? "?since=2020-01-01" : "";
      for (const caller of isSlow
        ? ["visitor"]
        : ["visitor", "lent", ...(isOpen || template.endsWith("history") ? ["viewer"] : [])]) {
        const { status, text } = await read(path + query, caller);
        if (isSlow) expect([path, status]).toEqual([path, 200]);
        // It describes every route's parameters, and has no data.
        if (!path.endsWith("openapi.json") && SECRETS.test(text.replace(CURSOR, ""))) leaks[caller].push(template);
      }
    }
  }
  expect({ visitor: leaks.visitor, lent: leaks.lent }).toEqual({ visitor: [], lent: [] });
  expect(leaks.viewer).toEqual(
    expect.arrayContaining([
      "/layers/{layer}.atom",
      "/layers/{layer}.geojson",
      "/tiles/{layer}/{z}/{x}/{y}.pbf",
      "/api/layers/{layer}/features/{id}/history",
    ]),
  );
});

test.each([
  "/api/layers/permits/features?where=phone~555",
  "/api/layers/permits/features?where=deposit_value>1",
  "/api/layers/permits/features?sort=owner",
  "/api/layers/permits/summary?column=caseworker",
  "/tiles/permits/0/0/0.pbf?colour=latecomer",
  "/api/layers/permits/features?near=permits&nearWhere=phone~555",
  "/ogc/collections/permits/items?phone=617-555-0120",
])("%s is refused to a visitor, as a column that the layer lacks", async (path) => {
  expect([(await read(path, "visitor")).status, (await read(path, "viewer")).status]).toEqual([400, 200]);
});

test("a search, and an earlier date, tell nothing of a private field", async () => {
  const found = async (q, caller) => JSON.parse((await read(`/api/layers/permits/count?q=${q}`, caller)).text).features;
  expect([
    await found("zorblat", "visitor"),
    await found("zorblat", "viewer"),
    await found("bakery", "visitor"),
  ]).toEqual([0, 2, 1]);
  const [{ publishedAt }] = await service.api.get("/api/layers/permits/moments");
  const { features } = JSON.parse((await read(`/layers/permits.geojson?asOf=${publishedAt}`, "visitor")).text);
  expect(features.map(({ properties }) => Object.keys(properties).filter((key) => !/^(geo|src)_/.test(key)))).toEqual(
    Array(3).fill(["name", "address"]),
  );
});

test("with its address private, so is what that matched", async () => {
  await service.api.post("/api/layers/permits/private");
  for (const path of [
    "/layers/permits.geojson",
    "/api/layers/permits/features",
    "/api/layers/permits/summary?column=geo_address",
  ])
    expect(await read(path, "lent")).toEqual({ status: 200, text: expect.not.stringMatching(/mill/i) });
  expect(JSON.parse((await read("/api/layers/permits/count?q=mill", "lent")).text).features).toBe(0);

  await service.api.post("/api/tokens/lent/layers/permits", { fields: ["address", "deposit"] });
  await service.api.post("/api/layers/permits/rename", { name: "licences" });
  expect((await read("/layers/licences.csv", "lent")).text).toMatch(/deposit_value.*7772,matched,door,1,14 Mill Rd/s);
  const near = "/layers/licences.csv?near=licences";
  expect((await read(near, "viewer")).text).toMatch(/Bakery.*Cafe/);
  expect(await read(near, "lent")).toEqual({ status: 200, text: expect.not.stringMatching(/Bakery|Cafe|Zorblat/) });
});
