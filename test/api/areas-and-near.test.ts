import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { addEveryRole, bearer } from "../support/accounts.ts";
import { DATABASES } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { importInto } from "../support/imports.ts";
import { shops } from "../support/northby.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { addLots, at, collectionOf, line, polygon, ring } from "../support/shapes.ts";

// C-1 has two parts and a hole, OS overlaps it, and the east end of the town is in none.
const ZONES = [
  ["C-1", 100, polygon(ring(-0.55, -1.05, 8, 11), ring(2.05, 1.05, 3).toReversed())],
  ["B", 50, polygon([at(7.45, -1.05), at(15.05, -1.05), at(7.45, 9.95), at(7.45, -1.05)])],
  ["C-1", 25, polygon(ring(15.05, 3.05, 2))],
  ["OS", 0, polygon(ring(5.55, 5.05, 4))],
  ["Empty", 10, polygon(ring(0, 30))],
];
const ZONING = {
  type: "FeatureCollection",
  features: ZONES.map(([ZONE_TYPE, Homes, geometry], OBJECTID) => ({
    type: "Feature",
    geometry,
    properties: { OBJECTID, Homes, ZONE_TYPE },
  })),
};
const LICENCES = [
  ...shops(150).map(({ name }, n) => ({ name, address: shops(1, n * 7)[0].address })),
  { name: "Lost", address: "1 Nowhere Rd" },
].map((row, n) => ({
  ...row,
  kind: ["Bar", "Cafe", ""][n % 3],
  fee: n % 10 ? `$${n}.50` : "",
  issued: `${[1, 2, 5][n % 4] ?? 12}/15/2026`,
}));
const SCHOOLS = {
  Yard: polygon(ring(3, 3.5, 2.5, 1.2)),
  Walk: line(at(12, 1), at(14, 7)),
  Kiosk: { type: "Point", coordinates: at(18, 0.9) },
};

