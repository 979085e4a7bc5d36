import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { afterEach, describe, expect, test } from "vitest";
import { BLUE, CLEAR, GREEN, pixelAt, RED, seenAs, sheet, tileOf } from "../imagery/geotiffs.ts";
import { ogcService, PICTURE, wmsCapabilities, wmtsCapabilities, xml } from "../imagery/services.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const IN_TOWN = [-71.09, 42.304];

const listed = async () => (await service.api.get("/api/imagery")).imagery;
const add = (url, more = {}) => service.api.post("/api/imagery/services", { url, ...more });
const openTile = (name, { z, x, y }) => service.api.open(`/imagery/${encodeURIComponent(name)}/${z}/${x}/${y}`);

async function expectColour(name, point, z, colour) {
  const pixel = await pixelAt(point, z, async (tile) => Buffer.from(await (await openTile(name, tile)).arrayBuffer()));
  expect(seenAs(pixel, colour)).toEqual(colour);
}

afterEach(async () => {
  for (const { name, kind } of await listed())
    if (kind !== "preset") await service.api.post("/api/imagery/remove", { name });
});

describe("an orthophoto", () => {
  const filesIn = (name) => readdirSync(join(service.context.dataFolder, name));
  const start = (bytes, fields = {}) =>
    service.api.upload("/api/imagery/orthophotos", [join(folderWith({ "a.tif": bytes }), "a.tif")], fields);
  async function imported(bytes, fields) {
    const { id } = await start(bytes, fields);
    const read = () => service.api.get(`/api/imagery/imports/${id}`);
    await expect.poll(async () => (await read()).status, PATIENTLY).toMatch(/done|failed/);
    return read();
  }

  test("is served as tiles, outlives a bad import of its name, and is removed", async () => {
    const { bytes, at } = sheet((across) => (across < 48 ? RED : GREEN));
    const name = "Spring 2024/25 é";
    expect(await imported(bytes, { name, attribution: "Town of Northby" })).toMatchObject({
      status: "done",
      progress: 1,
    });
    expect((await service.api.get("/api/map")).imagery).toMatchObject({
      name,
      attribution: "Town of Northby",
      maxZoom: 15,
      missesTown: false,
    });
    await expectColour(name, at(20, 20), 15, RED);
    await expectColour(name, at(70, 20), 19, GREEN);
    await expectColour(name, [0, 0], 15, CLEAR);

    expect(await imported("no picture", { name })).toMatchObject({
      status: "failed",
      error: expect.stringContaining("a.tif is damaged"),
    });
    const [failure] = (await service.api.get("/api/imagery")).imports;
    await service.api.post(`/api/imagery/imports/${failure.id}/cancel`);
    expect((await service.api.get("/api/imagery")).imports).toEqual([]);
    await expectColour(name, at(20, 20), 15, RED);

    expect(filesIn("imagery")).toHaveLength(1);
    await service.api.post("/api/imagery/remove", { name: name.toUpperCase() });
    await expect(openTile(name, tileOf(IN_TOWN, 15))).rejects.toThrow("No orthophoto or service");
  });

  test("lets the server answer while it is cut, and leaves nothing when it is cancelled", async () => {
    const { bytes } = sheet(() => RED);
    const { id } = await start(bytes);
    expect((await service.api.get("/api/imagery")).imports).toMatchObject([{ id, status: "running" }]);
    await expect(start(bytes)).rejects.toThrow("being imported already");
    await service.api.post(`/api/imagery/imports/${id}/cancel`);
    await expect.poll(() => filesIn("imagery-uploads"), PATIENTLY).toEqual([]);
    expect(existsSync(join(service.context.dataFolder, "imagery", id))).toBe(false);
    expect(await listed()).toMatchObject([{ name: "USGS" }]);
  });

  test.each([
    [{ name: "../up" }, "must begin with a letter"],
    [{ name: "usgs" }, "built-in"],
    [{ crs: "--config" }, "a code such as EPSG:2249"],
    [{ bands: "1,2" }, "such as 1,2,3"],
  ])("with %j is refused at once", (fields, message) => expect(start("x", fields)).rejects.toThrow(message));
});

