import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { examineDatabase } from "../../server/app/doctor/examine-database.ts";
import { openDatabase, withDatabase } from "../../server/store/db/open.ts";
import { mapAddress } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { pagedAnswer, shops } from "../support/northby.ts";
import { hasPgBouncer, startPgBouncer } from "../support/pgbouncer.ts";
import { createDatabase, runSql } from "../support/postgres.ts";
import { startSite } from "../support/site.ts";
import { sourceFile, townFolder } from "../support/town-folder.ts";

describe.skipIf(!hasPgBouncer)("a plain role, behind PgBouncer, with PostGIS in another schema", () => {
  const role = `clerk_${randomUUID().slice(0, 8)}`;
  let database, pooler, site, town, server;
  const asAdministrator = (text) => runSql(database.url, text);
  const examine = async (url) => {
    const { checkups } = await withDatabase(folderWith(), url, examineDatabase);
    return Object.fromEntries(checkups.map(({ subject, level, text }) => [subject, `${level}: ${text}`]));
  };
  const open = async () => (await openDatabase(folderWith(), pooler.url)).close();

  beforeAll(async () => {
    database = await createDatabase();
    await asAdministrator(`create role ${role} login password 'secret';
      revoke temporary on database ${database.name} from public`);
    pooler = await startPgBouncer(Object.assign(new URL(database.url), { username: role, password: "secret" }).href);
    site = await startSite(pagedAnswer(shops(30), 10));
    town = await townFolder(
      "embedded",
      { "s.json": sourceFile("shops", `${site.url}/1`) },
      { DATABASE_URL: pooler.url },
    );
  });
  afterAll(async () => {
    server?.child.kill("SIGKILL");
    await site?.close();
    await pooler?.stop();
    await database?.drop();
    await runSql(process.env.TEST_DATABASE_URL, `drop role if exists ${role}`);
  });

  test.each([
    ["", /It may take only TLS: add \?sslmode=verify-full/],
    ["?sslmode=require", /authority that this machine does not trust.*sslrootcert=FILE/],
    ["?sslrootcert=system", /authority that this machine does not trust/],
    ["?sslmode=verify-full&sslrootcert=mislaid.pem", /mislaid.pem.*Check the file that sslrootcert/],
    ["?sslrootcert=AUTHORITY&host=localhost", /Put the name that its certificate has/],
    ["?sslrootcert=AUTHORITY&options=-cjit%3Doff", /A pooler refuses it/],
  ])("the address %j is told its cure", async (query, cure) => {
    expect((await examine(pooler.plainUrl + query.replace("AUTHORITY", pooler.authority))).Database).toMatch(cure);
  });

  test("each missing grant is named, and those are enough", async () => {
    await expect(open()).rejects.toThrow("create extension postgis; ");
    await asAdministrator(`create schema "GIS parts"; create extension postgis schema "GIS parts"`);
    const grants = [
      `grant usage on schema "GIS parts" to ${role}`,
      `grant create on database ${database.name} to ${role}`,
      `grant temporary on database ${database.name} to ${role}`,
      `grant usage, create on schema public to ${role}`,
    ];
    expect((await examine(pooler.url)).Privileges).toMatch(new RegExp(`^problem: .*: ${grants.join("; ")};$`));
    for (const grant of grants.toReversed()) {
      await expect(open()).rejects.toThrow(grant);
      await asAdministrator(grant);
      expect(await asAdministrator("select to_regclass('schema_version') as made")).toEqual([{ made: null }]);
    }
    await asAdministrator("create schema pgboss; create table pgboss.theirs ()");
    await open();
    expect(await asAdministrator("select from pgboss.theirs")).toEqual([]);
    expect(await examine(pooler.url)).toMatchObject({
      Database: expect.stringMatching(/^ok/),
      Connection: expect.stringMatching(/^ok: It is through a pooler.*public, "GIS parts"/),
      Privileges: expect.stringMatching(/^ok/),
    });
  });

  test("a server crawls, publishes, and gives tiles, exports and a view", async () => {
    server = town.start("serve", "--port", "0");
    const url = await mapAddress(server);
    await town.addDoors();
    await town.must("source", "add", "s.json");
    expect(await town.must("crawl", "shops")).toContain("30 records");
    const { features } = await (await fetch(`${url}/ogc/collections/shops/items?bbox=-179,-89,179,89&limit=99`)).json();
    expect(features).toHaveLength(30);
    expect((await (await fetch(`${url}/tiles/shops/0/0/0.pbf`)).arrayBuffer()).byteLength).toBeGreaterThan(0);
    expect((await (await fetch(`${url}/layers/shops.csv`)).text()).trim().split("\n")).toHaveLength(31);
    expect(await asAdministrator("select count(geom)::int from layers.shops")).toEqual([{ count: 30 }]);
    expect((await fetch(`${url}/api/health`)).status).toBe(200);
  });

  test("a backup is restored as soon as the server has stopped, and not before", async () => {
    await town.must("backup", "town.tar.gz");
    const before = await town.must("export", "shops");
    const elsewhere = ["restore", "town.tar.gz", "--force", "--data", folderWith()];
    expect((await town.run(...elsewhere)).stderr).toContain("Stop them all");
    server.child.kill("SIGTERM");
    expect((await server.finished).code).toBe(0);
    await town.must(...elsewhere);
    expect(await town.must("export", "shops")).toBe(before);
  });

  test("nothing is left in the pooler's sessions", async () => {
    const left = `select current_setting('search_path') as path, array(select pg_listening_channels()) as channels,
      (select count(*)::int from pg_cursors) + (select count(*)::int from pg_locks where locktype = 'advisory'
        and pid = pg_backend_pid()) as held, pg_sleep(0.2)::text as pause`;
    for (const [session] of await Promise.all([1, 2, 3, 4].map(() => runSql(pooler.url, left))))
      expect(session).toMatchObject({ path: '"$user", public', channels: [], held: 0 });
  });
});
