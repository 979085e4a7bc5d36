// What syncing to disk costs the embedded database, against the same engine with syncing off.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { quickestPostgis, TEMPLATE_FILE } from "../../server/store/db/embedded/files.ts";
import { DURABLE_START, syncToDisk } from "../../server/store/db/embedded/sync.ts";

const scale = Number(process.argv[2] ?? 1);
const ROUNDS = 5;
const JOBS = [
  { job: "commits of one row", commits: 200 * scale, rows: 1 },
  { job: "commits of 1,000 rows", commits: 10 * scale, rows: 1000 },
];
const folder = mkdtempSync(join(tmpdir(), "geoglean-durable-"));

async function open(name, extensions, startParams) {
  const db = await PGlite.create({
    dataDir: join(folder, name),
    loadDataDir: new Blob([readFileSync(TEMPLATE_FILE)]),
    extensions: { postgis: quickestPostgis, ...extensions },
    ...(startParams && { startParams }),
  });
  await db.exec("create table notes (id serial primary key, note text)");
  return db;
}

async function time(db, { commits, rows }) {
  const start = performance.now();
  for (let n = 0; n < commits; n++) {
    await db.query("insert into notes (note) select repeat(md5(n::text), 8) from generate_series(1, $1) n", [rows]);
  }
  return (performance.now() - start) / commits;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const [plain, durable] = [await open("plain"), await open("durable", { syncToDisk }, DURABLE_START)];
for (const job of JOBS) {
  const rounds = [];
  for (let n = 0; n < ROUNDS; n++) rounds.push([await time(plain, job), await time(durable, job)]);
  const [plainMs, durableMs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  const ratio = (durableMs / plainMs).toFixed(2);
  console.log(`${job.job}: ${durableMs.toFixed(2)} ms synced, ${plainMs.toFixed(2)} ms not, ratio ${ratio}`);
}
await Promise.all([plain.close(), durable.close()]);
rmSync(folder, { recursive: true });
