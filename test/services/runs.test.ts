import { describe, expect, test } from "vitest";
import { arcgis, permits, SERVICES, wfs } from "../support/data-services.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { doorAt } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE, { GEOGLEAN_SECRET_GIS: "t0ken-of-the-county" });
const LAYER = "/arcgis/rest/services/Permits/FeatureServer/0";
const UNTAUGHT = { start: undefined, wrapper: undefined, address: undefined, key: undefined };

async function linkTo(answer, path, keys = {}) {
  const site = await service.site(answer);
  return { site, source: await service.source(site, { ...UNTAUGHT, data: site.url + path, ...keys }) };
}

const namesIn = async (source) => (await source.features()).map(({ properties }) => properties.name).sort();
const namesOf = (rows) => rows.map(({ name }) => name).sort();
const csv = (rows) => `Name,Address\n${rows.map(({ name, address }) => `${name},${address}`).join("\n")}`;

describe.each(SERVICES)("$name", ({ serve, link, later, hasNoCount }) => {
  test("gives every row through a rate limit, and loses none when it fails or changes midway", async () => {
    const table = { rows: permits(23) };
    let trouble = () => ({ status: 429, headers: { "retry-after": "0" } });
    const once = (request) => {
      const met = later.test(request.path) && trouble;
      if (met) trouble = undefined;
      return (met ? met() : undefined) ?? serve(table)(request);
    };
    const { source } = await linkTo(once, link, { gate: { records: 1 } });
    expect((await source.crawl()).report).toMatchObject({ complete: true, changes: { added: 23 } });
    const features = await source.features();
    expect(features.map(({ properties }) => properties.name).sort()).toEqual(namesOf(table.rows));
    const third = features.find(({ properties }) => properties.name === "Permit 3");
    expect(third.geometry.coordinates).toEqual(doorAt(3, 0));

    trouble = () => ({ status: 404 });
    expect((await source.crawl()).report).toMatchObject({ complete: false, changes: { gone: 0, changed: 0 } });

    // The first row goes once it has been read, so the rows after it move up past the next page's start.
    trouble = () => void table.rows.shift();
    const { report } = await source.crawl();
    if (!hasNoCount) expect(!report.complete || report.figures.records === 23).toBe(true);
    expect(await namesIn(source)).toEqual(namesOf(permits(23)));

    const ids = await source.ids();
    await source.crawl();
    expect((await source.crawl()).report.complete).toBe(true);
    const { "Permit 1": _, ...kept } = ids;
    expect(await source.ids()).toEqual(kept);
  });
});

test("an ArcGIS layer's coded values, dates and projected points are read, and a replay fetches nothing", async () => {
  const { site, source } = await linkTo(arcgis({ rows: permits(9) }, { isMercator: true }), LAYER);
  await source.crawl();
  const first = (await source.features()).find(({ properties }) => properties.name === "Permit 1");
  expect(first.properties).toMatchObject({ kind: "Roof", issued: "2026-01-01", geo_address: "1 Mill Rd" });
  expect(first.geometry.coordinates).toEqual(doorAt(1, 0));
  const asked = site.log.length;
  expect((await source.crawl("replay")).report).toMatchObject({ complete: true, changes: { added: 0, changed: 0 } });
  expect(site.log).toHaveLength(asked);
});

test("of a state's layer only the town's rows are fetched, but a town's own rows with no position are kept", async () => {
  const elsewhere = permits(90, 100).map((row) => ({ ...row, point: [-72.5, 42.1] }));
  const state = await linkTo(arcgis({ rows: [...elsewhere, ...permits(5)] }), LAYER);
  const { report } = await state.source.crawl();
  expect(report).toMatchObject({ complete: true, figures: { records: 5 } });
  expect(report.warnings.join()).toContain("Of the service's 95 rows, only the 5");

  const unplaced = permits(2, 6).map((row) => ({ ...row, point: undefined }));
  const town = await linkTo(arcgis({ rows: [...permits(5), ...unplaced] }), LAYER);
  expect((await town.source.crawl()).report.figures).toMatchObject({ records: 7, matched: 7 });
});

test.each([
  ["by the service", (rows) => arcgis({ rows }), LAYER],
  ["here", (rows) => wfs({ rows }), "/wfs?typeNames=t:permits"],
])("a condition is applied %s", async (_, serve, path) => {
  const { source } = await linkTo(serve(permits(20)), path, { where: "KIND = deck" });
  expect((await source.crawl()).report.complete).toBe(true);
  expect(await namesIn(source)).toEqual(namesOf(permits(20).filter(({ kind }) => kind === "Deck")));
  await source.change({ where: "sort = deck" });
  expect((await source.crawl()).report.reasons.join()).toContain('There is no column "sort"');
});

test("a WFS whose count stops at its page size is read to the end", async () => {
  const { source } = await linkTo(wfs({ rows: permits(20) }, { most: 7 }), "/wfs?typeNames=t:permits");
  expect((await source.crawl()).report.complete).toBe(true);
  expect(await namesIn(source)).toEqual(namesOf(permits(20)));
});

