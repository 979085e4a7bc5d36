import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { addEveryRole, bearer } from "../../support/accounts.ts";
import { applied, comparable, readerOf } from "../../support/changes.ts";
import { ANY_DATABASE } from "../../support/databases.ts";
import { importInto } from "../../support/imports.ts";
import { listPage, shops } from "../../support/northby.ts";
import { serviceOn } from "../../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const shop = (n, more = {}) => ({
  id: `L-${n}`,
  name: `Shop ${n}`,
  address: `${2 * n} Mill Rd`,
  kind: "Cafe",
  owner: `Keeper ${n}`,
  ...more,
});
const FIRST = [1, 2, 3, 4, 5, 6].map((n) => shop(n));
const NEXT = [
  shop(1, { kind: "=Bar" }),
  shop(2, { address: "9 Quay St" }),
  shop(4, { owner: "Heir" }),
  shop(5),
  shop(6),
  shop(7),
];
let [layer, staff, visitor, count] = [undefined, undefined, undefined, 0];
const load = (rows, fields) => importInto(service, layer, rows, { key: "id", ...fields });
const edit = (change) => service.api.post(`/api/layers/${layer}/edits`, change);
const told = ({ lines }) =>
  lines.map(({ change, why, feature, last }) => [change, why, feature?.properties.name ?? last?.name]);
const idOf = ({ features }, name) => features.find(({ properties }) => properties.name === name).id;

beforeAll(() => addEveryRole(service));
beforeEach(() => {
  [layer, staff, visitor] = [`shops-${++count}`, readerOf(service), readerOf(service, {})];
});

test("past files give each feature's net change since a day, with its date", async () => {
  await load(FIRST, { asOf: "2025-01-01" });
  await load([...NEXT, shop(8)], { asOf: "2025-02-01" });
  await load(NEXT, { asOf: "2025-03-01" });
  const changes = await staff.changes(layer, "2025-01-01");
  expect(told(changes)).toEqual([
    ["added", "listed", "Shop 7"],
    ["changed", "updated", "Shop 1"],
    ["changed", "updated", "Shop 4"],
    ["moved", "updated", "Shop 2"],
    ["gone", "dropped", "Shop 3"],
  ]);
  expect(changes.lines.at(-1)).toMatchObject({
    at: expect.stringMatching(/^2025-02-01/),
    feature: null,
    last: { address: "6 Mill Rd" },
  });
  expect((await staff.changes(layer, changes.cursor)).lines).toEqual([]);
  expect((await staff.changes(layer, "2024-01-01")).lines.map(({ change }) => change)).toEqual(Array(6).fill("added"));

  const rows = parse(await (await staff.get(`/layers/${layer}/changes.csv?since=2025-01-01`)).text(), {
    columns: true,
    bom: true,
  });
  expect(rows[1]).toMatchObject({ change: "changed", what_differs: "kind: Cafe → =Bar", kind: "'=Bar" });
  expect(rows[4]).toMatchObject({
    record_name: "Shop 3",
    record_address: "6 Mill Rd",
    why: "Its source dropped it",
    longitude: "",
  });
  const book = unzipSync(
    new Uint8Array(await (await staff.get(`/layers/${layer}/changes.xlsx?since=2025-01-01`)).arrayBuffer()),
  );
  expect(Buffer.from(book["xl/sharedStrings.xml"]).toString()).toContain("Shop 3");
});

