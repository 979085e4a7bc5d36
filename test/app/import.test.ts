import { join } from "node:path";
import { expect, test } from "vitest";
import { isCodeField, roleOf } from "../../server/model/layer/field-roles.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { csvOf, importInto } from "../support/imports.ts";
import { doorAt, pagedAnswer, shops } from "../support/northby.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const featuresOf = async (layer, query = "") => (await service.api.get(`/layers/${layer}.geojson${query}`)).features;
const byName = async (layer, query) =>
  Object.fromEntries((await featuresOf(layer, query)).map((feature) => [feature.properties.name, feature]));
const preview = (file, content, fields = {}) =>
  service.api.upload("/api/imports/preview", [join(folderWith({ [file]: content }), file)], fields);

const REGISTER = [
  { "Licence No.": "0042", name: "Café Noir", address: "12 Mill Rd", ZIP: "2101", fee: "120" },
  { "Licence No.": "1043", name: "=1+1", address: "7 Quay St, Suite 4", ZIP: "02101", fee: "80" },
  { "Licence No.": "1044", name: "Lost", address: "9 Nowhere Blvd", ZIP: "02101", fee: "95" },
];

test("a table becomes a geocoded layer, whose codes stay text", async () => {
  const run = await importInto(service, "licences", REGISTER);
  expect(run).toMatchObject({
    status: "published",
    trigger: "import",
    report: { figures: { records: 3, matched: 2 } },
  });
  expect(run.settings.imported.columns).toEqual({ address: ["address", "ZIP"], key: ["Licence No."] });
  const { "Café Noir": cafe, Lost: lost } = await byName("licences");
  expect(cafe.geometry.coordinates).toEqual(doorAt(12, 0));
  expect(cafe.properties).toMatchObject({ "Licence No.": "0042", ZIP: "02101", fee_value: 120 });
  expect(Object.keys(cafe.properties).filter((key) => key.endsWith("_value"))).toEqual(["fee_value"]);
  expect(lost).toMatchObject({ geometry: null, properties: { geo_reason: "unknown-street" } });
});

test("importing again replaces at once, and keeps ids and history", async () => {
  const first = await importInto(service, "again", REGISTER);
  const before = await byName("again");
  const added = { ...REGISTER[0], "Licence No.": "2000", name: "New" };
  const run = await importInto(service, "again", [added, { ...REGISTER[0], address: "14 Mill Rd" }, REGISTER[1]]);
  expect(run.report.changes).toEqual({ added: 1, changed: 0, moved: 1, gone: 1 });
  const after = await byName("again");
  expect(Object.keys(after).sort()).toEqual(["=1+1", "Café Noir", "New"]);
  expect(after["Café Noir"].id).toBe(before["Café Noir"].id);
  expect(await byName("again", `?asOf=${first.finishedAt}`)).toEqual(before);
});

test("a file that has lost most of its rows is held, and a replay does not bring it back", async () => {
  await importInto(service, "gated", shops(1200));
  const held = await importInto(service, "gated", shops(5));
  expect(held).toMatchObject({ status: "held", report: { reasons: [expect.stringContaining("from 1200 to 5")] } });
  await service.api.post(`/api/runs/${held.id}/discard`);
  const replay = await service.ended((await service.api.post("/api/sources/gated/replay")).id);
  expect(replay.report).toMatchObject({ figures: { records: 1200 }, changes: { added: 0, gone: 0 } });
  await expect(service.api.post("/api/sources/gated/crawl")).rejects.toThrow("no site to crawl");
});

test("an address that fails goes to the review queue, and a decision holds for later imports", async () => {
  const rows = [{ name: "Mill", address: "The old sawmill yard" }];
  await importInto(service, "reviewed", rows);
  expect(JSON.stringify(await service.api.get("/api/review"))).toContain("The old sawmill yard");
  await service.api.post("/api/review/decisions", {
    address: rows[0].address,
    choice: { kind: "text", text: "5 Dock St" },
  });
  const pin = async () => (await byName("reviewed")).Mill.geometry?.coordinates;
  await expect.poll(pin, PATIENTLY).toEqual(doorAt(5, 4));
  await importInto(service, "reviewed", [...rows, ...shops(1)]);
  expect(await pin()).toEqual(doorAt(5, 4));
});

