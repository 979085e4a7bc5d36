// Compares the `geocode` command's rate, from its start to its end, with that of pg_trgm at its best: a GiST index
// with long signatures, already built, and one lateral query for all the addresses. Both have the same doors.
//
//   TEST_DATABASE_URL=postgres://… npx tsx test/bench/geocode.bench.ts [SCALE [TOWN FILE...]]
//
// With no files, the town is a generated one. A real one must be in the US. It makes a database of its own on that
// server, and drops it afterwards.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import pg from "pg";
import { readReference } from "../../dist/index.js";
import { packageFile } from "../../server/lib/files.ts";
import { folderWith, removeFolders } from "../support/folder.ts";
import { generateTown, untidyQueries } from "./generated-town.ts";

const [scale = "1", name = "Northby", ...realFiles] = process.argv.slice(2);
const SCALE = Number(scale);
const QUERIES = Math.round(90_000 * Math.min(SCALE, 1));
const BASELINE_QUERIES = Math.round(3000 / Math.max(SCALE, 1));
const TARGET_RATIO = 40;

const { doors, files } = realFiles.length ? await realTown() : generatedTown();
const queries = untidyQueries(doors, QUERIES, name);
try {
  const baseline = await measureBaseline(queries.slice(0, BASELINE_QUERIES));
  const ours = measureCommand();
  const ratio = ours.perSecond / baseline.perSecond;
  console.table({ pg_trgm: baseline, geoglean: ours });
  console.log(`geoglean is ${ratio.toFixed(1)} times as fast. The target is ${TARGET_RATIO}.`);
  process.exitCode = ratio >= TARGET_RATIO ? 0 : 1;
} finally {
  removeFolders();
}

function generatedTown() {
  const { doors } = generateTown(Math.round(20_000 * SCALE));
  const rows = doors.map(({ number, name, types, point }) => [number, `${name} ${types[0]}`, "02101", ...point]);
  const table = stringify([["number", "street", "postcode", "lon", "lat"], ...rows]);
  return { doors, files: [join(folderWith({ "doors.csv": table }), "doors.csv")] };
}

async function realTown() {
  const layers = await readReference(realFiles, { town: { name, country: "US" } });
  const entries = layers.flatMap(({ role, entries }) => (role === "doors" ? entries : []));
  const doors = entries.map(({ attributes: { number, street } }) => {
    const [, stem = street, type = ""] = /^(.*) (\S+)$/.exec(street) ?? [];
    return { number, name: stem, types: [type], address: `${number} ${street}` };
  });
  return { doors, files: realFiles };
}

/** The time takes in starting Node, reading the town's files and the table, and writing the result. */
function measureCommand() {
  const folder = folderWith({ "in.csv": stringify([["id", "address"], ...queries.map(({ text }, id) => [id, text])]) });
  const output = openSync(join(folder, "out.csv"), "w");
  const args = ["geocode", join(folder, "in.csv"), "--town", name, "--country", "US", "--reference", ...files];
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [packageFile("dist/cli/main.js"), ...args], {
    stdio: ["ignore", output, "pipe"],
  });
  const ms = performance.now() - start;
  closeSync(output);
  if (status !== 0) throw new Error(`The command failed: ${stderr}`);
  const rows = parse(readFileSync(join(folder, "out.csv")), { columns: true });
  return figures(
    queries,
    rows.map((row) => (row.geo_status === "matched" ? row.geo_address : undefined)),
    ms,
  );
}

async function measureBaseline(sample) {
  if (!process.env.TEST_DATABASE_URL) throw new Error("Set TEST_DATABASE_URL to a PostgreSQL server that has pg_trgm.");
  const url = new URL(process.env.TEST_DATABASE_URL);
  const admin = new pg.Client(url.href);
  const database = `geoglean_bench_${process.pid}`;
  await admin.connect();
  await admin.query(`create database ${database}`);
  url.pathname = database;
  const client = new pg.Client(url.href);
  try {
    await client.connect();
    await client.query("create extension pg_trgm");
    await client.query("create table doors as select unnest($1::text[]) as address", [
      doors.map(({ address }) => address),
    ]);
    await client.query(
      "create index on doors using gist (address gist_trgm_ops(siglen = 64)); analyze doors; set jit = off",
    );
    const start = performance.now();
    const { rows } = await client.query(
      `select address from unnest($1::text[]) with ordinality as asked (text, n),
         lateral (select address from doors order by address <-> text limit 1) nearest order by n`,
      [sample.map(({ text }) => text)],
    );
    return figures(
      sample,
      rows.map(({ address }) => address),
      performance.now() - start,
    );
  } finally {
    await client.end();
    await admin.query(`drop database ${database}`);
    await admin.end();
  }
}

function figures(asked, answers, ms) {
  const share = (test) => +(answers.filter(test).length / asked.length).toFixed(4);
  return {
    queries: asked.length,
    perSecond: Math.round((asked.length * 1000) / ms),
    right: share((answer, at) => answer === asked[at].address),
    wrong: share((answer, at) => answer && answer !== asked[at].address),
  };
}
