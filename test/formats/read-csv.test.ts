import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { csvLine } from "../../server/formats/csv-line.ts";
import { readCsv } from "../../server/formats/read/read-csv.ts";
import { holds } from "../support/properties.ts";

async function read(name, content, encoding = undefined) {
  const { columns, rows } = await readCsv(name, Readable.from([Buffer.from(content)]), encoding);
  const all = [columns];
  for await (const { cells } of rows) all.push(cells);
  return all;
}

const TABLE = [
  ["name", "address"],
  ["Café", "12 Mill Rd, Northby"],
  ["007", ""],
];
const CSV = 'name,address\nCafé,"12 Mill Rd, Northby"\n007,\n';

test.each([
  ["commas", "a.csv", CSV],
  ["semicolons", "a.csv", "name;address\r\nCafé;12 Mill Rd, Northby\r\n007;"],
  ["tabs in UTF-16", "a.txt", Buffer.from("\ufeffname\taddress\nCafé\t12 Mill Rd, Northby\n007\n", "utf16le")],
  ["Excel's hint", "a.csv", "sep=|\nname|address\nCafé|12 Mill Rd, Northby\n007|\n"],
  ["a title and empty rows", "a.csv", 'Shops,,\n,,\n\nname,address,\nCafé,"12 Mill Rd, Northby",\n,,\n007,,\n'],
])("%s", async (_, name, content) => {
  expect(await read(name, content)).toEqual(TABLE);
});

test("a named encoding", async () => {
  expect(await read("a.csv", Buffer.from(CSV, "latin1"), "windows-1252")).toEqual(TABLE);
});

test("one column keeps the commas in its addresses", async () => {
  expect(await read("a.csv", "address\n12 Mill Rd, Northby\n4 Elm St, Northby\n")).toEqual([
    ["address"],
    ["12 Mill Rd, Northby"],
    ["4 Elm St, Northby"],
  ]);
});

test("columns with the same name or none are all kept", async () => {
  expect((await read("a.csv", "name,name,,x\na,b,c,d\n"))[0]).toEqual(["name", "name 2", "column 3", "x"]);
});

test("a first row of data is not taken for a header", async () => {
  await expect(read("a.csv", "Cafe,12 Mill Rd\nBar,4 Elm St\n")).rejects.toThrow(
    "a.csv has no header: row 1 holds data",
  );
});

test.each([
  ["a.tsv", 'name\tnote\taddress\nA\t"Big sign\t1 Mill Rd\nB\tnone\t2 Mill Rd\nC\tpipe 8"\t3 Mill Rd\n', "line 2"],
  ["a.tsv", 'name\tnote\r\nZ\tz\r\n\r\nA\t"Big sign\r\nC\t8" pipe\r\n', "line 4"],
  ["a.csv", 'name,note,address\nA,"Big sign,1 Mill Rd\nB,none,2 Mill Rd\nC,pipe 8",3 Mill Rd\n', "line 2"],
  ["a.csv", 'name,note\nA,a\n\nB,"never closed\nC,c\n', "line 4"],
])("a stray quotation mark in %s is named by its line, %#", async (name, content, line) => {
  await expect(read(name, content)).rejects.toThrow(`A quotation mark on ${line} of ${name}`);
});

test("a cell of several lines is one cell, and an inch mark is text", async () => {
  const rows = await read("a.csv", 'name,address\nA,"Suite 1\nNorthby, MA"\npipe 8",\n');
  expect(rows.slice(1)).toEqual([
    ["A", "Suite 1\nNorthby, MA"],
    ['pipe 8"', ""],
  ]);
});

