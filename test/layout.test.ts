import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../server/lib/files.ts";

const GROUND = ["model", "lib"];
const BASE = [...GROUND, "page", "address", "values"];
const STAGES = [
  "document",
  "wrapper",
  "ontology",
  "services",
  "reference",
  "geocode",
  "crawl",
  "formats",
  "imagery",
  "analysis",
  "store",
];
const TOP = ["api", "cli", "sample"];
const BELOW_APP = [...BASE, ...STAGES, "jobs", "ingest", "contract"];
const each = (rooms, allowed) => Object.fromEntries(rooms.map((room) => [room, allowed]));
const MAY_IMPORT = {
  ...each([...BASE, "contract", "jobs"], GROUND),
  lib: ["model/errors.ts"],
  ...each(STAGES, [...BASE, "formats"]),
  ingest: [...BASE, ...STAGES, "jobs"],
  app: BELOW_APP,
  ...each(TOP, [...BELOW_APP, "app", ...TOP]),
  "index.ts": [...BASE, "document", "wrapper", "ontology", "reference", "geocode"],
  web: [...GROUND, "contract"],
};
const PACKAGE_OWNERS = [
  [/^(postgrator|@electric-sql\/.*)$/, ["store"]],
  [/^pg$/, ["store", "lib"]],
  [/^(pg-boss|piscina)$/, ["jobs", "store"]],
  [/^(undici|robots-parser)$/, ["crawl"]],
  [/^express$/, ["api"]],
  [/^node:(https?|net|dns)/, ["crawl", ...TOP]],
];
/** These hold folders, and no file but those named. */
const ONLY_FOLDERS = { app: [], store: [], api: ["app.ts", "server.ts"], cli: ["main.ts", "program.ts"] };
const MAX_FILES_IN_FOLDER = 32;

const sources = new Map(
  ["server", "web"].flatMap((root) =>
    readdirSync(packageFile(root), { recursive: true })
      .filter((file) => /\.tsx?$/.test(file) && !file.endsWith(".config.ts"))
      .map((file) => [`${root}/${file.replaceAll("\\", "/")}`, readFileSync(packageFile(`${root}/${file}`), "utf8")]),
  ),
);

const roomOf = (file) => (file.startsWith("web/") ? "web" : file.split("/")[1]);

function importsOf(file, code) {
  return [...code.matchAll(/(?:\bfrom |\bimport[ (])"([^"]+)"/g)].map(([, target]) =>
    target.startsWith(".") ? posix.join(posix.dirname(file), target) : target,
  );
}

function violations(file, code) {
  const room = roomOf(file);
  if (!MAY_IMPORT[room]) return [`${file} is outside the layout`];
  const [, , name, deeper] = file.split("/");
  if (!deeper && ONLY_FOLDERS[room]?.includes(name) === false) return [`${file} belongs in a folder`];
  const isAllowed = (target) =>
    /^(server|web)\//.test(target)
      ? roomOf(target) === room || MAY_IMPORT[room].some((part) => `${target}/`.startsWith(`server/${part}/`))
      : PACKAGE_OWNERS.every(([pattern, owners]) => !pattern.test(target) || owners.includes(room));
  return importsOf(file, code).flatMap((target) => (isAllowed(target) ? [] : `${file} imports ${target}`));
}

function firstCircle(files) {
  const cleared = new Set();
  function from(file, path) {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file];
    if (cleared.has(file) || !files.has(file)) return undefined;
    for (const target of importsOf(file, files.get(file))) {
      const circle = from(target, [...path, file]);
      if (circle) return circle;
    }
    cleared.add(file);
  }
  return [...files.keys()].reduce((found, file) => found ?? from(file, []), undefined);
}

test("every file keeps to the import rules", () => {
  expect([...sources.keys()]).toEqual(expect.arrayContaining(["server/index.ts", "web/main.tsx"]));
  expect([...sources].flatMap(([file, code]) => violations(file, code))).toEqual([]);
});

test("no imports run in a circle", () => {
  expect(firstCircle(sources)).toBeUndefined();
  const pair = new Map([
    ["web/a.ts", 'import type { B } from "./b.ts";'],
    ["web/b.ts", 'import { a } from "./a.ts";'],
  ]);
  expect(firstCircle(pair)).toEqual(["web/a.ts", "web/b.ts", "web/a.ts"]);
});

test("commands read replies by the contract's types", () => {
  const replies = [...sources].flatMap(([file, code]) => {
    if (roomOf(file) !== "cli") return [];
    const types = [...code.matchAll(/\.(?:get|post|upload)<([^(]+)>\(/g)].flatMap(([, text]) => text.match(/\w+/g));
    const imported = [...code.matchAll(/import (?:type )?\{([^}]+)\} from "[./]+([\w-]+)\/[^"]+"/g)];
    return imported.flatMap(([, names, room]) =>
      names.match(/\w+/g).flatMap((name) => (types.includes(name) ? room : [])),
    );
  });
  expect([...new Set(replies)].sort()).toEqual(["contract", "model"]);
});

test("every reader gets a layer through one seam", () => {
  const listers = [...sources].filter(
    ([file, code]) => /\blistLayers\(/.test(code) && !/^server\/(store|ingest)/.test(file),
  );
  expect(listers.map(([file]) => file)).toEqual(["server/app/layers/open-layer.ts"]);
});

test("no folder is a long flat list", () => {
  const counts = new Map();
  for (const folder of [...sources.keys()].map(posix.dirname)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  expect([...counts].filter(([folder, count]) => folder.startsWith("server") && count > MAX_FILES_IN_FOLDER)).toEqual(
    [],
  );
});

test.each([
  ["server/model/a.ts", 'import { b } from "../page/b.ts";'],
  ["server/lib/a.ts", 'import type { B } from "../model/record.ts";'],
  ["server/geocode/deep/a.ts", 'import type { B } from "../../store/db/b.ts";'],
  ["server/wrapper/a.ts", 'await import("../crawl/b.ts");'],
  ["server/ingest/a.ts", 'import { b } from "../app/teach/b.ts";'],
  ["server/jobs/a.ts", 'import { b } from "../ingest/b.ts";'],
  ["server/ingest/a.ts", 'import pg from "pg";'],
  ["server/sample/a.ts", 'import express from "express";'],
  ["server/ontology/a.ts", 'import { get } from "node:https";'],
  ["server/app/a.ts", ""],
  ["server/utils/a.ts", ""],
  ["web/map/a.tsx", 'import type { B } from "../../server/store/layers/b.ts";'],
])("%s may not hold %s", (file, code) => {
  expect(violations(file, code)).toHaveLength(1);
});
