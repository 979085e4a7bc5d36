import { readFileSync } from "node:fs";
import { join } from "node:path";
import { utils, write } from "@e965/xlsx";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { openFile, withGdal } from "../../server/formats/gdal.ts";
import { planImport } from "../../server/ingest/kinds/table/plan-import.ts";
import { readRows } from "../../server/ingest/kinds/table/read-rows.ts";
import { packageFile } from "../../server/lib/files.ts";
import { describeAccount } from "../../server/model/source/file-account.ts";
import { readReference } from "../../server/reference/read-reference.ts";
import { folderWith } from "../support/folder.ts";

const fileOf = (name, content) => join(folderWith({ [name]: content }), name);
const permits = (ending) => packageFile(`test/formats/workbooks/permits.${ending}`);
const rowsOf = (path, choices = {}) => readRows([path], { country: "US", locale: "en-US", ...choices });
const planOf = async (path, choices) => planImport(await rowsOf(path, choices), { address: [], key: [] }, "US");
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, one]) => [name, Buffer.from(one)])));
const collection = (features) => JSON.stringify({ type: "FeatureCollection", features });
const point = (...coordinates) => ({ type: "Point", coordinates });

function workbook(sheets, hidden = []) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  book.Workbook = { Sheets: book.SheetNames.map((name) => ({ Hidden: Number(hidden.includes(name)) })) };
  return fileOf("a.xlsx", write(book, { type: "buffer" }));
}

test.each(["xlsx", "xls", "ods"])(
  "LibreOffice's %s is read as its visible sheet of addresses shows it",
  async (ending) => {
    const { records, columns, account } = await rowsOf(permits(ending));
    expect(records.map((record) => columns.map((column) => record[column]).join("|"))).toEqual([
      "00007|Café|12 Mill Rd|18:30|12.10|12.5%|Mar 2, 2019|2019-03-02|123456789007",
      "00008|Books|12 Mill Rd|09:00|1,500.00|50.0%|Nov 25, 2020|2020-11-25|123456789008",
      "00009|Shoes|12 Mill Rd|07:05|0.00|100.0%|Jul 16, 1958|1958-07-16|123456789009",
    ]);
    expect(JSON.stringify(records)).not.toContain("secret");
    expect(describeAccount(account)).toEqual([
      'The rows are those of "Ward 1".',
      'The sheet "Old" is left out: hidden.',
      'The sheet "Cover" is left out: other columns.',
      'The sheet "Ward 2" is left out: not chosen, though the columns are the same.',
      "Row 1 is left out: above the header.",
      "Row 6 is left out: a total.",
      'The column "Private" is left out: hidden.',
      `Rows that the sheet hides or filters out are read too: 1 of "Ward 1" in permits.${ending}.`,
      'The dates in "Renewed" are given year first, since as shown they could be misread.',
    ]);
  },
);

test("a workbook is shown in the notation of its locale", async () => {
  const { records } = await rowsOf(permits("xlsx"), { locale: "pt-BR" });
  expect(records[1]).toMatchObject({ Fee: "1.500,00", Share: "50,0%", Renewed: "25/11/2020" });
});

test("a sheet, all alike or a hidden part can be asked for, and an unknown sheet is refused", async () => {
  const names = async (table) =>
    (await rowsOf(permits("xlsx"), { table })).records.map((one) => [one.Name, one.sheet].join(" ").trim());
  expect(await names("ward 2")).toEqual(["Fish"]);
  expect(await names("*")).toEqual(["Café Ward 1", "Books Ward 1", "Shoes Ward 1", "Fish Ward 2"]);
  expect(await names("Old")).toHaveLength(6);
  expect((await rowsOf(permits("xlsx"), { named: ["private"] })).records[0].Private).toBe("secret");
  await expect(names("Ward 3")).rejects.toThrow('no sheet named "Ward 3". It has: Old, Cover, Ward 1, Ward 2.');
});

test("a hidden sheet is not read for want of another", async () => {
  const path = workbook({ Old: [["address"], ["1 Mill Rd"]], New: [] }, ["Old"]);
  await expect(rowsOf(path)).rejects.toThrow('shows no table, but hides "Old"');
});

test("coordinates that a sheet rounds give their pins unrounded", async () => {
  const rounded = (v) => ({ t: "n", v, z: "0.00" });
  const { records } = await planOf(
    workbook({
      A: [
        ["name", "lon", "lat"],
        ["A", rounded(-71.10456), rounded(42.30123)],
      ],
    }),
  );
  expect(records[0]).toMatchObject({ lon: "-71.10", point_lon: "-71.1045600", point_lat: "42.3012300" });
});