test("what went with a source, or was hidden, is named to staff and not to visitors", async () => {
  await load(FIRST);
  await load([shop(20), shop(21)], { source: `${layer}-more` });
  await service.api.post(`/api/layers/${layer}/public?history=true`);
  const ids = await staff.exported(layer);
  await edit({ kind: "hide", feature: idOf(ids, "Shop 21") });
  const [own, open] = [await staff.exported(layer), await visitor.exported(layer)];
  await load(
    NEXT.slice(0, -1)
      .filter(({ id }) => id !== "L-6")
      .concat(shop(7, { name: "Secret" })),
  );
  await edit({ kind: "hide-where", where: ["name=Secret"] });
  await edit({ kind: "hide", feature: idOf(ids, "Shop 5") });
  await edit({ kind: "hide-where", where: ["name=Shop 6"] });
  await service.api.post(`/api/sources/${layer}-more/remove`);

  expect(told(await staff.changes(layer, own.cursor)).filter(([change]) => change === "gone")).toEqual([
    ["gone", "dropped", "Shop 3"],
    ["gone", "hidden", "Shop 5"],
    ["gone", "dropped", "Shop 6"],
    ["gone", "source-removed", "Shop 20"],
  ]);
  // A cursor that staff were given opens no more to a visitor.
  for (const cursor of [open.cursor, own.cursor]) {
    const changes = await visitor.changes(layer, cursor, "news=true");
    expect(
      told(changes)
        .map(([change, why, name]) => `${change} ${why} ${name}`)
        .sort(),
    ).toEqual([
      "changed null Shop 1",
      "gone null Shop 3",
      ...Array(3).fill("gone null undefined"),
      "moved null Shop 2",
    ]);
    expect(await (await visitor.get(`/layers/${layer}/changes.csv?since=${cursor}`)).text()).not.toMatch(
      /Keeper|Heir|owner|Secret|Shop (5|6|20|21)/,
    );
  }
  expect((await visitor.changes(layer, open.cursor)).lines).toHaveLength(6);
});

test("a merged view's changes say what opened, closed and moved, and a visitor is not told what was hidden", async () => {
  const firm = (licence, name, address) => ({ licence, name, address });
  const [owl, fox, oak, elm] = [
    firm("B-1", "Fable Owl Pizza", "2 Mill Rd"),
    firm("B-2", "Amber Fox Books", "4 Mill Rd"),
    firm("B-3", "Quiet Oak Dental", "6 Mill Rd"),
    firm("B-4", "Elm Cleaners", "8 Mill Rd"),
  ];
  await load([owl, fox, oak, elm], { asOf: "2025-01-01", key: "licence" });
  await load([owl, { ...fox, address: "9 Quay St" }, elm, firm("B-5", "Salty Whale Cafe", "20 Dock St")], {
    asOf: "2025-02-01",
    key: "licence",
  });
  await edit({ kind: "hide", feature: idOf(await staff.exported(layer), "Elm Cleaners") });
  await service.api.post(`/api/layers/${layer}/public?history=true`);
  const news = [
    ["added", "opened", "Salty Whale Cafe"],
    ["gone", "closed", "Quiet Oak Dental"],
    ["moved", "moved", "Amber Fox Books"],
  ];
  const changes = await staff.changes(layer, "2025-01-15", "merged=yes");
  expect(told(changes)).toEqual([...news, ["gone", "removed", "Elm Cleaners"]]);
  expect(changes.lines.slice(0, 3).map(({ at }) => at.slice(0, 10))).toEqual(Array(3).fill("2025-02-01"));
  expect(told(await visitor.changes(layer, "2025-01-15", "merged=yes"))).toEqual([...news, ["gone", null, undefined]]);
  await expect(staff.changes(layer, changes.cursor)).rejects.toThrow("Add --merged");
  await expect(visitor.changes(layer, changes.cursor, "merged=yes")).rejects.toThrow("Export the layer again");
});

test("visitors get changes only where history is public, and a layer's token gets them", async () => {
  await load(FIRST);
  await service.api.post(`/api/layers/${layer}/public`);
  const { cursor } = await visitor.exported(layer);
  await expect(visitor.changes(layer, cursor)).rejects.toThrow(/401.*history is not/);
  const { token } = await service.api.post("/api/tokens", { name: layer, layers: [layer] });
  expect((await readerOf(service, bearer(token)).changes(layer, "2020-01-01")).lines).toHaveLength(6);
});

