import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { saveWhole } from "../../server/lib/files.ts";
import { dumpTables } from "../../server/store/backup/dump-tables.ts";
import { openBackup } from "../../server/store/backup/read-backup.ts";
import { restore } from "../../server/store/backup/restore.ts";
import { savedTables } from "../../server/store/backup/tables.ts";
import { latestVersion, migrate, schemaVersion } from "../../server/store/db/migrate.ts";
import { withDatabase } from "../../server/store/db/open.ts";
import { bearer, signIn } from "../support/accounts.ts";
import { emptyDatabase, hasPostgres } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { runSql } from "../support/postgres.ts";
import { startSite } from "../support/site.ts";
import { ADMIN, crawl, makeHistory, readEverything, TILE_FILE, withTown } from "../support/town-history.ts";

const folder = folderWith();
const [first, second] = [join(folder, "first.tar.gz"), join(folder, "second.tar.gz")];
const restoreInto = (env, file, force = false) =>
  restore({ file, force, dataFolder: env.GEOGLEAN_DATA, url: env.DATABASE_URL, log() {} });
const backUp = async (api, file) => saveWhole((await api.open("/api/backup", { method: "POST" })).body, file);

/** Every table's rows, as a backup would hold them. */
async function tablesOf(db, meanwhile = async () => {}) {
  const parts = {};
  await dumpTables(db, async (name, text) =>
    name === "manifest.json" ? meanwhile() : Object.assign(parts, { [name]: text }),
  );
  return parts;
}

/** A copy of the first backup in which `change` has altered the list of its parts. */
async function altered(change) {
  const { manifest, entries } = await openBackup(first);
  const parts = [{ name: "manifest.json", bytes: JSON.stringify(manifest) }];
  for await (const entry of entries) parts.push(entry);
  const tar = pack();
  for (const { name, bytes } of change(parts, manifest)) tar.entry({ name }, bytes);
  tar.finalize();
  return gzipSync(await buffer(tar));
}

