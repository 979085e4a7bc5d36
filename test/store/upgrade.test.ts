import { describe, expect, test } from "vitest";
import { sourceSettings } from "../../server/model/source/source.ts";
import { listTokens } from "../../server/store/access/read-tokens.ts";
import { migrate } from "../../server/store/db/migrate.ts";
import { withDatabase } from "../../server/store/db/open.ts";
import { listSources } from "../../server/store/sources/sources.ts";
import { DATABASES, emptyDatabase } from "../support/databases.ts";

const LAST_MIGRATION_OF_0_1_0 = 12;

describe.each(DATABASES)("on $kind", ({ kind, skip }) => {
  test.skipIf(skip)("schedules, request bodies and tokens of release 0.1.0 mean what they did", async () => {
    const env = await emptyDatabase(kind);
    await withDatabase(env.GEOGLEAN_DATA, env.DATABASE_URL, async (db) => {
      await db.transaction((tx) => migrate(tx, LAST_MIGRATION_OF_0_1_0));
      const body = { zebra: 1, a: 2 };
      const stored = { by_hand: {}, nightly: { schedule: "0 3 * * *" }, zoned: { timezone: "Europe/Paris" } };
      for (const [name, own] of Object.entries(stored)) {
        const gate = { records: 0.1, fill: 0.3, matchRate: 0.3, slack: 2 };
        const settings = {
          ...sourceSettings.parse({ name, start: "https://example.org", body }),
          gate,
          timezone: "UTC",
          ...own,
        };
        await db.query("insert into sources (name, layer, settings) values ($1, $1, $2)", [
          name,
          JSON.stringify(settings),
        ]);
      }
      await db.script(`insert into read_tokens (name, token_hash, layers, created_by)
        values ('all', 'a', null, ''), ('some', 'b', '["nightly", "removed"]', '')`);
      await db.transaction(migrate);

      const settings = (await listSources(db)).map((source) => source.settings);
      expect(settings.map(({ timezone }) => timezone)).toEqual([undefined, "UTC", "Europe/Paris"]);
      expect(settings[0].gate).toMatchObject({ records: 0.1, ids: 0.5 });
      expect(JSON.stringify(settings[0].body)).toBe(JSON.stringify(body));
      expect((await listTokens(db)).map(({ layers }) => layers)).toEqual([null, ["nightly"]]);
    });
  });
});
