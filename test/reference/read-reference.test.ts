import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { openFile, withGdal } from "../../server/formats/gdal.ts";
import { readReference } from "../../server/reference/read-reference.ts";
import { folderWith } from "../support/folder.ts";

const town = { name: "Northby", country: "US" };
const feature = (geometry, properties) => ({ type: "Feature", geometry, properties });
const collection = (...features) => ({ type: "FeatureCollection", features });
const point = (properties, step = 0) =>
  feature({ type: "Point", coordinates: [-71.1 + step / 1000, 42.3] }, properties);
const line = (properties) =>
  feature(
    {
      type: "LineString",
      coordinates: [
        [-71.1, 42.3],
        [-71.09, 42.3],
      ],
    },
    properties,
  );
const square = (properties, west = -71.1, size = 0.01) => {
  const ring = [
    [west, 42.3],
    [west + size, 42.3],
    [west + size, 42.3 + size],
    [west, 42.3 + size],
    [west, 42.3],
  ];
  return feature({ type: "Polygon", coordinates: [ring] }, properties);
};

function read(files, options = {}) {
  const folder = folderWith(files);
  return readReference(
    Object.keys(files).map((name) => join(folder, name)),
    { town, ...options },
  );
}

const doorsOf = ({ entries }) =>
  entries.map(({ geometry, attributes }) => [
    attributes.number,
    attributes.street,
    ...geometry.coordinates.map((degrees) => +degrees.toFixed(5)),
  ]);
const DOORS = [
  ["12", "N Mill Rd", -71.1, 42.3],
  ["7A", "Elm St", -71.099, 42.3],
];
const CSV = "LON,LAT,NUMBER,STREET\n-71.1,42.3,12,N Mill Rd\n-71.099,42.3,7A,Elm St\n";
const FEATURES = [point({ A: "12", B: "N Mill Rd" }), point({ A: "7A", B: "Elm St" }, 1)];

describe("doors", () => {
  test.each([
    ["a.csv", CSV],
    ["a.csv.gz", gzipSync(CSV)],
    ["a.zip", zipSync({ "us/a.csv": Buffer.from(CSV), "README.txt": Buffer.from("Hello") })],
    [
      "semicolons.csv",
      "\ufeffDoors of Northby\r\n\r\nx;y;Full Address\r\n-71,1;42,3;12 N Mill Rd\r\n;;\r\n-71,099;42,3;7A Elm St Apt 2\r\n",
    ],
    [
      "parts.csv",
      "OBJECTID,HSE,SUF,PRE_DIR,ST_NAME,ST_TYPE,ADDR_NUM_SUF,Latitude,Longitude\n1,12,,N,Mill,Rd,,42.3,-71.1\n2,7,,,Elm,St,A,42.3,-71.099\n",
    ],
    [
      "portal.csv",
      'the_geom,site,owner_address\nPOINT (-71.1 42.3),"12 N Mill Rd, Northby, MA",1 Far St\nPOINT (-71.099 42.3),7A Elm St,2 Far St\n',
    ],
    ["a.geojson", collection(...FEATURES)],
    ["lines.geojson", FEATURES.map((each) => JSON.stringify(each)).join("\n")],
  ])("%s", async (name, content) => {
    const [layer] = await read({ [name]: content });
    expect([layer.name, layer.role, doorsOf(layer)]).toEqual([name, "doors", DOORS]);
  });

  test("rows that will not do are counted, with the reason and the first of them", async () => {
    const [layer] = await read({
      "a.csv": `${CSV},,1,Oak St\n0,0,2,Oak St\n42.3,-71.1,3,Oak St\n-71.1,42.3,,Oak St\n-71.1,42.3,5,Oak St,rear\n`,
    });
    expect(doorsOf(layer)).toEqual(DOORS);
    expect(layer.rejected).toEqual([
      { reason: "no coordinates", count: 2, example: "row 4" },
      { reason: "far from the other rows", count: 1, example: "row 6" },
      { reason: "no house number", count: 1, example: "row 7" },
      { reason: "more cells than the header has", count: 1, example: "row 8" },
    ]);
  });

  test("a door numbered 0 is kept", async () => {
    const [layer] = await read({ "a.csv": `${CSV}-71.1,42.3,0,Oak St\n` });
    expect([layer.rejected, doorsOf(layer).length]).toEqual([[], DOORS.length + 1]);
  });

  test("the user's word overrides the guess", async () => {
    const files = { "a.csv": "lon,lat,number,street,real\n-71.1,42.3,12,Old Rd,N Mill Rd\n" };
    const [layer] = await read(files, { files: { "a.csv": { columns: { street: "REAL" } } } });
    expect(doorsOf(layer)).toEqual([DOORS[0]]);
  });
});