describe.skipIf(!hasPostgres)("a town that began on the embedded database", () => {
  let site, embedded, postgres, token, original, said;

  async function expectSnapshots({ context: { db } }) {
    const before = await tablesOf(db);
    const write = () => db.query("insert into hosts values ('written.meanwhile')");
    expect(await tablesOf(db, write)).toEqual(before);
    expect(JSON.stringify(await tablesOf(db))).toContain("written.meanwhile");
    await db.query("delete from hosts where host = 'written.meanwhile'");
  }

  beforeAll(async () => {
    [site, embedded, postgres] = [
      await startSite(() => {}),
      await emptyDatabase("embedded"),
      await emptyDatabase("postgres"),
    ];
    await withDatabase(embedded.GEOGLEAN_DATA, undefined, async (db) => {
      await db.transaction((tx) => migrate(tx, 4));
      await db.query("insert into hosts values ('from.the.past')");
    });
    await withTown(embedded, async (town) => {
      ({ said } = town);
      token = await makeHistory(town, site);
      original = await readEverything(town.api);
      await backUp(town.api, first);
      await expectSnapshots(town);
    });
  });
  afterAll(() => site.close());

  test("moves to PostgreSQL whole", async () => {
    await restoreInto(postgres, first);
    expect(await runSql(postgres.DATABASE_URL, "select count(geom)::int from layers.shops")).toEqual([{ count: 12 }]);
    expect([...readFileSync(join(postgres.GEOGLEAN_DATA, TILE_FILE))]).toEqual([0, 255, 10, 13]);
    await withTown(postgres, async (town) => {
      expect(await readEverything(town.api)).toEqual(original);
      expect(original["/api/review/decisions"]).toContain("By the old oak");
      await signIn(town.url, ADMIN.name);
      expect((await fetch(`${town.url}/api/sources`, { headers: bearer(token) })).status).toBe(200);
      expect((await town.api.get("/api/sources/shops")).nextRunAt).toMatch(/T0[78]:00/);
      await backUp(town.api, second);
      await expectSnapshots(town);
      await expect(restoreInto(postgres, first, true)).rejects.toThrow("Stop them all");
    });
  });

  test("and back, over the old data only when told, and crawls on from there", async () => {
    await restoreInto(embedded, second, true);
    expect(readdirSync(join(embedded.GEOGLEAN_DATA, "backups"))).toContainEqual(
      expect.stringMatching(/^before-restore/),
    );
    await withTown(embedded, async ({ api }) => {
      expect(await readEverything(api)).toEqual(original);
      const [{ id }] = await api.get("/api/sources/shops/runs");
      const { status, id: next, report } = await crawl(api);
      expect([status, next > id, report.changes]).toEqual([
        "published",
        true,
        { added: 0, changed: 0, moved: 0, gone: 0 },
      ]);
    });
    await expect(restoreInto(postgres, first)).rejects.toThrow("add --force");
  });

  test("every table of ours is saved or knowingly left out, and the town's own are neither saved nor touched", async () => {
    await runSql(
      postgres.DATABASE_URL,
      "create table parcels as select 1 as id; create view our_shops as table layers.shops",
    );
    const all = await runSql(
      postgres.DATABASE_URL,
      "select tablename from pg_tables where schemaname not in ('pg_catalog', 'information_schema', 'geoglean_jobs') order by 1",
    );
    const saved = (await withDatabase(folder, postgres.DATABASE_URL, savedTables)).map(({ name }) => name);
    expect(all.map(({ tablename }) => tablename).filter((name) => !saved.includes(name))).toEqual([
      "cookie_key",
      "parcels",
      "schema_version",
      "sessions",
      "spatial_ref_sys",
    ]);
    await restoreInto(postgres, first, true);
    expect(await runSql(postgres.DATABASE_URL, "select count(*)::int from parcels, our_shops")).toEqual([
      { count: 12 },
    ]);
  });

  const withManifest = (change) =>
    altered(([head, ...rest], manifest) => [{ ...head, bytes: JSON.stringify({ ...manifest, ...change }) }, ...rest]);
  test.each([
    ["an empty file", () => "", /not a whole geoglean backup/],
    ["a table", () => "name,address\n", /not a whole geoglean backup/],
    [
      "a file cut short",
      () => readFileSync(first).subarray(0, statSync(first).size - 200),
      /not a whole geoglean backup/,
    ],
    [
      "a wrong checksum",
      () => readFileSync(first).fill(0, statSync(first).size - 8, statSync(first).size - 4),
      /not a whole geoglean backup/,
    ],
    [
      "a part lost",
      () => altered((parts) => parts.filter(({ name }) => !name.includes("saved_pages"))),
      /rows are missing/,
    ],
    [
      "a part garbled",
      () =>
        altered((parts) => parts.map((part) => (part.name.includes("/runs/") ? { ...part, bytes: '[["x"]]' } : part))),
      /not a whole/,
    ],
    [
      "a path that climbs out",
      () => altered((parts) => [...parts, { name: "imagery/../../escaped", bytes: "" }]),
      /does not belong/,
    ],
    ["a newer schema", () => withManifest({ schema: 9999 }), /newer geoglean/],
    ["a newer format", () => withManifest({ version: 2, tables: "different" }), /newer geoglean/],
  ])("%s is refused, and changes nothing", async (_, make, message) => {
    const file = join(folder, "faulty.tar.gz");
    writeFileSync(file, await make());
    const read = () =>
      withDatabase(folder, postgres.DATABASE_URL, async (db) => [
        await tablesOf(db),
        await db.query("select last_value from runs_id_seq"),
      ]);
    const before = await read();
    await expect(restoreInto(postgres, file, true)).rejects.toThrow(message);
    expect(await read()).toEqual(before);
    expect([TILE_FILE, "escaped", "restoring"].map((name) => existsSync(join(postgres.GEOGLEAN_DATA, name)))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("an older embedded database is backed up before it is upgraded, and that backup restores over newer data", async () => {
    const backups = join(embedded.GEOGLEAN_DATA, "backups");
    const file = join(
      backups,
      readdirSync(backups).find((name) => name.startsWith("before-upgrade")),
    );
    expect(said).toEqual([expect.stringContaining(file)]);
    expect(await restoreInto(postgres, file, true)).toHaveProperty("schema", 4);
    expect(await withDatabase(folder, postgres.DATABASE_URL, schemaVersion)).toBe(await latestVersion());
    expect(await runSql(postgres.DATABASE_URL, "select host from hosts")).toEqual([{ host: "from.the.past" }]);
  });
});
