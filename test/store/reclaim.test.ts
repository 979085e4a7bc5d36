import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { embeddedFolder } from "../../server/store/db/embedded/folder.ts";
import { hasSpaceToReclaim, reclaimSpace } from "../../server/store/db/embedded/reclaim.ts";
import { openDatabase } from "../../server/store/db/open.ts";
import { migratedDatabase } from "../support/databases.ts";

test("the embedded database waits for its readers, gives back its log and a mostly dead table, and leaves a full one alone", async () => {
  const { GEOGLEAN_DATA } = await migratedDatabase("embedded");
  const db = await openDatabase(GEOGLEAN_DATA);
  onTestFinished(db.close);
  const tables = () =>
    db.query(
      "select relfilenode::int as file, pg_table_size(oid)::float8 as bytes from pg_class where relname in ('dead', 'live') order by relname",
    );
  expect(await hasSpaceToReclaim(db)).toBe(false);
  await db.script(`create table dead as select n, repeat('x', 1000) from generate_series(1, 40000) n;
    create table live as select * from dead limit 5000; delete from dead where n % 20 > 0`);
  const [dead, live] = await tables();

  const reclaiming = reclaimSpace(db);
  for (let reads = 0; reads < 100; reads++) expect(await tables()).toEqual([dead, live]);
  await reclaiming;
  expect(await tables()).toEqual([
    { file: expect.any(Number), bytes: expect.toSatisfy((bytes) => bytes < dead.bytes / 10) },
    live,
  ]);
  expect(await db.query("select count(*)::int from dead")).toEqual([{ count: 2000 }]);
  const log = readdirSync(join(embeddedFolder(GEOGLEAN_DATA), "pg_wal")).filter((name) => /^\d/.test(name));
  expect(log.length).toBeLessThanOrEqual(2);
});
