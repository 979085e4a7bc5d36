import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { NOTE_HEADER } from "../../server/model/layer/export-formats.ts";
import { formOf, pathsOf } from "../../server/model/layer/shape.ts";
import { ANY_DATABASE, hasPostgres } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { importInto } from "../support/imports.ts";
import { has } from "../support/needs.ts";
import { serviceOn } from "../support/service.ts";
import { at, collectionOf, line, WORKS } from "../support/shapes.ts";

const folder = folderWith();
const run = async (program, ...args) => (await promisify(execFile)(program, args)).stdout;
const hasGdal = has("GDAL", await run("ogrinfo", "--version").catch(() => false), "Install gdal-bin.");
const service = serviceOn(ANY_DATABASE);
const load = (layer, geometries) => importInto(service, layer, collectionOf(geometries), { file: "works.geojson" });
beforeAll(() => load("works", WORKS));

let downloads = 0;
async function download(format, query = "", layer = "works") {
  const path = join(folder, `${++downloads}.${format === "shp" ? "shp.zip" : format}`);
  const response = await service.api.open(`/layers/${layer}.${format}?${query}`);
  writeFileSync(path, Buffer.from(await response.arrayBuffer()));
  return { path, note: decodeURIComponent(response.headers.get(NOTE_HEADER) ?? "") };
}

/** A geometry's paths, whichever way a format has its rings run. */
function outlineOf(geometry) {
  const text = (path) => path.map((corner) => corner.slice(0, 2).map((degrees) => degrees.toFixed(7))).join(" ");
  const either = (path) => [text(path), text(path.toReversed())].sort()[0];
  return geometry && [formOf(geometry), ...pathsOf(geometry).map(formOf(geometry) === "polygon" ? either : text)];
}

const outlines = (features) =>
  Object.fromEntries(
    features.map(({ properties, geometry }) => [properties.name ?? properties.Name, outlineOf(geometry)]),
  );
const EXPECTED = outlines(JSON.parse(collectionOf(WORKS)).features);

async function readByGdal(source, ...options) {
  const text = await run("ogr2ogr", "-f", "GeoJSONSeq", "/vsistdout/", source, ...options);
  return outlines(
    text
      .trim()
      .split("\n")
      .map((one) => JSON.parse(one)),
  );
}

describe.skipIf(!hasGdal)("GDAL reads every shape back", () => {
  const fromCell = (sheet) => ["-dialect", "sqlite", "-sql", `select name, GeomFromText(wkt, 4326) from "${sheet}"`];
  test.each([
    ["geojson", ""],
    ["csv", ""],
    ["csv", "crs=2249", "-s_srs", "EPSG:2249", "-t_srs", "EPSG:4326"],
    ["gpkg", ""],
    ["gpkg", "crs=2249"],
    ["fgb", ""],
    ["kml", ""],
    ["xlsx", "", ...fromCell("works")],
  ])("from %s %s", async (format, query, ...options) => {
    expect(await readByGdal((await download(format, query)).path, ...options)).toEqual(EXPECTED);
  });

  test("from a Shapefile for each type, which the download tells of", async () => {
    const { path, note } = await download("shp");
    const parts = await Promise.all(["points", "lines", "polygons"].map((form) => readByGdal(path, `works_${form}`)));
    expect(parts.map((part) => Object.keys(part).length)).toEqual([2, 2, 2]);
    expect(Object.assign({}, ...parts)).toEqual(EXPECTED);
    expect(note).toContain("split: works_points.shp, works_lines.shp, works_polygons.shp");

    const lines = await download("shp", "q=lane");
    expect([lines.note, await readByGdal(lines.path, "works")]).toEqual(["", { Lane: EXPECTED.Lane }]);
  });

  test("from OGC API Features", async () => {
    expect(await readByGdal(`OAPIF:${service.url}/ogc`, "works")).toEqual(EXPECTED);
  });

  if (hasPostgres) {
    test("from the layer's view", async () => {
      const sql = ["-sql", "select name, geom from layers.works"];
      expect(
        await readByGdal(`PG:${service.context.settings.DATABASE_URL.replace(/^\w+/, "postgresql")}`, ...sql),
      ).toEqual(EXPECTED);
    });
  }
});

test.each(["csv", "xml", "kml"])("a layer's %s imports back with its shapes", async (format) => {
  const text = await (await service.api.open(`/layers/works.${format}`)).text();
  await importInto(service, `from-${format}`, text, { file: `works.${format}` });
  expect(outlines((await service.api.get(`/layers/from-${format}.geojson`)).features)).toEqual(EXPECTED);
});

test("a shape that no cell can hold is told of", async () => {
  await load("long", { Trail: line(...Array.from({ length: 3000 }, (_, n) => at(n / 300, (n % 2) / 7))) });
  expect((await download("xlsx", "", "long")).note).toContain("too long for a cell");
});
