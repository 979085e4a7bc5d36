import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../server/lib/files.ts";
import { serveSites } from "../../server/sample/serve-sites.ts";
import { referenceFiles } from "../../server/sample/town/reference-files.ts";
import { ANY_DATABASE, emptyDatabase } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";

test("the tutorial's commands, run by a shell as they are written, end in a scheduled layer", async () => {
  const sites = await serveSites(0, async () => 1);
  onTestFinished(() => sites.close());
  const cwd = folderWith();
  const sample = join(cwd, "geoglean-demo/sample");
  mkdirSync(sample, { recursive: true });
  for (const [name, content] of Object.entries(referenceFiles())) writeFileSync(join(sample, name), content);

  const tutorial = readFileSync(packageFile("docs/server/command-line.md"), "utf8").replaceAll(
    "127.0.0.1:4327",
    sites.host,
  );
  for (const [, name, content] of tutorial.matchAll(/(?:in|into) `(\S+)`[^`]*```(?:json|yaml)\n(.*?)```/gs)) {
    writeFileSync(join(cwd, name), content);
  }
  const commands = [...tutorial.matchAll(/```sh\n(.*?)```/gs)].map(([, lines]) => lines).join("");
  const env = { ...(await emptyDatabase(ANY_DATABASE)), NODE: process.execPath, MAIN: packageFile("dist/cli/main.js") };
  const script = `geoglean() { "$NODE" "$MAIN" "$@"; }\n${commands}`;
  const { stdout } = await promisify(execFile)("/bin/sh", ["-ec", script], { cwd, env });

  expect(stdout).toMatch(/matched/);
  expect(stdout.match(/<record>/g)).toHaveLength(20);
  expect(stdout).toMatch(/its next crawl is at/);
  const { features } = JSON.parse(readFileSync(join(cwd, "businesses.geojson"), "utf8"));
  expect(features.filter((feature) => feature.geometry)).toHaveLength(96);
});
