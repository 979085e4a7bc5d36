import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ANY_DATABASE } from "../support/databases.ts";
import { learnFrom, listPage, shops } from "../support/northby.ts";
import { htmlPage, JSON_WRAPPER, PAGE_SIZE, pagedIn, STYLES } from "../support/paged-sites.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
// The gate would hide what these tests look for.
const NO_GATE = { gate: { records: 1 }, repair: false };
const namesOf = (records) => records.map(({ name }) => name).sort();
const onPage = (wanted, answer) => (page, show) => (page.number === wanted ? answer(page, show) : undefined);

async function crawled(answer, { start = "/list", keys = {} } = {}) {
  const site = await service.site(answer);
  const source = await service.source(site, {
    start: [start].flat().map((path) => site.url + path),
    ...NO_GATE,
    ...keys,
  });
  const { report } = await source.crawl();
  async function again(times, next = site.answer) {
    site.answer = next;
    for (let n = 1; n < times; n++) await source.crawl();
    return (await source.crawl()).report;
  }
  return { site, source, report, again, names: async () => Object.keys(await source.ids()).sort() };
}

/** Each makes one page fail with no HTTP error, or with one that could be the list's end. */
const FAULTS = {
  maintenance: () => "<h1>Down for maintenance</h1>",
  "maintenance in the site's frame": () => htmlPage([], "<p>Wartungsarbeiten</p>"),
  "words that nobody knows": () => "<h1>Huoltokatko</h1>",
  "an empty body": () => ({ body: "" }),
  "an error in JSON": () => ({ json: { error: { code: 500 } } }),
  "410": () => ({ status: 410 }),
  "no rows": (page, show) => show({ ...page, records: [] }),
  "the page before": (page, show) => show({ ...page, records: shops(PAGE_SIZE, (page.number - 2) * PAGE_SIZE) }),
  "no way on": (page, show) => show({ ...page, pages: page.number }),
};

describe("generated sites", () => {
  const scenario = (style) =>
    fc.record({
      count: fc.integer({ min: 11, max: 22 }),
      fault: fc.constantFrom(...Object.keys(FAULTS)),
      at: fc.nat(),
      once: fc.boolean(),
      closed: fc.integer({ min: 1, max: 10 }),
      style: fc.constant(style),
    });
  const seed = Number(process.env.TEST_SEED ?? 1);
  const scenarios = Object.keys(STYLES).flatMap((style, n) =>
    fc.sample(scenario(style), { seed: seed * 100 + n, numRuns: 1 }),
  );

  async function check(given) {
    const { count, fault, at, closed } = given;
    const [style, all, why] = [STYLES[given.style], shops(count), JSON.stringify(given)];
    // A site that keeps saying "page 2 of 2" is believed.
    const once = given.once || (fault === "no way on" && /page count|total_pages/.test(given.style));
    const { source, report, again, names } = await crawled(pagedIn(style, all), style);
    expect.soft([report.gaps, await names()], `sound: ${why}`).toEqual([undefined, namesOf(all)]);

    // With no count, a last page that turns into the list's usual end is a shorter list to any reader.
    const mayBeLast = once || style.counts || !/no rows|before|no way/.test(fault);
    const faulty = 2 + (at % (Math.ceil(count / PAGE_SIZE) - (mayBeLast ? 1 : 2)));
    let answers = 0;
    const falter = onPage(faulty, (page, show) => (once && answers++ ? undefined : FAULTS[fault](page, show)));
    const troubled = await again(once ? 1 : 2, pagedIn(style, all, falter));
    expect.soft(await names(), `kept: ${why}`).toEqual(namesOf(all));
    const outcome = [troubled.complete, troubled.figures.records];
    if (once || troubled.complete) expect.soft(outcome, `read whole: ${why}`).toEqual([true, count]);
    const replayed = (await source.crawl("replay")).report;
    expect.soft([replayed.complete, replayed.figures.records], `replayed: ${why}`).toEqual(outcome);

    const left = all.slice(closed);
    const shrunk = await again(2, pagedIn(style, left));
    expect.soft([shrunk.gaps, await names()], `shrunk: ${why}`).toEqual([undefined, namesOf(left)]);
  }

  test("with one fault no live record goes, and with none the run is complete and closed records go", async () => {
    await Promise.all(scenarios.map(check));
  });
});