for (const { kind, skip } of DATABASES) {
  describe.skipIf(skip)(`areas, counts and nearness, on ${kind}`, () => {
    const service = serviceOn(kind);
    const sql = (text, params = []) => service.context.db.query(text, params);
    const licences = async (query = "") => (await service.api.get(`/layers/licences.geojson?${query}`)).features;
    const addZoning = (content, fields = {}) =>
      service.api.upload("/api/reference", [join(folderWith({ "zoning.geojson": content }), "zoning.geojson")], fields);
    /** Each licence with each zone that holds its pin, straight from the file. */
    const IN_ZONES = `select id, record, z.name from features f left join lateral (
        select zone #>> '{properties,ZONE_TYPE}' as name from json_array_elements($1::json -> 'features') zone
        where ST_Intersects(ST_GeomFromGeoJSON(zone ->> 'geometry'), f.geom)) z on true where layer = 'licences'`;

    beforeAll(async () => {
      await addLots(service);
      await importInto(service, "licences", LICENCES, { key: "name" });
      await importInto(service, "schools", collectionOf(SCHOOLS), { file: "schools.geojson" });
      expect((await addZoning(ZONING)).layers).toMatchObject([
        { role: "areas", columns: { name: "ZONE_TYPE" }, figures: ["Homes"] },
      ]);
    });

    test("a set of areas is a column that agrees with PostGIS, in exports, filters and the view", async () => {
      const truth = await sql(
        `select id, string_agg(name, '; ' order by name) as zone from (${IN_ZONES}) t group by id`,
        [JSON.stringify(ZONING)],
      );
      const wanted = Object.fromEntries(truth.map(({ id, zone }) => [id, zone]));
      const sorted = (zone) => zone?.split("; ").sort().join("; ") ?? null;
      expect(new Set(Object.values(wanted))).toEqual(new Set(["C-1", "B", "OS", "C-1; OS", "B; OS", null]));
      expect(
        Object.fromEntries((await licences()).map(({ id, properties }) => [id, sorted(properties.area_zoning)])),
      ).toEqual(wanted);
      const viewed = kind === "postgres" ? await sql("select id, area_zoning as zone from layers.licences") : truth;
      expect(Object.fromEntries(viewed.map(({ id, zone }) => [id, sorted(zone)]))).toEqual(wanted);

      for (const [query, test] of [
        ["where=area_zoning=OS", (zone) => zone?.includes("OS")],
        ["district=zoning/OS", (zone) => zone?.includes("OS")],
        ["where=area_zoning!=C-1&where=area_zoning!=", (zone) => zone && !zone.includes("C-1")],
        ["where=area_zoning=", (zone) => !zone],
      ]) {
        const ids = truth
          .filter(({ zone }) => test(zone))
          .map(({ id }) => id)
          .sort();
        expect((await licences(query)).map(({ id }) => id).sort()).toEqual(ids);
        expect((await service.api.get(`/api/layers/licences/count?${query}`)).features).toBe(ids.length);
      }
    });

    test("counts, sums and averages agree with PostGIS, and the records are those counted", async () => {
      const truth = await sql(
        `select name as area, coalesce(record ->> 'kind', 'No value') as category, to_char(to_date(record ->> 'issued', 'MM/DD/YYYY'), 'YYYY-MM') as month,
           count(*)::int as records, avg(substr(record ->> 'fee', 2)::float8) as value
         from (${IN_ZONES}) t where name is not null group by 1, 2, 3`,
        [JSON.stringify(ZONING)],
      );
      const query = "areas=zoning&by=kind&date=issued&measure=average&field=fee";
      const { figures, areas, months, asOf } = await service.api.get(`/api/counts/licences.json?${query}`);
      expect(areas).toEqual(["B", "C-1", "Empty", "OS", "In no area", "Not located"]);
      expect(months).toHaveLength(12);
      const cells = figures.filter(
        ({ area, category, month }) => areas.slice(0, 4).includes(area) && category && month,
      );
      expect(cells).toHaveLength(truth.length);
      for (const { value, ...row } of truth)
        expect(cells).toContainEqual(expect.objectContaining({ ...row, value: value && expect.closeTo(value) }));

      const [{ area, category, month, records }] = truth.toSorted((a, b) => b.records - a.records);
      const one = new URLSearchParams({ table: "records", asOf, area, category, month });
      const rows = parse(await (await service.api.open(`/api/counts/licences.csv?${query}&${one}`)).text(), {
        columns: true,
        bom: true,
      });
      expect(rows).toMatchObject(
        Array(records).fill({ counted_area: expect.stringContaining(area), counted_month: month }),
      );
    });

    test("a rate is by a column of the areas, or by another layer, and an area with no base has none", async () => {
      const byArea = async (query) => {
        const { figures } = await service.api.get(`/api/counts/licences.json?areas=zoning&${query}`);
        return Object.fromEntries(figures.map((figure) => [figure.area, figure]));
      };
      const [homes, bars] = [await byArea("perColumn=homes"), await byArea("perLayer=licences&where=kind=Bar")];
      expect(homes["C-1"]).toMatchObject({ base: 125, rate: homes["C-1"].records * 8 });
      expect([homes.OS.rate, homes.Empty.rate, homes["In no area"].rate]).toEqual([null, 0, null]);
      expect(bars.B).toMatchObject({
        base: homes.B.records,
        rate: expect.closeTo((100 * bars.B.records) / homes.B.records),
      });
    });

    test.each([
      ["licences", "schools", 152.4],
      ["schools", "licences", 60],
      ["licences", "licences", 40],
    ])("%s near %s agree with PostGIS, from shape to shape", async (layer, near, metres) => {
      const truth = await sql(
        `select a.id, min(ST_Distance(coalesce(a.shape, a.geom)::geography, coalesce(b.shape, b.geom)::geography)) / 0.3048 as feet
         from features a, features b where a.layer = $1 and b.layer = $2 and a.id <> b.id group by a.id`,
        [layer, near],
      );
      const wanted = truth.filter(({ feet }) => feet !== null && feet * 0.3048 <= metres);
      const { features } = await service.api.get(`/layers/${layer}.geojson?near=${near}&within=${metres}m`);
      expect(wanted.length).toBeGreaterThan(1);
      expect(Object.fromEntries(features.map(({ id, properties }) => [id, properties.near_ft]))).toEqual(
        Object.fromEntries(wanted.map(({ id, feet }) => [id, expect.closeTo(feet, 0.5)])),
      );
    });

    test("the nearest is named, may be one of some, and is a column like any other", async () => {
      const query = "near=schools&within=0.25mi&nearWhere=name=Kiosk&where=near_ft>100&sort=near_ft";
      const { features } = await service.api.get(`/api/layers/licences/features?${query}`);
      const feet = features.map(({ added }) => added.near_ft);
      expect(new Set(features.map(({ added }) => added.near_name))).toEqual(new Set(["Kiosk"]));
      expect([feet, feet[0] > 100]).toEqual([feet.toSorted((a, b) => a - b), true]);
    });

    test("a set that is renamed and redrawn changes the column, and not an earlier count", async () => {
      const before = await service.api.get("/api/counts/licences.json?areas=zoning");
      await addZoning(
        { ...ZONING, features: ZONING.features.slice(0, 4).toReversed() },
        { mapping: '{"name": "Land use"}' },
      );
      await vi.waitUntil(async () => "area_land_use" in (await licences())[0].properties, PATIENTLY);
      expect(await service.api.get(`/api/counts/licences.json?areas=zoning&asOf=${before.asOf}`)).toEqual(before);
    });

    test("nearness and rates tell an outsider nothing of a layer that they cannot read", async () => {
      await service.api.post("/api/layers/licences/public");
      await addEveryRole(service);
      const token = bearer((await service.api.post("/api/tokens", { name: "GIS", layers: ["licences"] })).token);
      for (const headers of [{}, token]) {
        const answerTo = async (path) => {
          const reply = await fetch(service.url + path, { headers });
          return `${reply.status} ${await reply.text()}`;
        };
        const [hidden, unknown] = [
          await answerTo("/layers/licences.csv?near=schools"),
          await answerTo("/layers/licences.csv?near=nothing"),
        ];
        expect([hidden.slice(0, 3), hidden.replace("schools", "nothing")]).toEqual(["404", unknown]);
        expect(await answerTo("/api/counts/licences.json?areas=zoning&perLayer=schools")).toMatch(/^40[13]/);
        expect(await answerTo("/api/districts")).toBe("200 []");
      }
    });
  });
}
