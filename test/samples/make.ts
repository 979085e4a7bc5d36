// Writes this release's sample of every stored format, which all later releases must open. Run it just before a release.
// Usage, after a build: npx tsx test/samples/make.ts
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packageFile, saveWhole } from "../../server/lib/files.ts";
import { VERSION } from "../../server/lib/version.ts";
import { isActive } from "../../server/model/source/run.ts";
import { runCli } from "../support/cli.ts";
import { listPage, shops } from "../support/northby.ts";
import { startSite } from "../support/site.ts";
import { makeHistory, withTown } from "../support/town-history.ts";
import { makeInventory } from "./inventory.ts";
import { describeDatabase, readTown } from "./read-town.ts";

const folder = packageFile(`test/samples/${VERSION}`);
const save = (name, content) =>
  writeFileSync(join(folder, name), typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);

const WRITTEN_BY_USERS = {
  "shops.html": listPage(shops(3)),
  "shops.examples.json": { pages: [{ file: "shops.html", records: shops(2) }] },
  "shops.source.yaml": `name: shops
start: [https://example.org/shops]
wrapper: shops.wrapper.json
address: [address]
key: [name]
schedule: "0 3 * * *"
timezone: America/New_York
`,
  "permits.source.yaml": `name: permits
data: https://example.org/arcgis/rest/services/Permits/FeatureServer/0
archive: true
`,
  "town.mapping.yaml": `region: MA
files:
  doors.csv: { role: doors, crs: "EPSG:4326", columns: { number: NUMBER, street: STREET } }
aliases:
  towns: [Lakeside]
`,
  "sale.ontology": `Sale [-> object];
Sale [1] is at Address [1:*];
Sale [0:*] has Phone [1:*];
`,
};

async function run(...args) {
  const { code, stdout, stderr } = await runCli(args, { cwd: folder });
  if (code) throw new Error(stderr);
  return stdout;
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const [name, content] of Object.entries(WRITTEN_BY_USERS)) save(name, content);
await run("learn", "shops.examples.json", "-o", "shops.wrapper.json");
for (const format of ["xml", "jsonl"]) {
  save(`records.${format}`, await run("extract", "shops.html", "--wrapper", "shops.wrapper.json", "--format", format));
}

const [site, dataFolder] = [await startSite(() => {}), mkdtempSync(join(tmpdir(), "geoglean-sample-"))];
await withTown({ GEOGLEAN_DATA: dataFolder }, async (town) => {
  await makeHistory(town, site);
  const ended = async (id) => {
    for (; ; await sleep(50)) if (!isActive((await town.api.get(`/api/runs/${id}`)).status)) return;
  };
  save("inventory.json", await makeInventory({ ...town, ended }));
  await saveWhole((await town.api.open("/api/backup", { method: "POST" })).body, join(folder, "backup.tar.gz"));
  save("backup.contents.json", await readTown(town.api));
  save("database.json", await describeDatabase(town.context.db));
}).finally(site.close);
rmSync(dataFolder, { recursive: true });