test("an error sent with status 200 fails the run, and a token is a secret", async () => {
  const { source } = await linkTo(arcgis({ rows: permits(3) }, { token: "t0ken-of-the-county" }), LAYER);
  expect(await source.crawl()).toMatchObject({
    status: "failed",
    report: { reasons: [expect.stringMatching(/499.*needs a token/)] },
  });
  await source.change({ query: { token: ["$", "{GEOGLEAN_SECRET_GIS}"].join("") } });
  const run = await source.crawl();
  expect(run.status).toBe("published");
  expect(JSON.stringify([run, await source.features()])).not.toContain("t0ken");
});

test("a service of several layers names them", async () => {
  const layers = [
    { id: 0, name: "Permits" },
    { id: 1, name: "All", subLayerIds: [0] },
    { id: 2, name: "Signs" },
  ];
  const { site, source } = await linkTo(arcgis({ rows: [], layers }), LAYER.slice(0, -2));
  const choices = [0, 2].map((id) => ({ title: layers[id].name, data: site.url + LAYER.replace(/0$/, id) }));
  expect(await service.api.post("/api/links/preview", { data: site.url + LAYER.slice(0, -2) })).toMatchObject({
    choices,
  });
  expect((await source.crawl()).report.reasons.join()).toContain(`Signs (data: ${choices[1].data})`);
});

test.each([
  ["EPSG:4326", false],
  ["EPSG:4326", true],
  ["urn:ogc:def:crs:EPSG::4326", false],
])("WFS in %s, latitude first: %s", async (srsName, isLatitudeFirst) => {
  const rows = permits(1).map(({ address: _, ...row }) => row);
  const { site, source } = await linkTo(wfs({ rows }, { srsName, isLatitudeFirst }), "/wfs?typeNames=t:permits");
  await source.crawl();
  expect((await source.features())[0].geometry.coordinates).toEqual(doorAt(1, 0));
  expect(site.paths()).not.toContain("/schema.xsd");
});

test("a file whose name changes each month is found on its page, and is not sent again while it is the same", async () => {
  const files = {
    "/files/Permits_November_2026.csv": csv(permits(4)),
    "/files/Permits_March_2026.csv": csv(permits(1)),
  };
  const { site, source } = await linkTo(({ path, headers }) => {
    if (path === "/permits")
      return `<ul>${Object.keys(files)
        .map((file) => `<li><a href="${file}">Download</a>`)
        .join("")}</ul>`;
    if (headers["if-none-match"] === path) return { status: 304 };
    return files[path] && { headers: { "content-type": "application/octet-stream", etag: path }, body: files[path] };
  }, "/permits");
  expect((await source.crawl()).report.figures).toMatchObject({ records: 4, matched: 4 });
  expect((await source.crawl()).report.changes).toMatchObject({ added: 0, gone: 0 });
  expect(site.log.at(-1).headers["if-none-match"]).toBeDefined();
  files["/files/Permits_January_2027.csv"] = csv(permits(5));
  expect((await source.crawl()).report.changes).toMatchObject({ added: 1, changed: 0 });
});

test("a Google Sheet is read from its export, and one that is not shared says so", async () => {
  let body = csv(permits(3));
  const answer = ({ path }) =>
    path === "/spreadsheets/d/1aB-c/export?format=csv&gid=7" ? { body } : "<html>Sign in</html>";
  const { source } = await linkTo(answer, "/spreadsheets/d/1aB-c/edit?usp=sharing#gid=7");
  expect((await source.crawl()).report.figures.matched).toBe(3);
  body = "<!doctype html><title>Sign in</title>";
  expect((await source.crawl()).status).toBe("failed");
  expect(await source.features()).toHaveLength(3);
});

test("a portal whose robots.txt forbids its API is read from the file that its page links to", async () => {
  const pages = {
    "/robots.txt": "User-agent: *\nDisallow: /api/",
    "/dataset/permits": '<a href="/p.csv">CSV</a>',
    "/p.csv": csv(permits(2)),
  };
  const { site, source } = await linkTo(({ path }) => pages[path], "/dataset/permits");
  expect((await source.crawl()).report).toMatchObject({ complete: true, figures: { records: 2 } });
  expect(site.paths()).toEqual(["/dataset/permits", "/p.csv"]);
});

test("a column that a publisher adds does not reach visitors until it is approved", async () => {
  let body = csv(permits(3));
  const { source } = await linkTo(() => ({ body }), "/permits.csv");
  await source.crawl();
  await service.api.post(`/api/layers/${source.name}/public`);
  body = body.replace("Address", "Address,Owner").replaceAll("Mill Rd", "Mill Rd,Ann");
  expect(await source.crawl()).toMatchObject({
    status: "held",
    report: { reasons: [expect.stringContaining("Owner")] },
  });
});
