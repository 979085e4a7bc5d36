import { spawnSync } from "node:child_process";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRecordsXml } from "../../server/formats/records/records-xml.ts";
import { writeRecords } from "../../server/formats/records/write-records.ts";
import { emptyDatabase, hasPostgres } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { has } from "../support/needs.ts";
import { runSql } from "../support/postgres.ts";
import { holds } from "../support/properties.ts";

const hasXmllint = has("xmllint", !spawnSync("xmllint", ["--version"]).error, "Install libxml2-utils.");
const RECORDS = [
  { name: "=1+1", "post code": "02118", phones: ["555-0101", "555-0102"], hours: [{ day: "Mon" }] },
  { name: "O'Brien <b>]]> \u0008'); drop table records; --", owner: { name: "Mill & Co" } },
];
const PAGES = [
  { page: "a.html", records: RECORDS },
  { page: "b.html", records: [] },
];

test("XML reads back unchanged", () => {
  const text = fc.string({ unit: "binary", minLength: 1, maxLength: 8 });
  const objectOf = (value) => fc.dictionary(text, value, { minKeys: 1, maxKeys: 3, noNullPrototype: true });
  const listOf = (item) => fc.array(item, { minLength: 1, maxLength: 2 });
  const record = objectOf(fc.oneof(text, listOf(text), objectOf(text), listOf(objectOf(text))));
  return holds([fc.array(record, { maxLength: 3 })], (records) => {
    const pages = [{ page: "a.html", records }];
    expect(readRecordsXml(writeRecords("xml", pages))).toEqual(pages);
  });
});

test.skipIf(!hasXmllint)("the XML is valid against its XSD, and other XML is not", () => {
  const xml = writeRecords("xml", PAGES);
  const cwd = folderWith({ "a.xsd": writeRecords("xsd", PAGES), "a.xml": xml, "b.xml": xml.replaceAll("owner", "x") });
  const isValid = (file) => spawnSync("xmllint", ["--noout", "--schema", "a.xsd", file], { cwd }).status === 0;
  expect(["a.xml", "b.xml"].map(isValid)).toEqual([true, false]);
});

test("CSV has a column for every field, and no formula", () => {
  expect(parse(writeRecords("csv", PAGES), { columns: true, bom: true })[0]).toEqual({
    page: "a.html",
    name: "'=1+1",
    "post code": "02118",
    phones: "555-0101; 555-0102",
    hours: '[{"day":"Mon"}]',
    "owner.name": "",
  });
});

test.skipIf(!hasPostgres)("the SQL runs, and text stays text", async () => {
  const { DATABASE_URL: url } = await emptyDatabase("postgres");
  await runSql(url, writeRecords("sql", PAGES));
  expect(await runSql(url, "select name from records order by id")).toEqual(RECORDS.map(({ name }) => ({ name })));
  expect(await runSql(url, "select value from records_phones where parent_id = 1")).toHaveLength(2);
});
