import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openDatabase } from "../../server/store/db/open.ts";
import { changeTown, saveReference } from "../../server/store/town/reference.ts";
import { townZone } from "../../server/store/town/town-zone.ts";
import { DATABASES, emptyDatabase } from "../support/databases.ts";

const town = { name: "Northby", country: "US" };
const doorsAt = (coordinates) => ({
  name: "doors.csv",
  role: "doors",
  columns: {},
  entries: [{ geometry: { type: "Point", coordinates }, attributes: {} }],
  rejected: [],
});

describe.each(DATABASES)("the town's zone on $kind", ({ kind, skip }) => {
  describe.skipIf(skip)("opened", () => {
    let db;
    beforeAll(async () => {
      const env = await emptyDatabase(kind);
      db = await openDatabase(env.GEOGLEAN_DATA, env.DATABASE_URL);
    });
    afterAll(() => db.close());

    test("is UTC until there is a town", async () => expect(await townZone(db)).toBe("UTC"));

    test.each([
      ["America/New_York", [-71.1, 42.37]],
      ["America/Sao_Paulo", [-43.94, -19.92]],
      // The two banks of one river.
      ["America/Chicago", [-85.145, 31.89]],
      ["America/New_York", [-85.108, 31.885]],
    ])("is %s at %j", async (zone, position) => {
      await saveReference(db, { town, layers: [doorsAt(position)] });
      expect(await townZone(db)).toBe(zone);
    });

    test("is the user's, once one is given", async () => {
      await changeTown(db, () => ({ ...town, timezone: "America/Denver" }));
      await saveReference(db, { town, layers: [doorsAt([-71.1, 42.37])] });
      expect(await townZone(db)).toBe("America/Denver");
    });
  });
});