test("a new column changes every feature, and is no news", async () => {
  await load(FIRST);
  const { cursor } = await staff.exported(layer);
  await edit({ kind: "column", name: "remark" });
  expect((await staff.changes(layer, cursor)).lines.map(({ why }) => why)).toEqual(Array(6).fill("columns"));
  expect(await service.api.get(`/api/layers/${layer}/changes?since=${cursor}`)).toMatchObject({ news: [], others: 6 });
});

test("a volatile value is a change when it changes, also under a rule and for an export of a past time", async () => {
  const list = shops(5);
  const source = await service.source(await service.site(() => listPage(list)), { name: layer, volatile: ["note"] });
  const crawl = async (note) => {
    list[0].note = note;
    await source.crawl();
    return { ...(await staff.exported(layer)), time: new Date().toISOString() };
  };
  await crawl("Open");
  const busy = await crawl("Busy");
  await crawl("Busy");
  expect((await staff.changes(layer, busy.cursor)).lines).toEqual([]);
  const reread = await staff.exported(layer, `asOf=${busy.time}`);
  expect(told(await staff.changes(layer, reread.cursor))).toEqual([["changed", "volatile", "Shop 0"]]);
  await crawl("Open");
  expect(told(await staff.changes(layer, busy.cursor))).toEqual([["changed", "volatile", "Shop 0"]]);

  await edit({ kind: "hide-where", where: ["note=Open"] });
  const shown = await crawl("Busy");
  const hidden = await crawl("Open");
  expect([shown.features.length, hidden.features.length]).toEqual([5, 4]);
  expect(comparable(applied(shown.features, (await staff.changes(layer, shown.cursor)).lines))).toEqual(
    comparable(hidden.features),
  );
});

test("a cursor that cannot be honoured, or a date that is none, is refused with the cure", async () => {
  await load(FIRST);
  const { cursor } = await staff.exported(layer);
  expect((await staff.exported(layer, "q=shop")).cursor).toBeUndefined();
  await service.api.post(`/api/sources/${layer}/remove`);
  await load(FIRST);
  await expect(staff.changes(layer, cursor)).rejects.toThrow(/400.*Export the layer again/);
  await expect(staff.changes(layer, "2999-01-01")).rejects.toThrow(/400.*in the future/);
  await expect(staff.changes(layer, "1/2/2025")).rejects.toThrow(/400.*such as 2026-03-31/);
});

test("a layer's routes refuse a parameter that they do not take, but for those that GIS programs add", async () => {
  await load(FIRST);
  const cases = {
    "/layers/L.geojson?since=2025-01-01": /no parameter "since".*takes: asOf, .*where.*changes\.csv/,
    "/layers/L.csv?asof=2025-01-01": /no parameter "asof"/,
    "/layers/L.geojson?f=csv": /no parameter "f"/,
    "/layers/L/changes.csv?since=2025-01-01&district=1": /no parameter "district".*takes: .*since/,
    "/api/layers/L/count?wehre=kind=Cafe": /no parameter "wehre"/,
    "/api/layers/L/moments?layer=other": /no parameter "layer"/,
    "/tiles/L/0/0/0.pbf?since=2025-01-01": /no parameter "since"/,
    "/ogc/collections/L?since=2025-01-01": /no parameter "since"/,
    "/ogc/collections/L/items?since=2025-01-01": /no parameter "since"/,
    "/layers/L.geojson?f=geojson&_=1735689600": /^$/,
    "/tiles/L/0/0/0.pbf?v=3&t=17&cacheBust=x&1735689600": /^$/,
    "/tiles/L.json?f=json": /^$/,
    "/ogc/collections/L?f=json&lang=en&kind=Cafe&district=1": /^$/,
    "/ogc/collections/L/items?limit=1&f=json&kind=Cafe": /^$/,
  };
  for (const [path, message] of Object.entries(cases))
    expect(await staff.get(path.replace("L", layer)).then(() => "", String), path).toMatch(message);
});
