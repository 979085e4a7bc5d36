import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../server/lib/files.ts";

const BASE = ["model", "page", "address", "values"];
const STAGES = ["wrapper", "ontology", "geocode", "crawl", "formats", "imagery", "store", "analysis"];
const TOP = ["api", "cli", "sample"];
const MAY_IMPORT = {
  model: [],
  ...Object.fromEntries(BASE.slice(1).map((folder) => [folder, ["model"]])),
  ...Object.fromEntries(STAGES.map((folder) => [folder, BASE])),
  imagery: [...BASE, "formats"],
  ingest: [...BASE, ...STAGES],
  ...Object.fromEntries(TOP.map((folder) => [folder, [...BASE, ...STAGES, "ingest", ...TOP]])),
  "index.ts": [...BASE, "wrapper", "ontology", "geocode", "ingest"],
};
const PACKAGE_OWNERS = [
  [/^(pg|postgrator|@electric-sql\/.*)$/, ["store"]],
  [/^(undici|robots-parser)$/, ["crawl"]],
  [/^express$/, ["api"]],
  [/^node:(https?|net|dns)/, ["crawl", ...TOP]],
];

function violations(file, code) {
  const folder = file.split("/")[0];
  if (!MAY_IMPORT[folder]) return [`${file} is outside the layout`];
  const targets = [...code.matchAll(/(?:\bfrom |\bimport[ (])"([^"]+)"/g)].map((match) => match[1]);
  return targets.filter((target) => !isAllowed(file, folder, target)).map((target) => `${file} imports ${target}`);
}

function isAllowed(file, folder, target) {
  if (!target.startsWith(".")) {
    return PACKAGE_OWNERS.every(([name, owners]) => !name.test(target) || owners.includes(folder));
  }
  return [folder, ...MAY_IMPORT[folder]].includes(posix.join(dirname(file), target).split("/")[0]);
}

test("every server file keeps to the import rules", () => {
  const root = packageFile("server");
  const files = readdirSync(root, { recursive: true }).filter((file) => file.endsWith(".ts"));
  expect(files).toContain("index.ts");
  const found = files.flatMap((file) => violations(file.replaceAll("\\", "/"), readFileSync(join(root, file), "utf8")));
  expect(found).toEqual([]);
});

test.each([
  ["model/a.ts", 'import { b } from "../page/b.ts";'],
  ["geocode/deep/a.ts", 'import type { B } from "../../store/b.ts";'],
  ["wrapper/a.ts", 'await import("../crawl/b.ts");'],
  ["ingest/a.ts", 'import pg from "pg";'],
  ["sample/a.ts", 'import express from "express";'],
  ["ontology/a.ts", 'import { get } from "node:https";'],
  ["utils/a.ts", ""],
])("%s may not hold %s", (file, code) => {
  expect(violations(file, code)).toHaveLength(1);
});
