import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { MASK } from "../../../server/model/source/secrets.ts";
import { addEveryRole, bearer, postJson } from "../../support/accounts.ts";
import { DATABASES } from "../../support/databases.ts";
import { csvOf, importInto } from "../../support/imports.ts";
import { learnFrom, listPage, pagedAnswer, shops, WRAPPER } from "../../support/northby.ts";
import { PATIENTLY, serviceOn } from "../../support/service.ts";

const SECRET = "s3cr3t/key+9";

describe.each(DATABASES)("on $kind", ({ kind, skip }) => {
  if (skip) return test.skip("needs PostgreSQL");
  const service = serviceOn(kind, { GEOGLEAN_SECRET_KEY: SECRET });
  let as;
  beforeAll(async () => {
    as = await addEveryRole(service);
  });
  afterEach(() => vi.useRealTimers());
  const get = (path, headers) => fetch(path.startsWith("/") ? service.url + path : path, { headers });
  const status = async (path, headers) => (await get(path, headers)).status;
  const asEditor = async (path, body) => (await postJson(service.url + path, body, as.editor)).status;

  async function crawled(name, keys) {
    const site = await service.site(pagedAnswer(shops(5)));
    const source = await service.source(site, { name, ...keys });
    await source.crawl();
    return { ...source, site, definition: (await service.api.get(`/api/sources/${name}/definition`)).definition };
  }

  async function importAsEditor(rows, fields) {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    body.set("files", new Blob([csvOf(rows)]), "rows.csv");
    const reply = await fetch(`${service.url}/api/imports`, { method: "POST", body, headers: as.editor });
    return reply.ok ? (await service.ended((await reply.json()).id)).status : reply.status;
  }

  test.each([
    ["public", (layer) => service.api.post(`/api/layers/${layer}/public`)],
    ["lent", (layer) => service.api.post("/api/tokens", { name: layer, layers: [layer] })],
  ])("an editor keeps a %s layer current, and cannot change what it is", async (layer, share) => {
    const [{ definition }, hidden] = [await crawled(layer), await crawled(`${layer}-hidden`)];
    await share(layer);
    const more = learnFrom(
      listPage(shops(6)),
      shops(3).map(({ note, ...rest }) => ({ ...rest, owner: note })),
    );
    const refused = [
      { ...hidden.definition, layer },
      { ...hidden.definition, name: "newcomer", layer },
      { ...definition, layer: "elsewhere" },
      { ...definition, start: hidden.definition.start },
      { ...definition, wrapper: more },
      { ...definition, next: "a.staff" },
      { ...definition, form: { fields: { group: "staff" } } },
    ];
    for (const change of refused) expect(await asEditor("/api/sources?replace=true", change)).toBe(403);
    expect(await asEditor(`/api/layers/${layer}/rename`, { name: "elsewhere" })).toBe(403);
    expect(await importAsEditor(shops(5), { layer, source: `${layer}-file` })).toBe(403);
    expect(await asEditor("/api/sources", { ...definition, schedule: "0 3 * * *" })).toBe(200);
    expect(await asEditor(`/api/layers/${layer}-hidden/rename`, { name: `${layer}-renamed` })).toBe(200);
  });

  test("an editor may import a newer copy into a public layer, but neither import nor publish other columns", async () => {
    await importInto(service, "register", shops(8));
    await service.api.post("/api/layers/register/public");
    expect(await importAsEditor(shops(9), { layer: "register" })).toBe("published");
    const dogs = shops(9).map(({ address }) => ({ address, dog: "Rex" }));
    const held = await importInto(service, "register", dogs);
    expect(await asEditor(`/api/runs/${held.id}/publish`)).toBe(403);
    expect(await importAsEditor(dogs, { layer: "register" })).toBe(403);

    const strangers = await importInto(service, "register", shops(9, 50), { file: "dog-owners.csv" });
    expect(strangers.report.reasons).toEqual([expect.stringContaining("has none of the records of rows.csv")]);
    expect(await asEditor(`/api/runs/${strangers.id}/publish`)).toBe(403);
  });

  test("grants and tokens follow a rename, and end with the layer", async () => {
    const [open, lent] = [await crawled("first-open"), await crawled("first-lent")];
    await service.api.post("/api/layers/first-open/public");
    const token = bearer((await service.api.post("/api/tokens", { name: "GIS", layers: ["first-lent"] })).token);
    await service.api.post("/api/comparisons/first-open/first-lent");
    await open.change({ layer: "then-open" });
    await service.api.post("/api/layers/first-lent/rename", { name: "then-lent" });
    await expect(open.change({ layer: undefined })).rejects.toThrow("would rename then-open");
    await crawled("squatter", { layer: "first-lent" });
    const reach = (layers, headers) => Promise.all(layers.map((layer) => status(`/layers/${layer}.geojson`, headers)));
    expect(await reach(["then-open", "then-lent", "first-lent"], token)).toEqual([200, 200, 403]);
    expect(await service.api.get("/api/comparisons")).toMatchObject([{ listings: "then-open", register: "then-lent" }]);

    for (const { name } of [open, lent]) await service.api.post(`/api/sources/${name}/remove`);
    for (const name of ["then-open", "then-lent"]) await crawled(name);
    expect(await reach(["then-open", "then-lent"], token)).toEqual([403, 403]);
  });

  test("a public layer's history is closed on every route, until an admin publishes it", async () => {
    const [{ id }] = await (await crawled("past")).features();
    const dated = [
      "/layers/past.geojson",
      "/layers/past.csv",
      "/layers/past.xsd",
      "/tiles/past.json",
      "/tiles/past/0/0/0.pbf",
      "/api/layers",
      "/api/layers/past/count",
      "/api/layers/past/features",
      `/api/layers/past/features/${id}`,
      "/ogc/collections/past",
      "/ogc/collections/past/items",
      `/ogc/collections/past/items/${id}`,
    ].map((path) => `${path}?asOf=2100-01-01`);
    const paths = [
      ...dated,
      "/api/layers/past/summary?column=name&asOf=2100-01-01",
      "/api/layers/past/moments",
      `/api/layers/past/features/${id}/history`,
    ];
    const answers = async () => [...new Set(await Promise.all(paths.map((path) => status(path))))];
    await service.api.post("/api/layers/past/public");
    expect(await answers()).toEqual([401]);
    await service.api.post("/api/layers/past/public?history=true");
    expect(await answers()).toEqual([200]);
    expect((await (await get(dated[5])).json()).map(({ name }) => name)).toEqual(["past"]);
    await service.api.post("/api/layers/past/public");
    expect(await answers()).toEqual([401]);
  });

  test("a public feed tells nothing from before the layer was public", async () => {
    const source = await crawled("watched", { notify: { area: { lon: -71.1, lat: 42.3, radiusMetres: 5000 } } });
    for (const count of [6, 7]) {
      source.site.answer = pagedAnswer(shops(count));
      await source.crawl();
      await service.api.post("/api/layers/watched/public");
    }
    const told = async (headers) => (await (await get("/layers/watched.atom", headers)).text()).match(/Shop \d/g);
    expect([await told(), await told(as.viewer)]).toEqual([["Shop 6"], ["Shop 6", "Shop 5"]]);
  });

  test("a visitor pages through one crawl, by a cursor that soon ends and opens no other", async () => {
    const source = await crawled("paged");
    await service.api.post("/api/layers/paged/public");
    const first = await (await get("/ogc/collections/paged/items?limit=3")).json();
    const next = first.links.find(({ rel }) => rel === "next").href;
    source.site.answer = pagedAnswer(shops(9));
    await source.crawl();
    const second = await (await get(next)).json();
    expect([second.numberMatched, new Set([...first.features, ...second.features].map(({ id }) => id)).size]).toEqual([
      5, 5,
    ]);

    const fresh = (await (await get("/ogc/collections/paged/items?limit=3")).json()).links.at(-1).href;
    const [oldTime] = /cursor=\d+/.exec(next);
    expect(await status(fresh.replace(/cursor=\d+-\d+/, `${oldTime}-${Date.now() + 60_000}`))).toBe(410);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 });
    expect([await status(next), await status(fresh)]).toEqual([410, 200]);
  });

  test("a viewer sees no secret that a page echoes, and no address that alerts go to", async () => {
    const echo = ({ url, headers }) =>
      `${listPage(shops(3))}<a href="${url.search}">Again</a><p>${url.searchParams.get("key")} ${headers["x-token"]}</p>`;
    const [site, hook] = [await service.site(echo), await service.site(() => ({ status: 500 }))];
    const keys = {
      query: { key: ["$", "{GEOGLEAN_SECRET_KEY}"].join("") },
      headers: { "X-Token": "typed-in" },
      notify: { email: "clerk@example.org", webhook: hook.url },
      repair: false,
    };
    const source = await service.source(site, { name: "keyed", ...keys });
    const run = await source.crawl();
    await source.change({ headers: {} });
    site.answer = () => listPage([]);
    await source.crawl();
    await expect.poll(async () => (await source.alerts())[0].undelivered.length, PATIENTLY).toBe(2);
    const [{ id }] = await source.features();
    const [{ pageHash }] = await service.api.get(`/api/layers/keyed/features/${id}/history`);
    const read = async (path) => (await get(path, as.viewer)).text();

    for (const path of [`/api/sources/keyed/pages/${pageHash}`, `/api/layers/keyed/features/${id}/pages/${run.id}`]) {
      const page = await read(path);
      expect(page).toContain(`${MASK} ${MASK}`);
      expect(page).not.toMatch(/s3cr3t|typed-in/);
    }
    for (const path of ["/api/sources", "/api/sources/keyed/runs", `/api/runs/${run.id}`, "/api/alerts"]) {
      expect(await read(path)).not.toMatch(/clerk@|typed-in|GEOGLEAN_S/);
    }
    service.context.settings.secrets.clear();
    expect(await status(`/api/sources/keyed/pages/${pageHash}`, as.viewer)).toBe(403);
    service.context.settings.secrets.set("GEOGLEAN_SECRET_KEY", SECRET);
  });

  test("an editor cannot send a source's secret elsewhere, by its settings or by putting a definition back", async () => {
    const elsewhere = await service.site(() => "");
    const start = `${(await service.site(() => "")).url}/1`;
    const secret = { name: "moved", wrapper: WRAPPER, query: { key: ["$", "{GEOGLEAN_SECRET_KEY}"].join("") } };
    await service.api.post("/api/sources", { ...secret, start: elsewhere.url });
    await service.api.post("/api/sources?replace=true", { ...secret, start });
    const { revision } = await service.api.get("/api/sources/moved/definition");
    const changes = [{ path: "start", from: [start], to: [elsewhere.url] }];
    expect(await asEditor("/api/sources/moved/settings", { revision, changes })).toBe(403);
    expect(await asEditor("/api/sources/moved/restore")).toBe(403);
  });
});
