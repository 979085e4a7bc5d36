// Runs every benchmark at its usual size and at ten times that, one at a time.
// Usage: TEST_DATABASE_URL=… npm run bench [-- NAME...] [-- SCALE...]
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../../server/lib/files.ts";

const folder = packageFile("test/bench");
const all = readdirSync(folder).flatMap((file) => /^(.*)\.bench\.ts$/.exec(file)?.[1] ?? []);
const names = process.argv.slice(2).filter((word) => !Number(word));
const scales = process.argv.slice(2).filter(Number);
const unknown = names.find((name) => !all.includes(name));
if (unknown) refuse(`There is no benchmark named ${unknown}. They are: ${all.join(", ")}.`);
if (!process.env.TEST_DATABASE_URL) refuse("Set TEST_DATABASE_URL to a superuser's URL on a PostgreSQL with PostGIS.");

for (const name of names.length ? names : all) {
  for (const scale of scales.length ? scales : ["1", "10"]) {
    console.log(`\n## ${name}, at ${scale} times the usual size`);
    const args = ["--import", "tsx", join(folder, `${name}.bench.ts`), scale];
    if (spawnSync(process.execPath, args, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
  }
}

function refuse(message) {
  console.error(message);
  process.exit(2);
}
