import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sourceSettings } from "../../server/model/source/source.ts";
import { asJson } from "../../server/store/db/database.ts";
import { migrate } from "../../server/store/db/migrate.ts";
import { openDatabase } from "../../server/store/db/open.ts";
import { writeBatch } from "../../server/store/features/versions.ts";
import { insertRun } from "../../server/store/runs/runs.ts";
import { saveSource } from "../../server/store/sources/sources.ts";
import { listReference, loadReference, referenceBounds, saveReference } from "../../server/store/town/reference.ts";
import { DATABASES, emptyDatabase } from "../support/databases.ts";

const town = { name: "Northby", country: "US" };
const door = (number) => ({
  geometry: { type: "Point", coordinates: [-71 - number / 1024, 42.25] },
  attributes: { number: String(number), street: "Rua São João", postcode: "02101" },
});
const layer = (name, role, entries) => ({ name, role, columns: { street: "ST" }, entries, rejected: [] });

describe.each(DATABASES)("the store on $kind", ({ kind, skip }) => {
  describe.skipIf(skip)("opened", () => {
    let [db, env] = [undefined, undefined];
    beforeAll(async () => {
      env = await emptyDatabase(kind);
      db = await openDatabase(env.GEOGLEAN_DATA, env.DATABASE_URL);
    });
    afterAll(() => db.close());

    test("features are WGS 84 pins with a spatial index, and shapes", async () => {
      const columns = await db.query("select type, srid from geometry_columns where f_table_name = 'feature_versions'");
      const indexes = await db.query("select indexdef from pg_indexes where tablename = 'feature_versions'");
      expect(columns.map(({ type, srid }) => `${type} ${srid}`).sort()).toEqual(["GEOMETRY 4326", "POINT 4326"]);
      expect(indexes.map((index) => index.indexdef).join()).toContain("USING gist (geom)");
    });

    test("a failed transaction leaves nothing, and takes no other caller's statement with it", async () => {
      const failing = db.transaction(async (tx) => {
        await tx.query("insert into hosts values ('inside')");
        await tx.query("select pg_sleep(0.05)");
        throw new Error("stop");
      });
      const other = db.query("insert into hosts values ('outside')");
      await expect(failing).rejects.toThrow("stop");
      await other;
      expect(await db.query("select host from hosts")).toEqual([{ host: "outside" }]);
    });

    test("a geometry error is an error each time, and the database goes on", async () => {
      const bad = "select ST_Transform(ST_SetSRID(ST_MakePoint(0, 900), 4326), 3857)";
      await expect(db.query(bad)).rejects.toThrow();
      await expect(db.query(bad)).rejects.toThrow();
      expect(await db.query("select 1 as one")).toEqual([{ one: 1 }]);
    });

    test("text that PostgreSQL cannot hold is marked, and the rest is kept", async () => {
      const text = "a\u0000b\ud800c \\u0000 😀";
      const [row] = await db.query("select $1::json ->> 'text' as text", [asJson({ text })]);
      expect(row.text).toBe("a\uFFFDb\uFFFDc \\u0000 😀");
    });

    test("the reference reads back whole, and a file replaces only its namesake", async () => {
      const doors = layer(
        "doors.csv",
        "doors",
        Array.from({ length: 5003 }, (_, n) => door(n % 256)),
      );
      const street = {
        geometry: {
          type: "LineString",
          coordinates: [
            [-71, 42],
            [-71.5, 42.5],
          ],
        },
        attributes: {},
      };
      const streets = layer("streets.geojson", "centrelines", [street]);
      await saveReference(db, { town, layers: [doors, streets] });
      expect(await loadReference(db)).toEqual({ town, layers: [doors, streets] });
      expect(await referenceBounds(db)).toEqual([-71.5, 42, -71, 42.5]);

      await saveReference(db, { town, layers: [layer("doors.csv", "doors", [door(8)])] });
      expect((await listReference(db)).map((stored) => stored.entryCount)).toEqual([1, 1]);
      expect(
        await db.query(
          "select count(*)::int from reference_entries join reference_layers l on l.id = layer_id where live",
        ),
      ).toEqual([{ count: 2 }]);
    });

    test("a reference that fails part-way changes nothing", async () => {
      const before = await loadReference(db);
      const broken = layer("more.geojson", "places", [{ geometry: { type: "Blob" }, attributes: {} }]);
      await expect(saveReference(db, { town, layers: [layer("doors.csv", "doors", []), broken] })).rejects.toThrow();
      expect(await loadReference(db)).toEqual(before);
    });

    test("a polygon that crosses itself is stored valid", async () => {
      const geometry = {
        type: "Polygon",
        coordinates: [
          [
            [0, 0],
            [2, 2],
            [2, 0],
            [0, 2],
            [0, 0],
          ],
        ],
      };
      await saveReference(db, { town, layers: [layer("wards", "districts", [{ geometry, attributes: {} }])] });
      const { layers } = await loadReference(db, ["districts"]);
      expect(layers[0].entries[0].geometry.coordinates).toHaveLength(2);
    });

    test("a source cannot have two runs going", async () => {
      const source = await saveSource(db, sourceSettings.parse({ name: "a", start: "http://a.invalid/" }), {});
      await insertRun(db, { sourceId: source.id, trigger: "manual" });
      await expect(insertRun(db, { sourceId: source.id, trigger: "manual" })).rejects.toThrow("runs_one_active");
    });

    test("a batch of a large layer reads only itself, whatever the planner believes", async () => {
      const { id } = await saveSource(db, sourceSettings.parse({ name: "large", start: "http://a.invalid/" }), {});
      const runId = await insertRun(db, { sourceId: id, trigger: "manual" });
      const add = (sourceId, count) =>
        db.script(`insert into feature_versions (source_id, feature_id, from_run, change, key_hash, record, query, geocoding, first_seen, url)
          select ${sourceId}, md5(n::text), ${runId}, 'added', '', '{}', repeat('x', 500), '{}', now(), '' from generate_series(1, ${count}) n`);
      await add("1000 + n % 70", 700).then(() => db.script("analyze feature_versions"));
      await add(id, 5000);
      const explain = `explain (analyze, buffers, format json) select * from run_versions_after(${runId}, '8', 10)`;
      const [{ Plan: plan }] = (await db.transaction((tx) => tx.script(explain).then(() => tx.script(explain))))[0][
        "QUERY PLAN"
      ];
      expect(plan["Actual Rows"]).toBe(10);
      expect(plan["Shared Hit Blocks"] + plan["Shared Read Blocks"]).toBeLessThan(100);

      const [{ featureId }] = await db.query(`select md5('7') as "featureId"`);
      const rowsRead = `select (seq_tup_read + idx_tup_fetch)::int as n from pg_stat_xact_user_tables where relname = 'feature_versions'`;
      const read = await db.transaction(async (tx) => {
        const [before] = await tx.query(rowsRead);
        await writeBatch(tx, { id: runId + 1, sourceId: id }, [{ featureId, change: "gone", endsRun: runId }], []);
        return (await tx.query(rowsRead))[0].n - before.n;
      });
      expect(read).toBeLessThan(10);
      const ended =
        "select change, until_run from feature_versions where source_id = $1 and feature_id = $2 order by 1";
      expect(await db.query(ended, [id, featureId])).toEqual([
        { change: "added", until_run: runId + 1 },
        { change: "gone", until_run: null },
      ]);
    });

    test("a database from a newer release is refused", async () => {
      await migrate(db);
      await db.query("insert into schema_version (version) values (9999)");
      await expect(migrate(db)).rejects.toThrow("newer geoglean");
    });

    if (kind === "embedded") {
      test("a folder has one owner", async () => {
        await expect(openDatabase(env.GEOGLEAN_DATA)).rejects.toThrow("in use by another geoglean process");
      });
    }
  });
});
