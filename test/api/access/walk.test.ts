import { beforeAll, expect, test } from "vitest";
import { ROUTES } from "../../../server/api/app.ts";
import { addEveryRole, bearer } from "../../support/accounts.ts";
import { ANY_DATABASE } from "../../support/databases.ts";
import { listPage, shops } from "../../support/northby.ts";
import { serviceOn } from "../../support/service.ts";
import { EXPECTED_ACCESS } from "./expected.ts";

const service = serviceOn(ANY_DATABASE);
const [OPEN, CLOSED, LENT] = ["open-layer", "confidential", "lent-layer"];
const featureOf = {};
let callers;

const ALLOWED = {
  anyone: ["visitor", "lent", "token", "viewer", "editor", "admin"],
  viewer: ["token", "viewer", "editor", "admin"],
  editor: ["editor", "admin"],
  admin: ["admin"],
};

beforeAll(async () => {
  for (const name of [OPEN, CLOSED, LENT]) {
    const records = shops(3).map((shop) => ({ ...shop, name: `${name} ${shop.name}` }));
    const source = await service.source(await service.site(() => listPage(records)), { name });
    await source.crawl();
    featureOf[name] = (await source.features())[0].id;
  }
  await service.api.post(`/api/layers/${OPEN}/public`);
  const tokenFor = async (request) => bearer((await service.api.post("/api/tokens", request)).token);
  callers = {
    ...(await addEveryRole(service)),
    visitor: {},
    token: await tokenFor({ name: "everything" }),
    lent: await tokenFor({ name: "one layer", layers: [LENT] }),
    stranger: bearer("not-a-token"),
  };
});

function urlOf(path, layer) {
  const values = { layer, source: layer, id: featureOf[layer], z: 0, x: 0, y: 0 };
  return service.url + path.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? 1);
}

/** Whoever is let in is then refused for a faulty body or filter, so the walk changes nothing and converts no file. */
async function knock(method, url, headers) {
  const post = { method, headers: { ...headers, "content-type": "application/json" }, body: "{" };
  const reply = await fetch(`${url}?bbox=never`, method === "POST" ? post : { headers });
  await reply.arrayBuffer();
  return [401, 403].includes(reply.status) || reply.status >= 500 ? reply.status : "let in";
}

test("the walk knows every route, and no other", () => {
  expect(ROUTES.map(({ method, path }) => `${method.toUpperCase()} ${path}`).sort()).toEqual(
    Object.keys(EXPECTED_ACCESS).sort(),
  );
});

test.each(Object.entries(EXPECTED_ACCESS))("%s is for %s", async (route, access) => {
  const [method, path] = route.split(" ");
  for (const layer of path.includes("{layer}") ? [OPEN, CLOSED, LENT] : [OPEN]) {
    const outsiders = { [OPEN]: ["visitor", "lent"], [CLOSED]: [], [LENT]: ["lent"] }[layer];
    const allowed = access === "public" ? [...outsiders, ...ALLOWED.viewer] : ALLOWED[access];
    const names = Object.keys(callers);
    const answers = await Promise.all(names.map((name) => knock(method, urlOf(path, layer), callers[name])));
    const refusal = (name) => (["visitor", "stranger"].includes(name) ? 401 : 403);
    expect(names.map((name, n) => [layer, name, answers[n]])).toEqual(
      names.map((name) => [layer, name, allowed.includes(name) ? "let in" : refusal(name)]),
    );
  }
});

test("nothing that a visitor can get names a private layer, and a private layer looks like none", async () => {
  const paths = Object.entries(EXPECTED_ACCESS)
    .filter(([route, access]) => /^GET/.test(route) && ["public", "anyone"].includes(access))
    .map(([route]) => route.slice(4))
    .filter((path) => !/\.(gpkg|shp|fgb|xlsx)$/.test(path));
  const read = async (path, layer) => (await fetch(urlOf(path, layer))).text();
  for (const path of paths) {
    expect([path, await read(path, OPEN)]).not.toEqual([path, expect.stringMatching(`${CLOSED}|${LENT}`)]);
    if (path.includes("{layer}")) expect(await read(path, CLOSED)).toBe(await read(path, "nonesuch"));
  }
  expect(await read("/layers/{layer}.geojson", OPEN)).toContain(`${OPEN} Shop 1`);
  expect(JSON.parse(await read("/ogc/collections")).collections.map(({ id }) => id)).toEqual([OPEN]);
});

test("with no public layer, a visitor gets not even the town's map", async () => {
  await service.api.post(`/api/layers/${OPEN}/private`);
  for (const [route] of Object.entries(EXPECTED_ACCESS).filter(([, access]) => access === "public")) {
    expect([route, await knock("GET", urlOf(route.slice(4), OPEN), {})]).toEqual([route, 401]);
  }
});

test("a layer that takes a removed public layer's name is private", async () => {
  await service.api.post(`/api/layers/${OPEN}/public`);
  await service.api.post(`/api/sources/${OPEN}/remove`);
  await service.source(await service.site(() => listPage(shops(3))), { name: OPEN });
  expect((await fetch(`${service.url}/layers/${OPEN}.geojson`)).status).toBe(401);
});
