import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readExamples, readKnownRecords, readWrapper } from "../../server/cli/support/wrapper-files.ts";
import { applyWrapper, compileOntology, learnWrapper, Page, readOntologyBundle } from "../../server/index.ts";
import { readMapping } from "../../server/reference/mapping.ts";
import { readSourceFile } from "../../server/app/sources/source-file.ts";
import { packageFile } from "../../server/lib/files.ts";
import { VERSION } from "../../server/lib/version.ts";
import { restore } from "../../server/store/backup/restore.ts";
import { EMBEDDED_MAJOR } from "../../server/store/db/embedded/folder.ts";
import { signIn } from "../support/accounts.ts";
import { ANY_DATABASE, emptyDatabase } from "../support/databases.ts";
import { shops } from "../support/northby.ts";
import { ADMIN, TILE_FILE, withTown } from "../support/town-history.ts";
import { readInventory } from "./inventory.ts";
import { describeDatabase, readTown } from "./read-town.ts";

const RELEASES = readdirSync(packageFile("test/samples")).filter((name) => /^\d/.test(name));

test("this release has its samples, from make.ts", () => {
  expect(RELEASES).toContain(VERSION);
});

describe.each(RELEASES)("what release %s wrote", (release) => {
  const path = (name) => packageFile(`test/samples/${release}/${name}`);
  const json = (name) => JSON.parse(readFileSync(path(name), "utf8"));
  const has = (name) => existsSync(path(name));
  const extracted = (wrapper) =>
    applyWrapper(wrapper, new Page("shops", readFileSync(path("shops.html"), "utf8"), "html"));

  test.each([
    ["shops.wrapper.json", (file) => extracted(readWrapper(file))],
    ["shops.examples.json", async (file) => extracted(learnWrapper(await readExamples(file)))],
    ["shops.source.yaml", (file) => extracted(readSourceFile(file).extraction.wrapper)],
    ["records.xml", readKnownRecords],
    ["records.jsonl", readKnownRecords],
  ])("%s gives its records", async (name, read) => {
    expect(await read(path(name))).toEqual(shops(3));
  });

  test("a mapping and an ontology are read", () => {
    expect(readMapping(path("town.mapping.yaml"))).toMatchObject({ files: { "doors.csv": { role: "doors" } } });
    const ontology = compileOntology(readOntologyBundle(path("sale.ontology")));
    const { records } = ontology.extract(new Page("sale", "Sale at 14 Alder Street. Call 413-555-0123.", "text"));
    expect(records).toMatchObject([{ address: "14 Alder Street" }]);
  });

  test("its backup restores whole, and its migrations and embedded engine are still ours", async () => {
    const env = await emptyDatabase(ANY_DATABASE);
    await restore({ file: path("backup.tar.gz"), dataFolder: env.GEOGLEAN_DATA, url: env.DATABASE_URL, log() {} });
    expect(readFileSync(join(env.GEOGLEAN_DATA, TILE_FILE))).toHaveLength(4);
    await withTown(env, async ({ api, url, context }) => {
      expect(await readTown(api)).toMatchObject(json("backup.contents.json"));
      if (has("inventory.json")) {
        const { cursors, contents } = json("inventory.json");
        expect(await readInventory(api, cursors)).toMatchObject(contents);
        expect(readSourceFile(path("permits.source.yaml")).settings).toMatchObject({ name: "permits", archive: true });
      }
      await signIn(url, ADMIN.name);
      const { embeddedMajor, migrations } = json("database.json");
      expect((await describeDatabase(context.db)).migrations.slice(0, migrations.length)).toEqual(migrations);
      expect(EMBEDDED_MAJOR).toBe(embeddedMajor);
    });
  });
});