describe("a list that is not whole says why", () => {
  const counted = STYLES["next links and a total"];
  const repeating = onPage(2, (page, show) => show({ ...page, records: [...shops(2), ...page.records.slice(2)] }));

  test.each([
    [
      "a page repeats rows of another",
      counted,
      repeating,
      "counts 30 records, and shows 2 of them on more than one page, but 28 were read",
    ],
    [
      "the same, with the total in the site's own noun",
      { ...counted, show: (page) => counted.show(page).replace("results", "pharmacies") },
      repeating,
      "counts 30 records",
    ],
    [
      "a page breaks off",
      STYLES["next links"],
      onPage(6, (page, show) => show(page).split("Shop 28")[0]),
      "breaks off",
    ],
    [
      "the last page is out of order",
      STYLES["a series that ends empty"],
      onPage(6, FAULTS.maintenance),
      "out of order",
    ],
  ])("%s", async (_, style, fault, reason) => {
    const { again, names } = await crawled(pagedIn(style, shops(30)), style);
    const report = await again(4, pagedIn(style, shops(30), fault));
    expect(report).toMatchObject({ complete: false, gaps: [expect.stringContaining(reason)] });
    expect(await names()).toHaveLength(30);
  });

  test.each([
    [
      "a postback with no form to send",
      () => htmlPage(shops(5), `<a href="javascript:__doPostBack('grid','Page$Next')">&gt;</a>`),
      "works by a script",
    ],
    [
      "a service that ignores offsets",
      () => ({ json: { items: shops(5), exceededTransferLimit: true } }),
      "the list goes on",
    ],
    ["a total above the rows", () => ({ json: { items: shops(5), total: 55 } }), "counts 55 records, but 5 were read"],
    [
      "a next link to nothing",
      pagedIn(
        STYLES["next links"],
        shops(12),
        onPage(3, () => htmlPage([])),
      ),
      "the page before leads to it",
    ],
  ])("on a first run: %s", async (name, answer, reason) => {
    const { report } = await crawled(answer, { keys: /service|total/.test(name) ? { wrapper: JSON_WRAPPER } : {} });
    expect(report).toMatchObject({ complete: false, gaps: expect.arrayContaining([expect.stringContaining(reason)]) });
  });

  test("one of several start pages turns into a notice", async () => {
    const answer =
      (second) =>
      ({ path }) =>
        ({ "/a": htmlPage(shops(9)), "/b": second })[path];
    const { again, names } = await crawled(answer(htmlPage(shops(3, 9))), { start: ["/a", "/b"] });
    expect([(await again(2, answer("<p>Tauko</p>"))).complete, (await names()).length]).toEqual([false, 12]);
    expect([(await again(2, answer(htmlPage([], "<p>No shops found</p>")))).complete, (await names()).length]).toEqual([
      false,
      12,
    ]);
  });
});