describe("an XYZ service", () => {
  const { x, y } = tileOf(IN_TOWN, 12);

  test.each([
    ["/{z}/{x}/{y}.png?key=a%2Bb", `/12/${x}/${y}.png?key=a%2Bb`],
    ["/tile/{level}/{row}/{col}", `/tile/12/${y}/${x}`],
    ["/%7BZ%7D/%7BX%7D/%7BY%7D{r}.png", `/12/${x}/${y}.png`],
    ["/{z}/{x}/{-y}", `/12/${x}/${4095 - y}`],
  ])("at %s is asked for %s, once", async (template, path) => {
    const site = await service.site(() => PICTURE);
    const { name } = await add(` ${site.url}${template} `);
    await expectColour(name, IN_TOWN, 12, BLUE);
    await expectColour(name, IN_TOWN, 12, BLUE);
    expect(site.paths().slice(1)).toEqual([path]);
    expect(JSON.stringify([await listed(), await service.api.get("/api/map")])).not.toContain("key=");
  });

  test.each([[{ maxZoom: 16 }], [{}]])(
    "whose last level is 16 is stretched at zoom 18, not blank (%j)",
    async (options) => {
      const leftHalf = { create: { width: 128, height: 256, channels: 3, background: `rgb(${RED})` } };
      const body = await sharp(PICTURE.body)
        .composite([{ input: leftHalf, left: 0, top: 0 }])
        .toBuffer();
      const site = await service.site(({ path }) => (Number(path.split("/")[1]) <= 16 ? { body } : undefined));
      const { name } = await add(`${site.url}/{z}/{x}/{y}`, options);
      const west = (tileOf(IN_TOWN, 16).x / 2 ** 16) * 360 - 180;
      await expectColour(name, [west + 0.4 * (360 / 2 ** 16), IN_TOWN[1]], 18, RED);
      await expectColour(name, [west + 0.6 * (360 / 2 ** 16), IN_TOWN[1]], 18, BLUE);
      expect(site.paths().some((path) => path.startsWith("/18/"))).toBe(!options.maxZoom);
    },
  );

  test("that is down is added with a warning, and its tiles are an outage", async () => {
    const site = await service.site(() => PICTURE);
    await site.close();
    const { name, warning } = await add(`${site.url}/{z}/{x}/{y}?key=secret`);
    expect(warning).toContain("Cannot reach");
    const error = await openTile(name, tileOf(IN_TOWN, 12)).catch((error) => error);
    expect(error.name).toBe("UnavailableError");
    expect(error.message).not.toContain("secret");
  });

  test.each([
    ["/{z}/{x}", PICTURE, "needs all of"],
    ["/{z}/{x}/{y}?key={apikey}", PICTURE, "has {apikey} in it"],
    ["/{z}/{x}/{y}", { status: 403 }, "needs a key"],
    ["/{z}/{x}/{y}", "<h1>Welcome</h1>", "other than a picture"],
    [
      "/{z}/{x}/{y}",
      { body: '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' },
      "other than a picture",
    ],
    ["/portal", "<h1>Welcome</h1>", "does not answer there as a WMS or a WMTS"],
  ])("at %s is refused (%#)", async (path, answer, message) => {
    await expect(add((await service.site(() => answer)).url + path)).rejects.toMatchObject({
      name: "UsageError",
      message: expect.stringContaining(message),
    });
    expect(await listed()).toHaveLength(1);
  });
});

