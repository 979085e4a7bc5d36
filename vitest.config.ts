import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { QUICK_START } from "./test/support/quick-start.ts";

/** A test that needs the build, a database or another program gets it through one of these. */
const NEEDS_PARTS =
  /support\/(browser|cli|databases|needs|postgres|screens|service|town-\w+)\.ts|\bdist\/|\/geotiffs\.ts|node:child_process/;
/** These learn and read whole generated sites, towns and documents, which takes seconds each. */
const READS_WHOLE_SITES = /^test\/(accuracy\/|document\/learning|ontology\/(boundaries|sample)|wrapper\/untidy-pages)/;

const files = readdirSync("test", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts"))
  .map((file) => `test/${file.replaceAll("\\", "/")}`);
const parts = files.filter((file) => NEEDS_PARTS.test(readFileSync(file, "utf8")));
const accuracy = files.filter((file) => !parts.includes(file) && READS_WHOLE_SITES.test(file));
const unit = files.filter((file) => !parts.includes(file) && !accuracy.includes(file));

export default defineConfig({
  test: {
    // Much of the time goes in waiting on other processes, so even two cores take two workers.
    maxWorkers: 2,
    // Loading the server afresh for each file would take a tenth of the time.
    isolate: false,
    execArgv: QUICK_START,
    // Compiling the server takes several seconds of every run otherwise.
    experimental: { fsModuleCache: true },
    setupFiles: ["test/support/clean-up.ts"],
    // These limits only stop a hung test: a database takes seconds to start, and no test asserts a speed.
    testTimeout: 180_000,
    hookTimeout: 240_000,
    projects: [
      { extends: true, test: { name: "unit", include: unit } },
      { extends: true, test: { name: "accuracy", include: accuracy } },
      { extends: true, test: { name: "parts", include: parts } },
    ],
  },
});
