import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MAX_LESSON_EXAMPLES, MAX_LESSON_PAGES } from "../../server/contract/teaching.ts";
import { MASK } from "../../server/model/source/secrets.ts";
import { classifiedsPage } from "../../server/sample/sites/classifieds.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { listPage, pagedAnswer, shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const cellsOf = (record) =>
  Object.fromEntries(Object.entries(record).map(([id, text]) => [id, text ? [{ text }] : []]));
const brief = ({ name, address }) => ({ name, address });

/** A table with these records of one page as its examples. */
function lessonOf(page, records) {
  const fields = [...new Set(records.flatMap(Object.keys))].map((name) => ({ id: name, name, kind: "text" }));
  return { pages: [page.id], fields, examples: records.map((record) => ({ page: page.id, cells: cellsOf(record) })) };
}

describe("teaching by the API", () => {
  const service = serviceOn(ANY_DATABASE);
  const open = (url) => service.api.post("/api/teach/pages", { url });
  const preview = (teaching) => service.api.post("/api/teach/preview", teaching);
  const records = async (teaching) => (await preview(teaching)).records.map(({ record }) => record);
  const upload = (name, content) =>
    service.api.upload("/api/teach/uploads", [join(folderWith({ [name]: content }), name)], {});

  test("one example gives every record with its place, its pin, the pattern and the XML", async () => {
    const listed = [...shops(5), { ...shops(1, 5)[0], address: "9 Nowhere Ln" }];
    const site = await service.site(pagedAnswer([...listed, ...shops(3, 6)], 6));
    const page = await open(`${site.url}/1`);
    expect(page).toMatchObject({ title: "Shops", next: `${site.url}/2` });

    const { list, records, address, xml } = await preview({ list: lessonOf(page, [brief(listed[0])]) });
    expect(records.map(({ record }) => record)).toEqual(listed.map(brief));
    const lit = list.found.map(({ cells }) => page.text.slice(cells.address[0].start, cells.address[0].end));
    expect(lit).toEqual(listed.map((shop) => shop.address));
    expect(records.map(({ located }) => located.geocoding.status)).toEqual([...Array(5).fill("matched"), "unmatched"]);
    expect(address).toEqual(["address"]);
    expect(list.pattern).toContain("Shop 0");
    expect(xml).toContain("Shop 5");
  });

  test("a blank cell is one not filled in yet, and takes nothing from the other examples", async () => {
    const listed = shops(5);
    const page = await upload("shops.html", listPage(listed));
    const list = lessonOf(page, [{ ...brief(listed[0]), phone: listed[0].phone }, { name: listed[2].name }]);
    expect(await records({ list })).toEqual(listed.map(({ note, ...rest }) => rest));
  });

  test("a value that is not on the page is a fault that names it, and cannot be saved", async () => {
    const page = await upload("shops.html", listPage(shops(4)));
    const teaching = { list: lessonOf(page, [{ name: "Shop 1", address: "77 Tannery Walk" }]) };
    expect((await preview(teaching)).list.fault).toContain("77 Tannery Walk");
    const settings = { name: "faulty", start: "http://127.0.0.1/" };
    await expect(service.api.post("/api/teach/save", { teaching, settings })).rejects.toThrow("77 Tannery Walk");
  });

  test("an uploaded JSON list is taught like a page", async () => {
    const listed = shops(4);
    const page = await upload("shops.json", JSON.stringify({ results: listed }));
    const { list } = await preview({ list: lessonOf(page, [brief(listed[1])]) });
    const lit = list.found.map(({ cells }) => page.text.slice(cells.name[0].start, cells.name[0].end));
    expect(lit).toEqual(listed.map(({ name }) => name));
    // A value that is not taught yet lies in its own record, not in the next.
    const holders = listed.map(({ note }) =>
      list.found.findIndex(({ start, end }) => page.text.slice(start, end).includes(note)),
    );
    expect(holders).toEqual([0, 1, 2, 3]);
  });

  test("free text is offered the ontology that suits it, with each value's place", async () => {
    const page = await upload("to-let.html", classifiedsPage(1, 1));
    const suggestions = await service.api.get(`/api/teach/pages/${page.id}/suggestions`);
    const { lesson, found } = suggestions[0];
    expect([lesson.ontology, found.length]).toEqual(["rental-ad", 30]);
    const rent = lesson.fields.find(({ name }) => name === "rent").id;
    for (const { cells } of found) expect(page.text.slice(cells[rent][0].start, cells[rent][0].end)).toMatch(/\d{3}/);
    expect(await records({ list: lesson })).toHaveLength(30);
  });

  test("teaching again keeps the examples that are still there, the settings and the features' ids", async () => {
    const listed = shops(8);
    const site = await service.site(() => listPage(listed.slice(1)));
    const source = await service.source(site, { delayMs: 7 });
    await source.crawl();
    const before = await source.ids();

    const { teaching, lost } = await service.api.post(`/api/sources/${source.name}/teach`);
    expect([teaching.list.examples.length, lost]).toEqual([2, 1]);
    teaching.list.fields = teaching.list.fields.filter(({ name }) => name !== "note");
    const settings = { name: source.name, start: `${site.url}/1`, key: ["name"] };
    await service.api.post("/api/teach/save", { teaching, settings });
    expect((await service.api.post(`/api/sources/${source.name}/teach`)).settings.delayMs).toBe(7);

    expect(await source.crawl()).toMatchObject({ status: "published" });
    expect(await source.ids()).toEqual(before);
    expect((await source.features()).filter(({ properties }) => properties.note)).toEqual([]);
  });

  test("a renamed field stays the key, the address, volatile and the link to details", async () => {
    const listed = shops(6).map((shop, n) => ({ ...shop, link: `/shop/${n}` }));
    const detail = (n) => `<h1>Shop ${n}</h1><dl><dt>Owner</dt><dd>Keeper ${n}</dd></dl>`;
    const site = await service.site(({ path }) => (path === "/1" ? listPage(listed) : detail(path.slice(6))));
    const [page, own] = [await open(`${site.url}/1`), await open(`${site.url}/shop/0`)];
    const list = lessonOf(page, [{ ...listed[0], link: `${site.url}/shop/0` }]);
    const taught = { list, detail: { ...lessonOf(own, [{ owner: "Keeper 0" }]), link: "link" }, address: ["address"] };
    const settings = { name: "renamed", start: `${site.url}/1`, key: ["phone"] };
    await service.api.post("/api/teach/save", { teaching: taught, settings });
    const stored = await service.api.get("/api/sources/renamed");
    expect(stored.timezone).toBe("America/New_York");
    await service.context.db.query(
      `update sources set settings = (settings::jsonb || '{"delayMs": 0, "volatile": ["note"]}') where name = 'renamed'`,
    );
    async function crawled() {
      const run = await service.ended((await service.api.post("/api/sources/renamed/crawl")).id);
      expect(run.status).toBe("published");
      return (await service.api.get("/layers/renamed.geojson")).features;
    }
    const before = await crawled();

    const { teaching, revision } = await service.api.post("/api/sources/renamed/teach");
    for (const field of [...teaching.list.fields, ...teaching.detail.fields]) field.name = `its_${field.name}`;
    await service.api.post("/api/teach/save", { teaching, settings, revision });
    const again = await service.api.post("/api/sources/renamed/teach");
    expect(again.settings).toMatchObject({ key: ["its_phone"], address: ["its_address"], volatile: ["its_note"] });
    const owners = (features, key) => Object.fromEntries(features.map(({ id, properties }) => [id, properties[key]]));
    expect(owners(await crawled(), "its_owner")).toEqual(owners(before, "owner"));
    // The screen that was opened before that change would undo it.
    await expect(service.api.post("/api/teach/save", { teaching, settings, revision })).rejects.toThrow(/changed/);
  });

  test("a key that the site echoes is hidden in every page that Teach shows", async () => {
    const KEY = "k3y-0f-the-t0wn";
    const site = await service.site(
      ({ headers, path }) =>
        `${listPage(
          shops(4, path === "/1" ? 0 : 4).map((shop) => ({
            ...shop,
            name: path === "/1" ? shop.name : `${shop.name} ${headers["x-api-key"]}`,
          })),
          path === "/1" && "/2",
        )}<p>Your key: ${headers["x-api-key"]}</p>`,
    );
    const source = await service.source(site, { headers: { "x-api-key": KEY } });
    await source.crawl();
    const { teaching, pages } = await service.api.post(`/api/sources/${source.name}/teach`);
    const opened = await service.api.post("/api/teach/pages", { url: `${site.url}/1`, source: source.name });
    const copy = await (await service.api.open(`/api/teach/pages/${opened.id}/copy`)).text();
    const proofs = await service.api.post("/api/teach/paging", { teaching, settings: { start: `${site.url}/1` } });
    for (const shown of [pages, opened, copy, proofs].map((part) => JSON.stringify(part))) {
      expect([shown.includes(KEY), shown.includes(MASK)]).toEqual([false, true]);
    }
  });

  const LISTED = shops(12);
  const counted =
    (key, first, step) =>
    ({ url }) => {
      const at = (5 * (Number(url.searchParams.get(key)) - first)) / step;
      return listPage(LISTED.slice(at, at + 5));
    };
  const works = { records: 5, second: { records: 5, sample: ["Shop 5", "Shop 6"] } };
  test.each([
    ["a next link", "/1", pagedAnswer(LISTED, 5), {}, works],
    ["a series from 0", "/l?n=0", counted("n", 0, 1), { start: "/l?n={page}" }, works],
    ["an offset", "/l?offset=0", counted("offset", 0, 5), { start: "/l?offset={page}" }, works],
    ["two pages", "/1", pagedAnswer(LISTED.slice(0, 7), 5), {}, { second: { records: 2, isLast: true } }],
    ["one page", "/1", () => listPage(LISTED), {}, { records: 12 }],
    ["a broken link", "/1", ({ path }) => (path === "/1" ? listPage(LISTED, "/2") : undefined), {}, { trouble: /404/ }],
    ["a link to the same rows", "/1", () => listPage(LISTED, "/2"), {}, { trouble: /no new record/ }],
    [
      "a total and no link",
      "/1",
      () => `<p>Showing 1-12 of 40 results</p>${listPage(LISTED)}`,
      {},
      { total: 40, trouble: /./ },
    ],
    [
      "another start",
      "/1",
      ({ path }) => (path === "/1" ? listPage(LISTED) : "<p>Hello</p>"),
      { start: "/x" },
      { records: 0, trouble: /starts/ },
    ],
  ])(
    "the paging of a list with %s is tried before it is saved",
    async (_, path, answer, { start = path }, expected) => {
      const site = await service.site(answer);
      const teaching = { list: lessonOf(await open(site.url + path), [brief(LISTED[0])]) };
      const [proof] = await service.api.post("/api/teach/paging", { teaching, settings: { start: site.url + start } });
      const { trouble = /^$/, ...rest } = expected;
      expect(proof).toMatchObject(rest);
      expect([proof.trouble ?? "", "second" in proof]).toEqual([expect.stringMatching(trouble), "second" in expected]);
    },
  );

  test("a new source cannot take the name of another", async () => {
    const site = await service.site(pagedAnswer(shops(4)));
    await service.source(site, { name: "bakers" });
    const teaching = { list: lessonOf(await open(`${site.url}/1`), [brief(shops(1)[0])]) };
    const saving = service.api.post("/api/teach/save", { teaching, settings: { name: "Bakers", start: site.url } });
    await expect(saving).rejects.toThrow('There is a source named "bakers"');
  });

  test.each([
    ["is missing", () => undefined, "404"],
    ["robots.txt forbids", ({ path }) => (path === "/robots.txt" ? "User-agent: *\nDisallow: /" : "Hello"), "robots"],
    ["is half a PDF", () => ({ headers: { "content-type": "application/pdf" }, body: "%PDF-1.7" }), "cut short"],
  ])("a page that %s is refused with the reason", async (_, answer, reason) => {
    await expect(open((await service.site(answer)).url)).rejects.toThrow(reason);
  });

  test("a page's assets come from its own host, and from no other private one", async () => {
    const sheet = { headers: { "content-type": "text/css" }, body: "h1 { background: url(logo.png) }" };
    const [site, other] = [await service.site(() => sheet), await service.site(() => sheet)];
    site.answer = ({ path }) => ({ "/": listPage(shops(2)), "/css/a.css": sheet })[path];
    const { id } = await open(site.url);
    const asset = (url) =>
      service.api.open(`/api/teach/pages/${id}/asset?${new URLSearchParams({ kind: "style", url })}`);
    expect(await (await asset(`${site.url}/css/a.css`)).text()).toContain(
      encodeURIComponent(`${site.url}/css/logo.png`),
    );
    await expect(asset(`${other.url}/a.css`)).rejects.toThrow("private address");
    expect(other.log).toEqual([]);
  });

  const nested = (depth) => [{ id: "a", name: "a", kind: "table", fields: depth ? nested(depth - 1) : [] }];
  test.each([
    [{ pages: Array(MAX_LESSON_PAGES + 1).fill("a") }, `more than ${MAX_LESSON_PAGES} pages`],
    [
      { examples: Array(MAX_LESSON_EXAMPLES + 1).fill({ page: "a", cells: {} }) },
      `more than ${MAX_LESSON_EXAMPLES} examples`,
    ],
    [{ fields: nested(40) }, "nested more than"],
    [{ fields: [...nested(0), ...nested(0)] }, "two fields of one name"],
    [{ pages: ["0".repeat(20)] }, "Open it again"],
  ])("a table is refused, saying $1", async (lesson, reason) => {
    await expect(preview({ list: { pages: [], fields: [], examples: [], ...lesson } })).rejects.toThrow(reason);
  });
});
