// The embedded database's folder after 95% of its features are removed, against the same folder before they came.
// Usage, after a build: npx tsx test/bench/folder.bench.ts [SCALE]
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { embeddedFolder } from "../../server/store/db/embedded/folder.ts";
import { csvOf } from "../support/imports.ts";
import { serveTown, townShops } from "./served-town.ts";

const TARGET_RATIO = 2;
const PATIENCE_MS = 60_000;
const SETTLED_MS = 5000;
const features = 20_000 * Number(process.argv[2] ?? 1);
const town = await serveTown("embedded", 0);
const folder = embeddedFolder(town.env.GEOGLEAN_DATA);
try {
  await importRows("kept", features * 0.05);
  const before = await settled();
  await importRows("removed", features * 0.95);
  const full = sizes();
  const after = await town.api.post("/api/sources/removed/remove").then(settled);
  console.table({ "with 5%": before, "with all": full, "after the removal": after });
  const ratio = (after["tables MB"] + after["log MB"]) / before["tables MB"];
  console.log(`The folder is ${ratio.toFixed(2)} times its live data. The target is ${TARGET_RATIO} at most.`);
  process.exitCode = ratio <= TARGET_RATIO ? 0 : 1;
} finally {
  await town.stop();
}

async function importRows(layer, count) {
  const file = join(town.env.GEOGLEAN_DATA, `${layer}.csv`);
  writeFileSync(file, csvOf(townShops(count)));
  await town.ended(await town.api.upload("/api/imports", [file], { layer }));
}

/** The sizes, once they have stopped changing. */
async function settled() {
  for (const endsAt = Date.now() + PATIENCE_MS; ; ) {
    const [earlier, now] = [sizes(), await sleep(SETTLED_MS).then(sizes)];
    if (JSON.stringify(earlier) === JSON.stringify(now) || Date.now() > endsAt) return now;
  }
}

function sizes() {
  const files = readdirSync(folder, { recursive: true });
  const bytesOf = (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  const megabytes = (names) => Math.round(names.reduce((sum, name) => sum + bytesOf(name), 0) / 2 ** 20);
  const isLog = (name) => name.startsWith("pg_wal");
  return { "tables MB": megabytes(files.filter((name) => !isLog(name))), "log MB": megabytes(files.filter(isLog)) };
}