test("a GIS file's own points are used, and say which place they are at", async () => {
  const near = ([lon, lat]) => [lon, Number((lat + 0.00003).toFixed(7))];
  const feature = (properties, coordinates) => ({
    type: "Feature",
    properties,
    geometry: coordinates ? { type: "Point", coordinates } : null,
  });
  const features = [
    feature({ name: "Addressed", address: "12 Mill Rd" }, near(doorAt(12, 0))),
    feature({ name: "At a door" }, near(doorAt(31, 1))),
    feature({ name: "In a field" }, [-71.09, 42.32]),
    feature({ name: "No point", address: "3 Quay St" }),
    feature({ name: "Swapped", address: "8 Quay St" }, [42.3, -71.1]),
  ];
  await importInto(service, "points", JSON.stringify({ type: "FeatureCollection", features }), { file: "a.geojson" });
  const found = Object.values(await byName("points")).map(({ geometry, properties }) => [
    properties.name,
    [geometry.coordinates, properties.geo_precision, properties.geo_address],
  ]);
  expect(Object.fromEntries(found)).toEqual({
    Addressed: [near(doorAt(12, 0)), "file", "12 Mill Rd"],
    "At a door": [near(doorAt(31, 1)), "file", "31 Alder St"],
    "In a field": [[-71.09, 42.32], "file", ""],
    "No point": [doorAt(3, 2), "door", "3 Quay St"],
    Swapped: [doorAt(8, 2), "door", "8 Quay St"],
  });
});

test("what is exported as XLSX, GeoPackage or XML can be imported", async () => {
  await importInto(service, "original", REGISTER.slice(0, 2));
  for (const format of ["xlsx", "gpkg", "xml"]) {
    const bytes = Buffer.from(await (await service.api.open(`/layers/original.${format}`)).arrayBuffer());
    const { sample } = await preview(`layer.${format}`, bytes, { address: "address" });
    const cafe = sample.find(({ record }) => record.name === "Café Noir");
    expect(cafe.record, format).toMatchObject({ "Licence No.": "0042", ZIP: "02101" });
    expect(cafe.geocoding.location.address, format).toBe("12 Mill Rd");
  }
});

test.each([
  ["semicolons.csv", "Licences, 2026\n\nname;address\nA;12 Mill Rd\n;\nB;7 Quay St\n"],
  ["parts.csv", "name,House No,Street Name,Street Type\nA,12,Mill,Rd\nB,7,Quay,St\n"],
  ["attributes.xml", '<db><row name="A" address="12 Mill Rd"/><row name="B" address="7 Quay St"/></db>'],
  [
    "nested.xml",
    `<export><meta><by>Clerk</by></meta><shops>
      <shop><name>A</name><site><address>12 Mill Rd</address></site><tel>1</tel><tel>2</tel></shop>
      <shop><name>B</name><site><address>7 Quay St</address></site></shop></shops></export>`,
  ],
  [
    "extracted.xml",
    `<pages><page url="a"><record><name>A</name><address>12 Mill Rd</address></record></page>
      <page url="b"><record><name>B</name><address>7 Quay St</address></record></page></pages>`,
  ],
  ["coordinates.csv", `name,lon,lat\nA,${doorAt(12, 0)}\nB,${doorAt(7, 2)}\n`],
])("%s is read", async (file, content) => {
  const { sample } = await preview(file, content);
  expect(sample.map(({ record, geocoding }) => `${record.name} at ${geocoding.location?.address}`)).toEqual([
    "A at 12 Mill Rd",
    "B at 7 Quay St",
  ]);
});

test("a row's number is not its key, and repeated rows are reported", async () => {
  const numbered = shops(3).map(({ name, address }, at) => ({ id: at + 1, name, address }));
  expect((await preview("a.csv", csvOf(numbered))).columns.key).toEqual(["name", "address"]);
  const run = await importInto(service, "repeats", [...shops(3), ...shops(1)]);
  expect(run.report.warnings).toEqual([expect.stringContaining("kept once: 1")]);
});

test.each([
  ["a.csv", "name,colour\nA,red\n", {}, "Name one or more with --address. Its columns are: name, colour."],
  ["a.csv", "name,address\n", {}, "has no rows"],
  [
    "a.csv",
    "name,address,fee\nA,1 Mill Rd,5\nB,2 Mill Rd,6\nC, Inc,3 Mill Rd,7\n",
    {},
    "Row 4 of a.csv has more cells",
  ],
  ["a.csv", Buffer.from("name,address\nCafé Noir,1 Mill Rd\n", "latin1"), {}, "--encoding windows-1252"],
  ["a.csv", "name,address\nA,1 Mill Rd\n", { key: "licence" }, 'has no column "licence"'],
  ["a.csv", "name,address\nA,1 Mill Rd\n", { layer: "a/b" }, '"layer" must be up to 63 letters'],
  ["a.xml", "<rows><row></rows>", {}, "not well-formed XML, at line 1"],
  ["a.xml", `${"<a>".repeat(40)}${"</a>".repeat(40)}`, {}, "nested over 30"],
])("bad file %# is refused", async (file, content, fields, message) => {
  await expect(importInto(service, "refused", content, { file, ...fields })).rejects.toThrow(message);
  await expect(service.api.get("/api/sources/refused")).rejects.toThrow("There is no source");
});

