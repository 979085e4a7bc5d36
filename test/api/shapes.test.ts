import { VectorTile } from "@mapbox/vector-tile";
import { PbfReader } from "pbf";
import { beforeAll, describe, expect, test } from "vitest";
import { worldX, worldY } from "../../server/formats/tiles/vector-tile.ts";
import { DATABASES } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { serviceOn } from "../support/service.ts";
import { at, collectionOf, line, polygon, ring, WORKS } from "../support/shapes.ts";
import { addAreas } from "../support/wards.ts";

const NO_CHANGES = { added: 0, changed: 0, moved: 0, gone: 0 };

describe.each(DATABASES.filter(({ skip }) => !skip))("on the $kind database", ({ kind }) => {
  const service = serviceOn(kind);
  const load = (layer, geometries) => importInto(service, layer, collectionOf(geometries), { file: "works.geojson" });
  const features = async (layer, query = "") => (await service.api.get(`/layers/${layer}.geojson?${query}`)).features;
  const geometries = async (...args) =>
    Object.fromEntries((await features(...args)).map(({ properties, geometry }) => [properties.name, geometry]));
  beforeAll(async () => {
    await addAreas(service);
    await load("works", WORKS);
  });

  test("a feature gives the geometry that it came with, or its pin when asked", async () => {
    expect(await geometries("works")).toEqual(WORKS);
    const pins = Object.values(await geometries("works", "geometry=pin"));
    expect(pins.map((pin) => pin?.type)).toEqual([...Array(5).fill("Point"), undefined]);
    const { features: items } = await service.api.get("/ogc/collections/works/items?geometry=pin&name=Lane");
    expect(items.map(({ geometry }) => geometry.type)).toEqual(["Point"]);
  });

  test.each([
    ["a box that a line crosses, far from its pin", `bbox=${[at(9, 5), at(10, 7)]}`, ["Lane"]],
    ["the same box, for pins", `bbox=${[at(9, 5), at(10, 7)]}&geometry=pin`, []],
    ["a box in a polygon's hole", `bbox=${[at(2.2, 2.2), at(2.4, 2.4)]}`, []],
    ["a drawn area that crosses itself", `polygon=${[at(11.5, 0), at(14.2, 3), at(11.5, 3), at(14.2, 0)]}`, ["Yards"]],
    ["a district that two reach into", "district=East End", ["Kiosk", "Lane", "Paths", "Yards"]],
    ["a district whose border a polygon only shares", "district=Mill Ward", ["Kiosk", "Lane", "Paths", "Yards"]],
  ])("%s", async (_, query, names) => {
    expect(Object.keys(await geometries("works", query)).sort()).toEqual(names);
    expect((await service.api.get(`/api/layers/works/count?${query}`)).features).toBe(names.length);
  });

  test.each([
    ["", { Park: 3, Yards: 3, Lane: 2, Paths: 2, Kiosk: 1 }],
    ["geometry=pin", { Park: 1, Yards: 1, Lane: 1, Paths: 1, Kiosk: 1 }],
    ["q=lane", { Lane: 2 }],
  ])("a tile with ?%s has each feature once", async (query, types) => {
    const [x, y] = [worldX(-71.09), worldY(42.303)].map((place) => Math.floor(place * 2 ** 12));
    const bytes = await (await service.api.open(`/tiles/works/12/${x}/${y}.pbf?${query}`)).arrayBuffer();
    const layer = new VectorTile(new PbfReader(bytes)).layers.works;
    const drawn = Array.from({ length: layer.length }, (_, n) => [
      layer.feature(n).properties.name,
      layer.feature(n).type,
    ]);
    expect(drawn.sort()).toEqual(Object.entries(types).sort());
  });

  test("a shape has a history, and one that is only saved another way is no change", async () => {
    const first = { Park: polygon(ring(1, 1, 4)), Lane: WORKS.Lane, Pond: polygon(ring(8, 1, 2)) };
    const { finishedAt } = await load("history", first);
    const resaved = await load("history", {
      ...first,
      Park: { type: "MultiPolygon", coordinates: [[ring(1, 1, 4).reverse()]] },
    });
    expect(resaved.report.changes).toEqual(NO_CHANGES);
    expect(await service.api.get(`/api/runs/${resaved.id}/changes`)).toEqual([]);

    const notched = polygon(ring(8, 1, 2).toSpliced(1, 0, at(9, 1.2)));
    expect((await load("history", { ...first, Pond: notched })).report.changes).toEqual({ ...NO_CHANGES, moved: 1 });
    expect((await geometries("history")).Pond).toEqual(notched);
    expect(await geometries("history", `asOf=${finishedAt}`)).toEqual(first);
  });

  test("features stored before shapes were kept gain theirs, with the same ids and no change", async () => {
    await load("old", WORKS);
    const ids = async () => (await features("old")).map(({ id }) => id);
    const before = await ids();
    await service.context.db.query(
      `update feature_versions set shape = null, shape_kind = null, shape_facts = null
       where source_id = (select id from sources where name = 'old')`,
    );
    expect((await load("old", WORKS)).report.changes).toEqual(NO_CHANGES);
    expect(await ids()).toEqual(before);
    expect(await geometries("old")).toEqual(WORKS);
  });

  test("rows that differ only in their shapes are all kept", async () => {
    const rings = [1, 2, 3].map((size) => ({
      type: "Feature",
      properties: { name: "Zone" },
      geometry: polygon(ring(5 - size, 5 - size, 2 * size)),
    }));
    const file = JSON.stringify({ type: "FeatureCollection", features: rings });
    await importInto(service, "zones", file, { file: "zones.geojson" });
    expect(await features("zones")).toHaveLength(3);
    expect((await importInto(service, "zones", file, { file: "zones.geojson" })).report.changes).toEqual(NO_CHANGES);
  });

  test("broken rings are mended, and the run says so", async () => {
    const run = await load("broken", {
      Bow: polygon([at(0, 0), at(2, 2), at(2, 0), at(0, 2), at(0, 0)]),
      Open: polygon(ring(3, 0).slice(0, -1)),
      Flat: polygon([at(5, 0), at(6, 0), at(7, 0), at(5, 0)]),
      Mixed: { type: "GeometryCollection", geometries: [WORKS.Kiosk, line(at(0, 4), at(2, 4))] },
    });
    const { Bow, ...others } = await geometries("broken");
    expect(Bow.coordinates.map(([corners]) => corners.length)).toEqual([4, 4]);
    expect(others).toMatchObject({
      Open: polygon(ring(3, 0)),
      Flat: { type: "Point" },
      Mixed: line(at(0, 4), at(2, 4)),
    });
    expect(run.report.warnings.join("\n")).toMatch(
      /left open.*1\..*largest kind.*1\..*were mended: 1, such as "Bow".*no area.*"Flat"/s,
    );
  });

  test("a table's column of shapes is kept, whether or not its addresses are found", async () => {
    const wkt = "POLYGON ((-71.099 42.3, -71.098 42.3, -71.098 42.301, -71.099 42.3))";
    const rows = ["12 Mill Rd", "14 Mill Rd", "9 Unknown Way"].map((address, n) => ({
      name: `Site ${n}`,
      address,
      the_geom: wkt,
    }));
    await importInto(service, "sites", rows);
    expect(
      (await features("sites"))
        .map(({ geometry, properties }) => `${geometry.type} ${properties.geo_precision}`)
        .sort(),
    ).toEqual(["Polygon door", "Polygon door", "Polygon file"]);
  });
});