describe("a site's odd ways do not keep its closed records", () => {
  test("a next link that is left on a full last page", async () => {
    const style = STYLES["next links"];
    const linkWhenFull = (page, show) => show({ ...page, pages: page.records.length === PAGE_SIZE ? 99 : 0 });
    const { again, names } = await crawled(pagedIn(style, shops(12), linkWhenFull), style);
    expect((await again(1, pagedIn(style, shops(10), linkWhenFull))).complete).toBe(false);
    expect([(await again(3)).complete, await names()]).toEqual([true, namesOf(shops(10))]);
  });

  test("a total that always counts one more than is shown", async () => {
    const answer = (count) => () => htmlPage(shops(count), `<p>${count + 1} results</p>`);
    const { again, names } = await crawled(answer(23));
    expect((await again(2)).complete).toBe(true);
    expect([(await again(2, answer(22))).complete, await names()]).toEqual([true, namesOf(shops(22))]);
  });

  test("a linked list at ?page=1 that shrinks to one page", async () => {
    const style = { ...STYLES["next links"], numberOf: ({ url }) => Number(url.searchParams.get("page")) };
    const linked = (page, show) => show(page).replace("?n=", "?page=");
    const { again, names } = await crawled(pagedIn(style, shops(12), linked), { start: "/list?page=1" });
    expect([(await again(2, pagedIn(style, shops(4), linked))).complete, await names()]).toEqual([
      true,
      namesOf(shops(4)),
    ]);
  });

  test("a site that ignores its page number, and changes a featured record each time", async () => {
    let featured = 100;
    const { site, report } = await crawled(() => htmlPage([...shops(1, featured++), ...shops(9)]), {
      start: "/list?page=1",
    });
    expect([report.complete, site.paths()]).toEqual([true, ["/list?page=1", "/list?page=2"]]);
  });

  test("a list that is entered at each of its pages is one list", async () => {
    const { report } = await crawled(pagedIn(STYLES["next links and a page count"], shops(14)), {
      start: ["/list", "/list?n=2", "/list?n=3"],
    });
    expect([report.complete, report.figures.records]).toEqual([true, 14]);
  });
});

describe("reaching a page", () => {
  const moved = (location, headers = {}) => ({ status: 302, headers: { location, ...headers } });
  const whole = htmlPage(shops(4));
  const sitemap =
    (body) =>
    ({ path, url }) =>
      ({ "/list": body(`${url.origin}/a`), "/a": whole })[path];

  test.each([
    [
      "a redirect sets a cookie",
      ({ headers }) => (headers.cookie === "seen=1" ? whole : moved("/list", { "set-cookie": "seen=1" })),
    ],
    [
      "a location in raw UTF-8",
      ({ path }) => ({ "/list": moved(Buffer.from("/café").toString("latin1")), "/caf%C3%A9": whole })[path],
    ],
    [
      "a refresh",
      ({ path }) => ({ "/list": '<meta http-equiv="Refresh" content="3; URL=/new">Moved', "/new": whole })[path],
    ],
    [
      "a refresh for readers with no scripts",
      ({ path }) => ({ "/list": `<noscript><meta http-equiv="refresh" content="0;url=/no"></noscript>${whole}` })[path],
    ],
    [
      "a plain-text sitemap",
      sitemap((url) => ({ body: `\uFEFF${url}\r\n\r\n`, headers: { "content-type": "text/plain" } })),
    ],
    [
      "a sitemap with a prefix",
      sitemap((url) => `<s:urlset><s:url><s:loc>${url}</s:loc><i:loc>/a.png</i:loc></s:url></s:urlset>`),
    ],
    [
      "a sitemap of 45 MB",
      sitemap((url) => `<urlset>${" ".repeat(45 * 2 ** 20)}<url><loc>${url}</loc></url></urlset>`),
    ],
  ])("%s", async (_, answer) => {
    const { report } = await crawled((request) => (request.path === "/robots.txt" ? undefined : answer(request)));
    expect([report.gaps, report.figures.records]).toEqual([undefined, 4]);
  });
});

