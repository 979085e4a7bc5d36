// Seeded properties of the readers of files: what was written is read back, and damage gets a message, never a crash.
import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSource } from "../../server/app/sources/source-file.ts";
import { readCsv } from "../../server/formats/read/read-csv.ts";
import { readGeoJson } from "../../server/formats/read/read-geojson.ts";
import { readGeometryCell } from "../../server/formats/read/read-geometry-cell.ts";
import { splitOsmLayers } from "../../server/formats/read/read-osm.ts";
import { readXmlRows } from "../../server/formats/read/read-xml-rows.ts";
import { tag, writeXmlDocument } from "../../server/formats/xml.ts";
import { mappingFromText } from "../../server/reference/mapping.ts";
import { WRAPPER } from "../support/northby.ts";
import { damaged, holds, readsOrRefuses } from "../support/properties.ts";

const word = fc.stringMatching(/^[a-zé]{1,8}$/);
const cell = fc.string({ unit: fc.constantFrom(..."ab é1,;|\t\"'\n🙂"), maxLength: 8 }).map((text) => `x${text}x`);
const table = fc.uniqueArray(word, { minLength: 2, maxLength: 6 }).chain((columns) =>
  fc.record({
    columns: fc.constant(columns),
    rows: fc.array(fc.tuple(...columns.map(() => cell)), { minLength: 2, maxLength: 8 }),
  }),
);
const degrees = fc.integer({ min: -89_999_999, max: 89_999_999 }).map((millionths) => millionths / 1e6);
const position = fc.tuple(degrees, degrees);
const listsOf = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
const geometry = fc.oneof(
  ...Object.entries({
    Point: position,
    LineString: listsOf(position),
    Polygon: listsOf(listsOf(position)),
    MultiPolygon: listsOf(listsOf(listsOf(position))),
  }).map(([type, coordinates]) => fc.record({ type: fc.constant(type), coordinates })),
);

async function tableIn(bytes, chunkBytes = bytes.length || 1) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunkBytes) chunks.push(bytes.subarray(at, at + chunkBytes));
  const { columns, rows } = await readCsv("a.csv", Readable.from(chunks));
  return { columns, rows: (await Readable.from(rows).toArray()).map(({ cells }) => cells) };
}

test("a table reads the same with any separator, line end, encoding or chunking", () =>
  holds(
    [
      table,
      fc.record({ delimiter: fc.constantFrom(...",;\t|"), record_delimiter: fc.constantFrom("\n", "\r\n", "\r") }),
      fc.constantFrom(["", "utf8"], ["\ufeff", "utf8"], ["\ufeff", "utf16le"]),
      fc.integer({ min: 1, max: 50 }),
    ],
    async ({ columns, rows }, style, [mark, encoding], chunkBytes) => {
      // Such a cell can look just like rows that a stray quotation mark has swallowed, and is then refused.
      fc.pre(!rows.flat().some((text) => text.includes("\n") && text.includes(style.delimiter)));
      const text = mark + stringify([columns, ...rows], { ...style, quoted_match: /\n/ });
      expect(await tableIn(Buffer.from(text, encoding), chunkBytes)).toEqual({ columns, rows });
    },
  ));

test("a geometry reads the same as well-known text and as GeoJSON", () =>
  holds([geometry, fc.constantFrom("", " ")], (shape, gap) => {
    const text = (part) => (typeof part[0] === "number" ? part.join(" ") : `(${part.map(text).join(`,${gap}`)})`);
    const wkt = shape.type.toUpperCase() + gap + text(shape.type === "Point" ? [shape.coordinates] : shape.coordinates);
    expect([wkt, `SRID=4326;${wkt}`, JSON.stringify(shape)].map(readGeometryCell)).toEqual([shape, shape, shape]);
  }));

test("features read the same as a collection, a list and one to a line", () =>
  holds([fc.array(fc.record({ geometry, properties: fc.dictionary(word, cell) }), { minLength: 1 })], (features) => {
    const typed = features.map((feature) => ({ type: "Feature", ...feature }));
    const lines = typed.map((feature) => JSON.stringify(feature)).join("\r\n");
    for (const text of [JSON.stringify({ type: "FeatureCollection", features: typed }), JSON.stringify(typed), lines]) {
      expect(readGeoJson("a.json", text)).toEqual({ features });
    }
  }));

test("an XML list reads the same from elements and from attributes", () =>
  holds([table], ({ columns, rows }) => {
    const names = columns.map((column) => `f${column}`);
    const elements = (row) =>
      tag(
        "row",
        {},
        row.map((text, n) => tag(names[n], {}, text)),
      );
    const attributes = (row) => tag("row", Object.fromEntries(row.map((text, n) => [names[n], text])));
    const records = rows.map((row) => Object.fromEntries(row.map((text, n) => [names[n], text])));
    for (const write of [elements, attributes]) {
      const { features } = readXmlRows("a.xml", writeXmlDocument(tag("list", {}, [tag("rows", {}, rows.map(write))])));
      expect(features.map(({ properties }) => properties)).toEqual(records);
    }
  }));

test("an OpenStreetMap tag keeps its quotation marks and backslashes", () =>
  holds([fc.string({ unit: fc.constantFrom(...'a "\\,=>'), minLength: 1 })], (street) => {
    const other_tags = `"addr:street"=>"${street.replace(/["\\]/g, "\\$&")}","addr:housenumber"=>"7"`;
    const [doors] = splitOsmLayers([{ layer: "points", features: [{ geometry: null, properties: { other_tags } }] }]);
    expect(doors.features[0].properties).toMatchObject({ number: "7", street });
  }));

test.each([
  ["table", 'Title\n\nname;"add;ress"\nMill;"12 Mill Rd"\nQuay;4 Quay St\n', (text) => tableIn(Buffer.from(text))],
  ["geometry", "SRID=4326;MULTIPOLYGON (((1 2, 3 4.5, 1 2)))", readGeometryCell],
  [
    "GeoJSON file",
    '{"type":"FeatureCollection","crs":{"properties":{"name":"x"}},"features":[{"geometry":null,"properties":{}}]}',
    (text) => readGeoJson("a.json", text),
  ],
  ["XML list", '<a><b c="1"><d>2</d></b><b><field name="e">&amp;</field></b></a>', (text) => readXmlRows("a", text)],
  ["mapping", "files:\n  a.csv: {role: doors, columns: {number: N}}\naliases: {towns: [X]}\n", mappingFromText],
])("a damaged %s is read or refused", (_, sound, read) => holds([damaged(sound)], readsOrRefuses(read)));

test("a source with any value under any key is read or refused", () => {
  const source = { name: "shops", start: "https://example.org/", wrapper: WRAPPER };
  const keys =
    "name start wrapper ontology address key schedule timezone locale next paging body headers detail notify gate";
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), damaged("*/5 3 * * 1-5"), damaged("a.next[rel='x'] > b"));
  return holds(
    [fc.dictionary(fc.constantFrom(...keys.split(" ")), value, { minKeys: 1, maxKeys: 2 })],
    readsOrRefuses((change) => parseSource({ ...source, ...change }, "The source")),
  );
});