describe("a WMS", () => {
  const tile = { z: 2, x: 1, y: 1 };

  test.each([
    [{}, { CRS: "EPSG:3857" }, [-10018754, 0, 0, 10018754]],
    [{ systems: ["EPSG:4326"] }, { CRS: "EPSG:4326" }, [0, -90, 67, 0]],
    [{ version: "1.1.1", systems: ["EPSG:2249 EPSG:4326"] }, { SRS: "EPSG:4326", VERSION: "1.1.1" }, [-90, 0, 0, 67]],
  ])("with %j is asked in %j", async (offer, expected, box) => {
    const site = await service.site(ogcService("WMS", wmsCapabilities(offer)));
    const { name } = await add(`${site.url}/ows?map=town&request=GetCapabilities&Service=WMS`);
    expect((await listed())[0]).toMatchObject({ name: "Flight ortho", kind: "wms", attribution: "Kent & Co" });
    await openTile(name, tile);
    const { BBOX, ...asked } = Object.fromEntries(site.log.at(-1).url.searchParams);
    expect(asked).toMatchObject({ map: "town", REQUEST: "GetMap", LAYERS: "ortho", FORMAT: "image/jpeg", ...expected });
    expect(asked).not.toHaveProperty("request");
    expect(BBOX.split(",").map((edge) => Math.round(Number(edge)) + 0)).toEqual(box);
  });

  test("with several layers needs one named, by name, by title or in the address", async () => {
    const { url } = await service.site(ogcService("WMS", wmsCapabilities({ layers: ["a", "b"] })));
    await expect(add(url)).rejects.toThrow("2 layers. Choose one of: a, b.");
    await expect(add(url, { layer: "c" })).rejects.toThrow('no layer "c"');
    expect(await add(url, { layer: "flight B" })).toEqual({ name: "Flight b" });
    expect(await add(`${url}/?layers=a`)).toEqual({ name: "Flight a" });
  });

  test("that answers with an exception is refused", async () => {
    const site = await service.site(({ path }) =>
      path.includes("GetMap") ? xml("<ServiceExceptionReport/>") : wmsCapabilities(),
    );
    await expect(add(site.url)).rejects.toThrow("other than a picture");
  });
});

describe("a WMTS", () => {
  const { x, y } = tileOf(IN_TOWN, 16);

  test("is asked by its own template, grid and names of levels", async () => {
    const template = () => `${site.url}/{Style}/{Time}/{TileMatrixSet}/{TileMatrix}/{TileRow}/{TileCol}.png`;
    const site = await service.site(({ path }) =>
      path.endsWith(".xml") ? wmtsCapabilities({ template: template() }) : PICTURE,
    );
    const { name } = await add(`${site.url}/1.0.0/WMTSCapabilities.xml`);
    expect((await listed())[0]).toMatchObject({
      name: "Spring flight",
      maxZoom: 16,
      attribution: "State GIS",
      bounds: [-72, 42, -71, 43],
    });
    await expectColour(name, IN_TOWN, 18, BLUE);
    await expectColour(name, IN_TOWN, 8, CLEAR);
    expect(site.paths().at(-1)).toBe(`/colour/2024/web/L6/${y}/${x}.png`);
  });

  test("with no template is asked by parameters", async () => {
    const site = await service.site(ogcService("WMTS", wmtsCapabilities()));
    await expectColour((await add(`${site.url}/ows`)).name, IN_TOWN, 16, BLUE);
    const asked = Object.fromEntries(site.log.at(-1).url.searchParams);
    expect(asked).toMatchObject({
      REQUEST: "GetTile",
      LAYER: "spring",
      TILEMATRIXSET: "web",
      TILEMATRIX: "L6",
      TILEROW: `${y}`,
      TILECOL: `${x}`,
    });
  });

  test.each([
    ["its path", (url) => ({ template: `${url}/{TileMatrix}/{TileRow}/{TileCol}.png` })],
    ["parameters", (url) => ({ getTile: `${url}/tiles?` })],
  ])("whose tiles are on another site, asked by %s, is sent the key only if it needs it", async (_, stated) => {
    for (const needsKey of [true, false]) {
      const tiles = await service.site(({ url }) =>
        needsKey && !url.searchParams.has("key") ? { status: 403 } : PICTURE,
      );
      const site = await service.site(() => wmtsCapabilities(stated(tiles.url)));
      const { name, warning } = await add(`${site.url}/caps.xml?key=abc`);
      expect(warning).toBeUndefined();
      await expectColour(name, IN_TOWN, 16, BLUE);
      expect(tiles.paths().some((path) => path.includes("key=abc"))).toBe(needsKey);
    }
  });

  test("that states an address where nothing answers is asked at the one that was given", async () => {
    const gone = await service.site(() => PICTURE);
    const site = await service.site(ogcService("WMTS", wmtsCapabilities({ getTile: `${gone.url}/inner?` })));
    await gone.close();
    await expectColour((await add(`${site.url}/wmts`)).name, IN_TOWN, 16, BLUE);
  });

  test("that needs its key for tiles, and begins at zoom 16, gives a picture and says where it begins", async () => {
    const template = () => `${site.url}/{TileMatrix}/{TileRow}/{TileCol}.png`;
    const site = await service.site(({ url }) => {
      if (url.searchParams.get("key") !== "abc") return { status: 403 };
      if (url.pathname.endsWith(".xml")) return wmtsCapabilities({ template: template(), only: "L6" });
      return url.pathname.startsWith("/L6/") ? PICTURE : undefined;
    });
    expect(await add(`${site.url}/caps.xml?key=abc`)).toEqual({ name: "Spring flight" });
    await expectColour("Spring flight", IN_TOWN, 17, BLUE);
    expect((await listed())[0].origin).toContain("only from zoom 16");
  });

  test("in another grid is refused", async () => {
    const site = await service.site(ogcService("WMTS", wmtsCapabilities({ grids: ["plane"] })));
    await expect(add(site.url)).rejects.toThrow("not offered in Web Mercator");
  });
});