test("the town's files take each visible sheet, and report the rest", async () => {
  const doors = (street) => [
    ["address", "lon", "lat"],
    [`1 ${street}`, -71.1, 42.3],
    [`2 ${street}`, -71.101, 42.3],
    ["Total", 2],
  ];
  const path = workbook({ Old: doors("Gone St"), A: doors("Mill Rd"), B: doors("Quay St") }, ["Old"]);
  const skipped = [];
  const town = { name: "Northby", country: "US" };
  const layers = await readReference([path], { town, onSkipped: (message) => skipped.push(message) });
  expect(layers.map(({ name, entries }) => [name, entries.length])).toEqual([
    ["a.xlsx#A", 2],
    ["a.xlsx#B", 2],
  ]);
  expect(layers[0].rejected).toEqual([{ reason: "a total", count: 1, example: "row 4" }]);
  expect(skipped).toEqual([expect.stringContaining("a.xlsx#Old is a hidden sheet")]);
});

const KML = `<kml xmlns="http://www.opengis.net/kml/2.2"><Document>
  <Placemark id="p1"><name>A</name><description><![CDATA[<b>Open</b>]]></description>
    <ExtendedData><Data name="Kind"><displayName>Sort</displayName><value>Park</value></Data></ExtendedData>
    <Point><coordinates> -71.1, 42.3,0 </coordinates></Point></Placemark>
  <Placemark><name>B</name><address>7 Quay St</address><TimeStamp><when>2027-03-02</when></TimeStamp></Placemark>
</Document></kml>`;

test.each([
  ["a.kml", KML],
  ["a.kmz", zipOf({ "doc.kml": KML })],
])("%s keeps its data and addresses", async (name, content) => {
  const { records, columns } = await planOf(fileOf(name, content));
  expect(records).toEqual([
    {
      id: "p1",
      Name: "A",
      Description: "<b>Open</b>",
      Kind: "Park",
      point_lon: "-71.1000000",
      point_lat: "42.3000000",
    },
    { Name: "B", address: "7 Quay St", when: "2027-03-02" },
  ]);
  expect(columns.address).toEqual(["address"]);
});

test("GeoJSON keeps long integers and its features' own ids", async () => {
  const text = `{"type":"FeatureCollection","features":[{"type":"Feature","id":"P-7","geometry":{"type":"Point","coordinates":[-71.10000000000000001,42.3]},
    "properties":{"pid": 9007199254740993,"note":"lot 12345678901234567 \\" 12345678901234567","id":3}}]}`;
  expect((await planOf(fileOf("a.geojson", text))).records[0]).toMatchObject({
    pid: "9007199254740993",
    note: 'lot 12345678901234567 " 12345678901234567',
    id: "3",
    feature_id: "P-7",
    point_lon: "-71.1000000",
  });
});

test("quoted coordinates are numbers, and padding is no text", async () => {
  const text = collection([{ type: "Feature", geometry: point("-71.1", "42.3"), properties: { name: "A\0\0" } }]);
  expect((await planOf(fileOf("a.geojson", text))).records).toEqual([
    { name: "A", point_lon: "-71.1000000", point_lat: "42.3000000" },
  ]);
});

test.each(["t.txt", "data/t.psv", "t.tab"])("a zip that holds %s is read as that is", async (member) => {
  const zip = zipOf({ [member]: "name|address\nA|1 Mill Rd\n", "README.txt": "Ask the clerk." });
  const { records, account } = await rowsOf(fileOf("a.zip", zip));
  expect(records).toEqual([{ name: "A", address: "1 Mill Rd" }]);
  expect(describeAccount(account)).toEqual(['The file "README.txt" is left out: not taken for data.']);
});

function geoPackage(text, options) {
  return withGdal(async (gdal) => {
    const dataset = await openFile(gdal, fileOf("a.geojson", text));
    const output = await gdal.ogr2ogr(dataset, ["-f", "GPKG", ...options], `made${Math.abs(text.length)}`);
    await gdal.close(dataset);
    return fileOf("a.gpkg", await gdal.getFileBytes(output));
  });
}