test("a file does not replace a crawled source, but can join its layer", async () => {
  const source = await service.source(await service.site(pagedAnswer(shops(3))));
  await source.crawl();
  await expect(importInto(service, source.name, shops(2, 3))).rejects.toThrow("is crawled from a site");
  await importInto(service, source.name, shops(2, 3), { source: "clerk" });
  expect(await source.features()).toHaveLength(5);
});

test.each([
  ["LICENSE_NUMBER", "licence", true],
  ["Nº do alvará", "licence", true],
  ["Zip Code", "postcode", true],
  ["parcelId", undefined, true],
  ["Licence Fee", undefined, false],
  ["Number of rooms", undefined, false],
  ["paid", undefined, false],
  ["DBA Name", "tradeName", false],
  ["Owner Name", "legalName", false],
  ["License Expiration Date", "expires", false],
])("the column %s", (name, role, isCode) => {
  expect([roleOf(name), isCodeField(name)]).toEqual([role, isCode]);
});

const valuesOf = async (layer, field) =>
  Object.entries(await byName(layer))
    .sort()
    .map(([, feature]) => feature.properties[`${field}_value`]);
const rowsWith = (field, texts) =>
  texts.map((text, at) => ({ name: `N${at}`, address: `${at + 1} Mill Rd`, [field]: text }));

test.each([
  ["day-first", ["15/03/2024", "03/04/2024"], ["2024-03-15", "2024-04-03"]],
  ["month-first", ["3/15/2024", "03/04/2024"], ["2024-03-15", "2024-03-04"]],
  ["both-orders", ["15/03/2024", "3/16/2024", "03/04/2024"], ["2024-03-15", "2024-03-16", null]],
  ["comma", ["980,25", "1250,5", "1,250"], [980.25, 1250.5, 1.25]],
  ["full-stops", ["980,25", "1.250,50", "2.000"], [980.25, 1250.5, 2000]],
  ["spaces", ["980,25 €", "1 250,50 €"], [980.25, 1250.5]],
  ["mistyped", ["1,250", "1,300", "2,100", "1,900", "12,50"], [1250, 1300, 2100, 1900, null]],
  ["lists", ["1,2", "3,4"], [undefined, undefined]],
])("a column's own values show how it is written: %s", async (layer, texts, values) => {
  await importInto(service, layer, rowsWith("said", texts));
  expect(await valuesOf(layer, "said")).toEqual(values);
});

test("filters and statistics read a column in its own notation, which lasts to the next file", async () => {
  await importInto(service, "rents", rowsWith("rent", ["980,50", "1.250,50", "2.000"]));
  expect(Object.keys(await byName("rents", "?where=rent>1000")).sort()).toEqual(["N1", "N2"]);
  expect(JSON.stringify(await service.api.get("/api/statistics/rents.json?field=rent&minCount=1"))).toContain(
    '"median":1250.5',
  );
  await importInto(service, "rents", rowsWith("rent", ["1.100", "1.250", "2.000"]));
  expect(await valuesOf("rents", "rent")).toEqual([1100, 1250, 2000]);
});

test("a locale that the user states outranks what a column shows", async () => {
  await importInto(service, "stated", rowsWith("said", ["15/03/2024", "03/04/2024"]), { locale: "en-US" });
  expect(await valuesOf("stated", "said")).toEqual(["2024-03-15", "2024-03-04"]);
});

test("a layer's name is the same whether its accents are composed or not", async () => {
  await importInto(service, "cafés".normalize("NFD"), shops(2));
  expect(await featuresOf("cafés".normalize("NFC"))).toHaveLength(2);
});

test.each([
  ["beside-commas", ["120,50", "1.250,75"], [2600, 1450]],
  ["beside-points", ["120.50", "1,250.75"], [2.6, 1.45]],
])("a column that proves no notation follows the others: %s", async (layer, fees, values) => {
  await importInto(
    service,
    layer,
    rowsWith("said", ["2.600", "1.450"]).map((row, at) => ({ ...row, fee: fees[at] })),
  );
  expect(await valuesOf(layer, "said")).toEqual(values);
});