describe("an ArcGIS service", () => {
  const { x, y } = tileOf(IN_TOWN, 16);
  // Its levels 0 to 6 are the usual grid's zooms 10 to 16.
  const cache = (wkid, format = "JPEG") => ({
    tileInfo: {
      cols: 256,
      format,
      spatialReference: { wkid },
      origin: { x: -20037508.342787, y: 20037508.342787 },
      lods: [0, 1, 2, 3, 4, 5, 6].map((level) => ({ level, resolution: 156543.033928 / 2 ** (level + 10) })),
    },
  });
  const serve = (about) =>
    service.site(({ url }) => {
      if (url.searchParams.get("token") !== "abc") return { json: { error: { code: 499 } } };
      return url.searchParams.get("f") === "json" ? { json: { copyrightText: "Kent GIS", ...about } } : PICTURE;
    });

  test.each([
    ["MapServer", cache(102100), `MapServer/tile/6/${y}/${x}`, {}],
    ["MapServer/", cache(2249), "MapServer/export", { bboxSR: "3857", imageSR: "3857", f: "image", size: "256,256" }],
    ["MapServer/3", cache(102100), "MapServer/export", { layers: "show:3" }],
    ["ImageServer", {}, "ImageServer/exportImage", { format: "jpgpng", bbox: expect.stringMatching(/^-791\d{4}\./) }],
    ["ImageServer", cache(102100, "LERC"), "ImageServer/exportImage", {}],
  ])("at %s is asked as it can answer (%#)", async (ending, about, path, asked) => {
    const site = await serve(about);
    await add(`${site.url}/rest/services/Ortho_2025/${ending}?f=pjson&token=abc`);
    expect((await listed())[0]).toMatchObject({ name: "Ortho 2025", kind: "arcgis", attribution: "Kent GIS" });
    await expectColour("Ortho 2025", IN_TOWN, 16, BLUE);
    const { url } = site.log.at(-1);
    expect(url.pathname).toBe(`/rest/services/Ortho_2025/${path}`);
    expect(Object.fromEntries(url.searchParams)).toMatchObject(asked);
    expect(JSON.stringify(await listed())).not.toContain("token");
  });

  test("is refused with no token, or with only tiles of another grid", async () => {
    const url = `${(await serve({ ...cache(2249), capabilities: "Map,TilesOnly" })).url}/Ortho/MapServer`;
    await expect(add(url)).rejects.toThrow("Add its token");
    await expect(add(`${url}?token=abc`)).rejects.toThrow("not offered in Web Mercator");
  });
});

test("a US town has the USGS preset, after its own imagery, until it is removed", async () => {
  const names = async () => (await service.api.get("/api/map")).imageryChoices.map(({ name }) => name);
  await add(`${(await service.site(() => PICTURE)).url}/{z}/{x}/{y}`, { name: "County" });
  expect(await names()).toEqual(["County", "USGS"]);
  await service.api.post("/api/imagery/change", { name: "usgs", default: true });
  await service.api.post("/api/imagery/change", { name: "County", attribution: "Kent County" });
  expect(await listed()).toMatchObject([{ name: "USGS", maxZoom: 16 }, { attribution: "Kent County" }]);
  await service.api.post("/api/imagery/remove", { name: "USGS" });
  expect(await names()).toEqual(["County"]);
  await service.api.post("/api/imagery/usgs");
  expect(await names()).toContain("USGS");
});