describe("detail pages", () => {
  const linked = (records) => records.map((record, n) => ({ ...record, link: `/shop/${n}` }));
  const [full, bare] = [
    linked(shops(4).map(({ name, address }) => ({ name, address }))),
    linked(shops(4).map(({ name }) => ({ name }))),
  ];
  const detailPage = (name, address, head = "") =>
    `<head>${head}</head><h1>${name}</h1><dl><dt>Find us</dt><dd id="at">${address}</dd></dl>`;
  const ownPage = (n) => detailPage(`Shop ${n}`, shops(4)[n].address);
  const keysFor = (listed, more = {}) => ({
    wrapper: learnFrom(listPage(listed), listed.slice(0, 3)),
    detail: { link: "link", wrapper: learnFrom(ownPage(0), [{ address: shops(1)[0].address }]) },
    ...more,
  });
  const answer =
    (listed, second) =>
    ({ url: { pathname } }) => {
      const n = /^\/shop\/(\d)/.exec(pathname)?.[1];
      return pathname === "/list" ? listPage(listed) : (n === "1" && second) || (n && ownPage(n));
    };
  const shop1 = async (source) => (await source.features()).filter(({ properties }) => properties.name === "Shop 1");
  const [GOOD, OTHER] = ["2 Alder St", "150 Dock St"];

  test.each([
    [GOOD, "Address on request", { address: GOOD, address_detail: "Address on request" }],
    [GOOD, OTHER, { address: GOOD, address_detail: OTHER }],
    ["Near the park", GOOD, { address: GOOD, address_list: "Near the park" }],
    ["2 Ald…", GOOD, { address: GOOD }],
  ])("the list says %s, and the page %s", async (inList, inPage, expected) => {
    const listed = full.with(1, { ...full[1], address: inList });
    for (const address of ["address", undefined]) {
      const { source } = await crawled(answer(listed, detailPage("Shop 1", inPage)), {
        keys: keysFor(full, { address }),
      });
      const [{ properties, geometry }] = await shop1(source);
      expect(
        Object.fromEntries(Object.entries(properties).filter(([key, value]) => value && key.startsWith("address"))),
      ).toEqual(expected);
      expect(geometry.coordinates[0]).toBeCloseTo(-71.0998, 5);
    }
  });

  test.each([
    ["has expired", detailPage("This listing has expired", OTHER)],
    ["is about the agency", detailPage("Northby Realty", OTHER)],
    ["leads to another listing", { status: 302, headers: { location: "/shop/2" } }],
  ])("a page that %s gives no pin, and spoils none", async (_, second) => {
    const fresh = await crawled(answer(bare, second), { keys: keysFor(bare) });
    expect([await shop1(fresh.source), fresh.report.warnings]).toMatchObject([
      [{ geometry: null }],
      [expect.stringContaining("was not used")],
    ]);
    const { source, again } = await crawled(answer(bare), { keys: keysFor(bare, { key: undefined }) });
    const before = await source.ids();
    expect((await again(2, answer(bare, second))).changes).toEqual({ added: 0, changed: 0, moved: 0, gone: 0 });
    expect([await source.ids(), await shop1(source)]).toMatchObject([before, [{ properties: { address: GOOD } }]]);
  });

  test("a page that is out of order leaves its feature as it was", async () => {
    const { source, again } = await crawled(answer(bare), { keys: keysFor(bare) });
    expect((await again(1, answer(bare, FAULTS.maintenance()))).complete).toBe(false);
    expect(await shop1(source)).toMatchObject([{ properties: { address: GOOD } }]);
  });

  test("a page with no details that is about maintenance is no outage", async () => {
    const { report } = await crawled(answer(bare, "<h1>Road maintenance</h1>"), { keys: keysFor(bare) });
    expect([report.complete, report.figures.records]).toEqual([true, 4]);
  });

  test("a visit's id in links changes nothing, and two addresses with one canonical link are one feature", async () => {
    let visits = 0;
    const second = detailPage("Shop 1", GOOD, '<link rel="canonical" href="/shop/1">');
    const listed = () =>
      [...bare, { name: "Shop 1", link: "/shop/1?from=top" }].map((row) => ({
        ...row,
        link: row.link.replace(/\?|$/, `;jsessionid=A${++visits}$&`),
      }));
    const { report, again } = await crawled((request) => answer(listed(), second)(request), {
      keys: keysFor(bare, { key: "link" }),
    });
    expect([report.figures.records, (await again(1)).changes]).toEqual([
      4,
      { added: 0, changed: 0, moved: 0, gone: 0 },
    ]);
  });
});