test.each([
  [
    [line({ FULLNAME: "Mill Rd", LFROMADD: 1, LTOADD: 9, RFROMADD: 2, RTOADD: 8, ZIPL: 2101, ZIPR: 2102 })],
    "centrelines",
    {
      street: "Mill Rd",
      leftFrom: "1",
      leftTo: "9",
      rightFrom: "2",
      rightTo: "8",
      leftPostcode: "2101",
      rightPostcode: "2102",
    },
  ],
  [
    [line({ NAME: "Mill", TYPE: "Rd", ToLeft: 9, FromLeft: 1, ToRight: 8, FromRight: 2 })],
    "centrelines",
    { street: "Mill Rd", leftFrom: "1", leftTo: "9", rightFrom: "2", rightTo: "8" },
  ],
  [
    Array.from({ length: 12 }, (_, n) =>
      line({ s: `${"ABCDEFGHIJKL"[n]} St`, a: n * 100 + 1, b: n * 100 + 99, c: n * 100 + 2, d: n * 100 + 98 }),
    ),
    "centrelines",
    { street: "A St", leftFrom: "1", leftTo: "99", rightFrom: "2", rightTo: "98" },
  ],
  [[point({ node: "Mill Rd / Elm St" })], "crossings", { streets: "Mill Rd & Elm St" }],
  [[point({ on: "Mill Rd", at: "Elm St" })], "crossings", { streets: "Mill Rd & Elm St" }],
  [
    [point({ FACILITY: "Morse School", ADDRESS: "4 Elm St" })],
    "places",
    { name: "Morse School", number: "4", street: "Elm St" },
  ],
  [
    [square({ NAME: "Dana Park" }, -71.1, 0.001), square({ NAME: "Silva Park" }, -71, 0.001)],
    "places",
    { name: "Dana Park" },
  ],
  [[square({ NAME: "Uphill" }), square({ NAME: "Downhill" }, -71.09)], "districts", { name: "Uphill" }],
  [[square({ ZCTA5: "02101" })], "postcodes", { postcode: "02101" }],
  [[square({ id: 1 })], "limit", {}],
  [[square({ TOWN: "SOUTHBY" }), square({ TOWN: "NORTHBY" }, -71.09)], "limit", { name: "NORTHBY" }],
])("case %#: the role and columns come from the contents", async (features, role, attributes) => {
  const [layer] = await read({ "a.geojson": collection(...features) });
  expect([layer.role, layer.entries[0].attributes]).toEqual([role, attributes]);
});

describe("GIS files in state plane feet", () => {
  /** Writes the doors with GDAL, and gives the folder that holds its files. */
  function exported(driver, ending) {
    const source = join(folderWith({ "a.geojson": collection(...FEATURES) }), "a.geojson");
    return withGdal(async (gdal) => {
      const dataset = await openFile(gdal, source);
      const { local } = await gdal.ogr2ogr(dataset, ["-f", driver, "-t_srs", "EPSG:2249"], ending);
      await gdal.close(dataset);
      const { FS } = gdal.Module;
      const [inside, prefix] = ending === "gdb" ? [local, "doors.gdb/"] : ["/output", ""];
      const names = FS.readdir(inside).filter((name) => (prefix ? name.length > 2 : name.startsWith(`${ending}.`)));
      return folderWith(
        Object.fromEntries(
          names.map((name) => [
            prefix ? prefix + name : name.replace(ending, "doors"),
            FS.readFile(`${inside}/${name}`),
          ]),
        ),
      );
    });
  }

  test.each([
    ["ESRI Shapefile", "shp"],
    ["GPKG", "gpkg"],
    ["OpenFileGDB", "gdb"],
    ["FlatGeobuf", "fgb"],
    ["GeoJSON", "geojson"],
  ])("%s, bare and zipped", async (driver, ending) => {
    const folder = await exported(driver, ending);
    const files = readdirSync(folder, { recursive: true }).filter((file) => file !== "doors.gdb");
    writeFileSync(
      join(folder, "all.zip"),
      zipSync(Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file))]))),
    );
    const layers = await readReference([join(folder, `doors.${ending}`), join(folder, "all.zip")], { town });
    expect(layers.map((layer) => doorsOf(layer).sort())).toEqual([DOORS, DOORS]);
  });

  test("a table of bare X and Y needs its system named", async () => {
    const { features } = JSON.parse(readFileSync(join(await exported("GeoJSON", "geojson"), "doors.geojson"), "utf8"));
    const rows = features.map(({ geometry, properties }) => [...geometry.coordinates, properties.A, properties.B]);
    const files = { "a.csv": ["X,Y,NUM,STREET", ...rows].join("\n") };
    await expect(read(files)).rejects.toThrow("Name their system with --crs");
    await expect(read(files, { crs: "EPSG:0" })).rejects.toThrow('"EPSG:0"');
    expect(doorsOf((await read(files, { crs: "EPSG:2249" }))[0])).toEqual(DOORS);
  });
});

