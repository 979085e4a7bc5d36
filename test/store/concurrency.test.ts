import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { openDatabase } from "../../server/store/db/open.ts";
import { DATABASES, emptyDatabase } from "../support/databases.ts";

const NUMBERS = Array.from({ length: 20 }, (_, n) => n);
const echo = async (sql, n) => (await sql.query("select $1::int as n", [n]))[0].n;
const echoAll = (sql, from = 0) => Promise.all(NUMBERS.map((n) => echo(sql, from + n).then((got) => got - from)));
const insert = (sql, host) => sql.query("insert into hosts values ($1)", [host]);

describe.each(DATABASES)("callers at once on $kind", ({ kind, skip }) => {
  describe.skipIf(skip)("opened", () => {
    let db;
    beforeAll(async () => {
      const env = await emptyDatabase(kind);
      db = await openDatabase(env.GEOGLEAN_DATA, env.DATABASE_URL);
    });
    beforeEach(() => db.query("delete from hosts"));
    afterAll(() => db.close());

    test("each gets its own answer, inside and outside transactions", async () => {
      const answers = await Promise.all([
        db.transaction((tx) => echoAll(tx, 100)),
        echoAll(db, 200),
        db.transaction((tx) => echoAll(tx, 300)),
      ]);
      expect([...answers, await echoAll(db)]).toEqual([NUMBERS, NUMBERS, NUMBERS, NUMBERS]);
    });

    test("an error goes to the caller that caused it", async () => {
      const outcomes = await Promise.allSettled([echo(db, 1), db.query("select 1 / 0"), echo(db, 3)]);
      expect(outcomes.map(({ value, reason }) => value ?? reason.code)).toEqual([1, "22012", 3]);
    });

    test("a branch that outlives its failed transaction writes nothing", async () => {
      let [resume, straggler] = [undefined, undefined];
      const failing = db.transaction((tx) => {
        straggler = new Promise((resolve) => {
          resume = resolve;
        }).then(() => insert(tx, "late"));
        return Promise.all([straggler, tx.query("select 1 / 0")]);
      });
      await expect(failing).rejects.toThrow("division by zero");
      resume();
      await expect(straggler).rejects.toThrow("after its transaction");
      expect(await db.query("select host from hosts")).toEqual([]);
    });

    test.each([
      ["an error", "select 1 / 0"],
      ["a fault that restarts the engine", "select ST_Transform(ST_SetSRID(ST_MakePoint(0, 900), 4326), 3857)"],
    ])("a transaction that catches %s neither reports success nor keeps a part", async (_, bad) => {
      const careless = db.transaction(async (tx) => {
        await insert(tx, "before");
        await tx.query(bad).catch(() => {});
        await insert(tx, "after").catch(() => {});
      });
      await expect(careless).rejects.toThrow();
      expect(await db.query("select host from hosts")).toEqual([]);
    });
  });
});
