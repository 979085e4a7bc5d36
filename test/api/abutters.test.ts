import { describe, expect, test } from "vitest";
import { tileOf } from "../imagery/geotiffs.ts";
import { addEveryRole, bearer } from "../support/accounts.ts";
import { DATABASES } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { doorAt } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";
import { addLots } from "../support/shapes.ts";

for (const { kind, skip } of DATABASES) {
  describe.skipIf(skip)(`abutters, on ${kind}`, () => {
    const service = serviceOn(kind);
    const PATH = "/api/abutters?q=12 Mill Rd&within=1000ft";

    test("are those that PostGIS finds, at its distances", async () => {
      await addLots(service);
      const { subject, abutters } = await service.api.get(PATH);
      const truth = await service.context.db.query(
        `select b.attributes ->> 'parcel' as parcel, ST_Distance(a.geom::geography, b.geom::geography) as metres
         from reference_entries a, reference_entries b join reference_layers l on l.id = b.layer_id and role = 'parcels'
         where a.layer_id = b.layer_id and a.attributes ->> 'parcel' = $1 and a.position <> b.position
           and ST_DWithin(a.geom::geography, b.geom::geography, 304.8) order by b.position`,
        subject.parcels,
      );
      expect(truth.length).toBeGreaterThan(3);
      expect(abutters).toMatchObject(
        truth.map(({ parcel, metres }) => ({ parcel, metres: expect.closeTo(metres, 0.8) })),
      );
    });

    test("have owners for those who are signed in, and for nobody else", async () => {
      await importInto(service, "notices", [{ name: "One", address: "12 Mill Rd" }]);
      await service.api.post("/api/layers/notices/public");
      const { viewer } = await addEveryRole(service);
      const tokenFor = async (name, layers = undefined) =>
        bearer((await service.api.post("/api/tokens", { name, layers })).token);
      const { z, x, y } = tileOf(doorAt(12, 0), 16);
      const seenBy = async (headers) => {
        const replies = await Promise.all(
          [PATH, `/api/map/plain/lots/${z}/${x}/${y}.pbf`].map((path) => fetch(service.url + path, { headers })),
        );
        const [list, tile] = await Promise.all(replies.map((reply) => reply.text()));
        return { status: replies[0].status, owners: /Owner \d|Far Rd/.test(list + tile), lots: tile.length > 50 };
      };
      expect(await seenBy(viewer)).toEqual({ status: 200, owners: true, lots: true });
      expect(await seenBy(await tokenFor("all"))).toEqual({ status: 200, owners: false, lots: true });
      expect(await seenBy(await tokenFor("one", ["notices"]))).toEqual({ status: 403, owners: false, lots: false });
      expect(await seenBy({})).toEqual({ status: 401, owners: false, lots: false });
    });
  });
}