test("an OpenStreetMap file gives a layer for each role", async () => {
  const tags = (pairs) =>
    Object.entries(pairs)
      .map(([k, v]) => `<tag k="${k}" v="${v}"/>`)
      .join("");
  const osm = `<?xml version="1.0"?><osm version="0.6">
    <node id="1" lon="-71.1" lat="42.3">${tags({ "addr:housenumber": "12", "addr:street": "N Mill Rd" })}</node>
    <node id="2" lon="-71.09" lat="42.3">${tags({ amenity: "library", name: "Main Library" })}</node>
    <node id="4" lon="-71.09" lat="42.31">${tags({ amenity: "bench" })}</node>
    <way id="3"><nd ref="1"/><nd ref="2"/>${tags({ highway: "residential", name: "N Mill Rd" })}</way></osm>`;
  const layers = await read({ "a.osm.gz": gzipSync(osm) });
  expect(layers.map(({ name, file, role }) => [name, file, role])).toEqual(
    ["doors", "centrelines", "places"].map((role) => [`a.osm.gz#${role}`, "a.osm.gz", role]),
  );
  expect(doorsOf(layers[0])).toEqual([DOORS[0]]);
  expect(layers[0].rejected).toMatchObject([{ reason: "not an address, street, named place or district", count: 1 }]);
});

test.each([
  ["a.csv", "", /^a.csv is empty/],
  ["a.csv", "number,street\n12,Mill Rd\n", /^a.csv has no coordinates.*Its columns are: number, street/],
  ["a.csv", 'lon,lat,address\n-71,42,"12 Mill Rd\n', /^A quotation mark on line 2 of a.csv/],
  ["a.csv", Buffer.from("lon,lat,address\n-71,42,12 Caf\xe9 Rd\n", "latin1"), /--encoding/],
  ["a.geojson", '{"type": "FeatureColl', /^a.geojson is not valid GeoJSON/],
  ["a.geojson", collection(line({ id: 1 })), /^a.geojson has no columns that look like/],
  ["a.geojson", collection(feature({ type: "Polygon", coordinates: [[[1, 2]]] }, { name: "Uphill" })), /^a.geojson/],
  ["a.csv.gz", "not gzip", /^a.csv.gz is damaged/],
  ["a.zip", zipSync({ "notes.txt": Buffer.from("Hello") }), /^a.zip holds no Shapefile/],
  ["a.xlsx", "not a workbook", /^a.xlsx is damaged/],
  ["a.shp", "alone", /^a.shp lacks its .shx and .dbf/],
  ["a.gpkg", "not a database", /^a.gpkg is damaged/],
])("%s, case %#, is refused with its cause", async (name, content, message) => {
  await expect(read({ [name]: content })).rejects.toMatchObject({
    name: "UsageError",
    message: expect.stringMatching(message),
  });
});

test("a layer of no use is reported and left out, where the caller allows it", async () => {
  const skipped = [];
  const layers = await read(
    { "a.csv": CSV, "rails.geojson": collection(line({ id: 1 })) },
    { onSkipped: (message) => skipped.push(message) },
  );
  expect([layers.length, skipped]).toEqual([1, [expect.stringMatching(/^rails.geojson has no columns/)]]);
});
