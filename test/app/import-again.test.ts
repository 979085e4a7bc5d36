import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packageFile } from "../../server/lib/files.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { csvOf, importInto } from "../support/imports.ts";
import { doorAt } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const PERMITS = readFileSync(packageFile("test/formats/workbooks/permits.xlsx"));
const featuresOf = async (layer) => (await service.api.get(`/layers/${layer}.geojson`)).features;
const byName = async (layer) => Object.fromEntries((await featuresOf(layer)).map((one) => [one.properties.name, one]));
const upload = (path, file, content, fields = {}) =>
  service.api.upload(path, [join(folderWith({ [file]: content }), file)], fields);

test("a run's report has the file's account, and the layer remembers its sheet", async () => {
  const first = await importInto(service, "ward", PERMITS, { file: "a.xlsx", table: "Ward 2" });
  expect(first.report.warnings.join(" ")).toMatch(/those of "Ward 2".*"Old" is left out: hidden.*"Ward 1" is left out/);
  const again = await importInto(service, "ward", PERMITS, { file: "b.xlsx" });
  expect(again.report).toMatchObject({ figures: { records: 1 }, changes: { added: 0, changed: 0, gone: 0 } });
  expect((await featuresOf("ward"))[0].properties).toMatchObject({
    Permit: "00010",
    Fee_value: 80,
    Issued_value: "2021-01-05",
  });
});

test("a layer remembers its encoding and locale, and still takes a copy in UTF-8", async () => {
  const text = csvOf([{ name: "Café", address: "12 Mill Rd", fee: "1.250" }]);
  await importInto(service, "latin", Buffer.from(text, "latin1"), { encoding: "windows-1252", locale: "pt-BR" });
  for (const encoding of ["latin1", "utf8", "latin1"]) {
    await importInto(service, "latin", Buffer.from(text, encoding));
    expect((await featuresOf("latin"))[0].properties).toMatchObject({ name: "Café", fee_value: 1250 });
  }
});

test("a file with a layer's columns is offered as its newer copy", async () => {
  await importInto(service, "trees", [{ species: "Oak", address: "12 Mill Rd" }]);
  const offers = async (text, fields) => (await upload("/api/imports/preview", "new.csv", text, fields)).lookalikes;
  expect(await offers("Address,Species\n1 Mill Rd,Elm\n")).toEqual([{ layer: "trees", source: "trees" }]);
  expect(await offers("address,species\n1 Mill Rd,Elm\n", { layer: "trees" })).toEqual([]);
  expect(await offers("address,height\n1 Mill Rd,4\n")).toEqual([]);
});

test("an import that was stored with no reading keeps its ids, and its hidden column", async () => {
  const row = (Permit, Name, Address) => ({
    Permit,
    Name,
    Address,
    Opens: "0.77",
    Fee: "12.1",
    Share: "0.5",
    Issued: "2019-03-02",
    Renewed: "2019-03-02",
    Account: `12345678900${Permit}`,
    Private: "secret",
  });
  await importInto(service, "stored", [row("7", "Café", "12 Mill Rd"), row("8", "Books", ""), row("9", "Shoes", "")]);
  for (const table of ["sources", "runs"])
    await service.context.db.query(
      `update ${table} set settings = (settings::jsonb #- '{imported,reading}' #- '{imported,account}')`,
    );
  const ids = async () => (await featuresOf("stored")).map(({ id, properties }) => [properties.Name, id]).sort();
  const before = await ids();
  expect((await importInto(service, "stored", PERMITS, { file: "a.xlsx" })).status).toBe("published");
  expect(await ids()).toEqual(before);
});

test.each([
  ["x", "y", (axis) => axis.toFixed(6)],
  ["Longitude", "Latitude", (axis) => axis.toFixed(6).replace(".", ",")],
])("a row with no address is pinned by its %s and %s", async (x, y, write) => {
  const row = (name, address, [lon, lat]) => ({ name, address, city: "Northby", [x]: write(lon), [y]: write(lat) });
  const rows = [
    row("Door", "12 Mill Rd", doorAt(40, 1)),
    row("Bare", "", doorAt(31, 1)),
    row("Far", "", [-70.5, 42.9]),
    row("Nowhere", "Online", doorAt(31, 1)),
  ];
  await importInto(service, x, rows);
  const { Door, Bare, Far, Nowhere } = await byName(x);
  expect(Door.geometry.coordinates).toEqual(doorAt(12, 0));
  expect(Bare.geometry.coordinates).toEqual(doorAt(31, 1).map((axis) => expect.closeTo(axis, 5)));
  expect([Bare.properties.geo_address, Far.geometry, Nowhere.geometry]).toEqual(["31 Alder St", null, null]);
});

test("a table to geocode is read as an import's is", async () => {
  const preview = await upload("/api/geocode/table/preview", "a.xlsx", PERMITS, { table: "*" });
  expect(preview.rows.map(({ input, result }) => [input.Permit, result.matched])).toEqual([
    ...["00007", "00008", "00009"].map((permit) => [permit, "12 Mill Rd"]),
    ["00010", "7 Quay St"],
  ]);
  expect(preview.account).toContain('Row 6 is left out: a total, in "Ward 1".');
  expect(await upload("/api/imports/tables", "a.xlsx", PERMITS)).toContainEqual({
    name: "Old",
    rows: 6,
    isHidden: true,
  });
});

const PIECES = [..."aé漢🙂,;|\"'<>&=+-@\\%07.", " b", "\nc", "]]>", "_x0041_", "&amp;", "9007199254740993"];
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 8 }).map((one) => one.trim()),
  fc.constantFrom(
    "-1,200.50",
    "+1 617 555 0100",
    "007",
    "12.10",
    "1e5",
    "2027-03-02",
    "TRUE",
    "Total",
    "é".repeat(300),
  ),
);
const FIELDS = ["Licence No.", "a rather long heading", "a rather long heading too", "descrição", "x"];

test("a layer that is exported in each format and imported again has every value and pin", async () => {
  const values = fc.sample(
    fc.record(Object.fromEntries(FIELDS.map((field) => [field, fc.option(text, { nil: undefined })]))),
    { seed: 15, numRuns: 120 },
  );
  const rows = values.map((row, at) => ({
    name: `N${at}`,
    address: `${(at % 40) + 1} ${at % 9 ? "Mill Rd" : "Nowhere Blvd"}`,
    ...row,
  }));
  await importInto(service, "whole", JSON.stringify(rows), { file: "a.json", key: "name" });
  const contents = async (layer) =>
    Object.values(await byName(layer))
      .map(({ geometry, properties }) => ({
        geometry,
        ...Object.fromEntries(["name", "address", ...FIELDS].map((field) => [field, properties[field] ?? undefined])),
      }))
      .sort((a, b) => a.name.slice(1) - b.name.slice(1));
  const original = await contents("whole");
  expect(original.map(({ geometry, ...row }) => row)).toEqual(rows);
  for (const format of ["csv", "xlsx", "geojson", "xml", "kml", "gpkg", "fgb", "shp"]) {
    const bytes = Buffer.from(await (await service.api.open(`/layers/whole.${format}`)).arrayBuffer());
    await importInto(service, format, bytes, { file: `a.${format === "shp" ? "zip" : format}` });
    expect.soft(await contents(format), format).toEqual(original);
  }
});
