// Importing 200,000 rows beside 20,000, from the upload to the published layer, with the server's memory. Linux only.
// Usage, after a build: npx tsx test/bench/import.bench.ts [SCALE]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DATABASES, emptyDatabase } from "../support/databases.ts";
import { folderWith, removeFolders } from "../support/folder.ts";
import { doorsCsv, shops, TOWN } from "../support/northby.ts";
import { dropDatabases } from "../support/postgres.ts";
import { registerCsv, serve } from "./serve.ts";

const MANY = 20_000 * Number(process.argv[2] ?? 1);
const TARGET = { ratio: 11, megabytes: 500 };

for (const { kind } of DATABASES.filter(({ skip }) => !skip)) {
  const [few, many] = [await importRows(kind, MANY / 10), await importRows(kind, MANY)];
  console.table({ [`baseline: ${MANY / 10} rows`]: few, [`${MANY} rows`]: many });
  const ratio = many.seconds / few.seconds;
  console.log(`On ${kind}, ten times the rows take ${ratio.toFixed(1)} times as long. The target is ${TARGET.ratio}.`);
  if (ratio > TARGET.ratio || many.peakOverIdleMb > TARGET.megabytes) process.exitCode = 1;
}
await dropDatabases();
removeFolders();

async function importRows(kind, rows) {
  const files = { "doors.csv": doorsCsv(), "first.csv": registerCsv(shops(100)), "all.csv": registerCsv(shops(rows)) };
  const folder = folderWith(files);
  const { api, pid, published, stop } = await serve(await emptyDatabase(kind));
  const importFile = async (layer, added) =>
    published(await api.upload("/api/imports", [join(folder, `${layer}.csv`)], { layer }), added);
  const megabytes = (line) => Number(readFileSync(`/proc/${pid}/status`, "utf8").split(line)[1].match(/\d+/)) / 1024;
  try {
    await api.upload("/api/reference", [join(folder, "doors.csv")], { town: TOWN.name, country: TOWN.country });
    // Starting the threads would flatter the ratio.
    await importFile("first", 100);
    // This resets the process's record of its peak.
    writeFileSync(`/proc/${pid}/clear_refs`, "5");
    const [idle, startedAt] = [megabytes("VmRSS"), performance.now()];
    await importFile("all", rows);
    const seconds = Number(((performance.now() - startedAt) / 1000).toFixed(1));
    return { seconds, idleMb: Math.round(idle), peakOverIdleMb: Math.round(megabytes("VmHWM") - idle) };
  } finally {
    await stop();
  }
}