test.each([
  ["name,address\nA,1 Mill Rd\nB,12\xbd Inman St\n", undefined, "a.csv is not UTF-8 text (row 3)"],
  ["name,hours\nA,9 \x96 5\n", undefined, "a.csv is not UTF-8 text (row 2)"],
  [`name,hours\n${"A,9 to 5\n".repeat(9000)}B,\x96`, undefined, "(row 9002)"],
  ["name,hours\nA,\x82\n", "shift_jis", "a.csv is not Shift_JIS text"],
  ["name,hours\n", "latin-nine", '"latin-nine" is not a known encoding'],
])("bytes that are not text in the encoding are refused, %#", async (text, encoding, message) => {
  await expect(read("a.csv", Buffer.from(text, "latin1"), encoding)).rejects.toThrow(message);
});

test("windows-1252 has its dashes and euros", async () => {
  const rows = await read("a.csv", Buffer.from("a,b\n9\x965,\x8012\xbd\n", "latin1"), "windows-1252");
  expect(rows[1]).toEqual(["9–5", "€12½"]);
});

test.each(["-1,200.50", "+1 617 555 0100", "=1+1", "'=1+1", "'tis", "@home"])(
  "%s is read as it was written",
  async (text) => {
    expect((await read("a.csv", csvLine(["name", "value"]) + csvLine(["A", text])))[1]).toEqual(["A", text]);
  },
);

async function accountOf(lines) {
  const table = await readCsv("a.csv", Readable.from([Buffer.from(lines.join("\n"))]));
  const rows = await Readable.from(table.rows).toArray();
  return { kept: rows.map(({ line }) => line), leftOut: table.leftOut };
}

const SHOPS = ["name,address,fee", "A,1 Mill Rd,5", "B,2 Mill Rd,6"];

test.each([
  ["Total,,1500", "a total"],
  [',GRAND TOTAL:,"$1,500.00"', "a total"],
  ["Ward 1 Total,,11", "a total"],
  ["Total: 2 records,,", "a total"],
  ["Source: the clerk,,", "a note under the table"],
  ["```", "a note under the table"],
  ["name,address,fee", "the header again"],
  ["Total,9 Mill Rd,7", undefined],
  ["Total Fitness,,7", undefined],
  ["Total,42.30012,-71.10012", undefined],
  ["Corner Shop,,", undefined],
])("a last row %s is %s", async (last, reason) => {
  const leftOut = reason ? [{ kind: "row", reason, count: 1, names: ["4"] }] : [];
  expect(await accountOf([...SHOPS, last])).toEqual({ kept: reason ? [2, 3] : [2, 3, 4], leftOut });
});

test.each([
  [",,USD", true],
  ["(text),(street and number),($ a year)", true],
  [",,kWh", true],
  ["Hall,,Free", false],
])("%s under the header is units: %s", async (row, isUnits) => {
  expect((await accountOf(SHOPS.toSpliced(1, 0, row))).kept).toEqual(isUnits ? [3, 4] : [2, 3, 4]);
});

test("rows in are rows out and rows reported, and no row of data is among the reported", () => {
  const data = fc.nat(99).map((n) => `Shop ${n},${n + 1} Mill Rd,${n}`);
  const other = fc.constantFrom("", ",,", "Total,,9", "Note: fees are yearly", SHOPS[0], ",,USD", "Lone,,");
  const titles = fc.array(fc.constantFrom("Permits", "As of May,,"), { maxLength: 3 });
  const last = fc.oneof(data, fc.constantFrom("Total,,9", "Source: the clerk"));
  return holds(
    [titles, fc.array(fc.oneof(data, other), { maxLength: 60, size: "max" }), last],
    async (above, body, end) => {
      const lines = [...above, ...SHOPS, ...body, end];
      const { kept, leftOut } = await accountOf(lines);
      expect(1 + kept.length + leftOut.reduce((sum, { count }) => sum + count, 0)).toBe(lines.length);
      expect(kept).toEqual(
        expect.arrayContaining(lines.flatMap((line, at) => (line.includes("Mill Rd") ? at + 1 : []))),
      );
    },
  );
});

test("under a row that groups columns, the lower headings name them", async () => {
  const [columns] = await read("a.csv", "name,fee,where,\nname,fee,street,town\nA,5,1 Mill Rd,Northby\n");
  expect(columns).toEqual(["name", "fee", "street", "town"]);
});