test("a GeoPackage keeps its primary key, long integers and line breaks", async () => {
  const meter = (meter_no) => ({
    type: "Feature",
    geometry: point(-71.1, 42.3),
    properties: { meter_no, serial: "LONG", note: "a\nb" },
  });
  const text = collection([1, 2, 3].map(meter)).replaceAll('"LONG"', "9007199254740993");
  const { records, columns } = await planOf(await geoPackage(text, ["-lco", "FID=meter_no"]));
  expect(records).toMatchObject(
    ["1", "2", "3"].map((meter_no) => ({ meter_no, serial: "9007199254740993", note: "a\nb" })),
  );
  expect(columns.key).toEqual(["meter_no"]);
});

test("each point of a multipoint is a row", async () => {
  const geometry = {
    type: "MultiPoint",
    coordinates: [
      [-71.1, 42.3],
      [-71.2, 42.4],
    ],
  };
  const { records, columns } = await planOf(
    await geoPackage(collection([{ type: "Feature", geometry, properties: { name: "A" } }]), []),
  );
  expect(records.map(({ name, point_lon }) => [name, point_lon])).toEqual([
    ["A", "-71.1000000"],
    ["A", "-71.2000000"],
  ]);
  expect(columns.key).toEqual(["name", "point_number"]);
});

test("a GeoPackage's table with no shapes is read", async () => {
  const text = collection([{ type: "Feature", geometry: null, properties: { address: "1 Mill Rd" } }]);
  expect((await planOf(await geoPackage(text, ["-nlt", "NONE"]))).records).toMatchObject([{ address: "1 Mill Rd" }]);
});

test.each(["2249", "epsg 2249", "EPSG:2249"])("%s is a coordinate system", async (crs) => {
  const { records } = await planOf(fileOf("a.csv", "name,x,y\nA,760000,2960000\n"), { crs });
  expect([records[0].point_lon, records[0].point_lat].map((axis) => Number(axis).toFixed(1))).toEqual([
    "-71.1",
    "42.4",
  ]);
});

test.each([
  [
    "Applicant Address,Work Location",
    "1 Dock St,12 Mill Rd",
    ["Work Location"],
    '"Work Location", and not "Applicant Address"',
  ],
  ["Contractor Address,Location", "1 Dock St,12 Mill Rd", ["Location"], 'not "Contractor Address"'],
  [
    "Owner Addr,Owner Town,Job Site,Town",
    "1 Dock St,Southby,12 Mill Rd,Northby",
    ["Job Site", "Town"],
    'not "Owner Addr"',
  ],
  ["Applicant Street No,Applicant Street,Premises", "1,Dock St,12 Mill Rd", ["Premises"], 'not "Applicant Street"'],
  [
    "Mailing Address,House No,Street Name",
    "1 Dock St,12,Mill Rd",
    ["House No", "Street Name"],
    'not "Mailing Address"',
  ],
  ["Name,Applicant Address", "A,1 Dock St", ["Applicant Address"], "may be somewhere else"],
])("of %s, the site is pinned and the rival named", async (header, row, address, words) => {
  const { columns, account } = await planOf(fileOf("a.csv", `${header}\n${row}\n`));
  expect(columns.address).toEqual(address);
  expect(account.notes).toEqual([expect.stringContaining(words)]);
});

test.each([
  ["a.xlsx", "name,address\n", "save it as .xlsx"],
  ["a.xls", readFileSync(permits("xls")).subarray(0, 700), "save it as .xlsx"],
  ["a.numbers", "PK", "Save it as .xlsx"],
  ["a.geojson", Buffer.from('[{"address":"12\xbd Mill Rd"}]', "latin1"), "a.geojson is not UTF-8 text"],
  ["a.kml", "<kml><NetworkLink/></kml>", "only links to a map on the web"],
])("a bad %s is refused", async (name, content, message) => {
  await expect(rowsOf(fileOf(name, content))).rejects.toThrow(message);
});

test("house numbers with a thousands comma are a number column", async () => {
  const { records } = await planOf(fileOf("a.csv", 'No,Street\n"1,210",Main St\n"2,400",Mill Rd\n'));
  expect(records.map((record) => record.full_address)).toEqual(["1,210 Main St", "2,400 Mill Rd"]);
});

test("what an XML file holds beside its list is reported", async () => {
  const shop = "<shop><name>A</name><address>1 Mill Rd</address></shop>";
  const xml = `<!-- no <osm> --><db><by>Clerk</by><shops>${shop.repeat(3)}</shops><stall name="B" address="2 Mill Rd"/></db>`;
  const { records, account } = await rowsOf(fileOf("a.xml", xml));
  expect(records).toHaveLength(3);
  expect(describeAccount(account)).toEqual(['The elements "by", "stall" are left out: outside the list of records.']);
});
