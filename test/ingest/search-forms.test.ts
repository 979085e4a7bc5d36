import { describe, expect, test } from "vitest";
import { ANY_DATABASE } from "../support/databases.ts";
import { listPage, shops } from "../support/northby.ts";
import { JSON_WRAPPER } from "../support/paged-sites.ts";
import { PAGERS, searchSite } from "../support/search-site.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const BY_ZIP = { "01001": shops(14), "01002": shops(5, 14), "01003": [] };
const FORM = { fields: { c$kind: "pharmacy" }, each: { c$zip: Object.keys(BY_ZIP) } };

async function crawled(answer, keys = { form: FORM }) {
  const site = await service.site(answer);
  const source = await service.source(site, {
    start: `${site.url}/find.aspx`,
    gate: { records: 1 },
    repair: false,
    ...keys,
  });
  const { report } = await source.crawl();
  async function thrice(next) {
    site.answer = next;
    for (const _ of [1, 2]) await source.crawl();
    return (await source.crawl()).report;
  }
  return { site, source, report, thrice, count: async () => (await source.features()).length };
}

describe.each(Object.keys(PAGERS))("%s", (name) => {
  test("pages each value's results, with no request to spare, and replays them", async () => {
    const { site, source, report, count } = await crawled(searchSite({ byZip: BY_ZIP, pager: PAGERS[name] }));
    expect([report.complete, report.gaps, await count()]).toEqual([true, undefined, 19]);
    expect(JSON.stringify(report)).toContain("01003 gave no records");
    expect(site.paths()).toHaveLength(3 + 5 + 2 + 1);
    const replayed = (await source.crawl("replay")).report;
    expect([replayed.complete, replayed.figures.records, site.paths().length]).toEqual([true, 19, 11]);
  });

  test("pages a list that needs no search", async () => {
    const { report, count } = await crawled(searchSite({ all: shops(22), pager: PAGERS[name] }), {});
    expect([report.complete, await count()]).toEqual([true, 22]);
  });
});

test("a session that is lost midway is begun again", async () => {
  let isLost = false;
  const falter = ({ at, sessions }) => {
    if (at !== 2 || isLost) return;
    isLost = true;
    sessions.clear();
  };
  const { report, count } = await crawled(searchSite({ byZip: BY_ZIP, falter }));
  expect([isLost, report.complete, await count()]).toEqual([true, true, 19]);
});

test.each([
  ["is refused", 1, { status: 400 }],
  ["shows its form again and nothing else", 1, "<h1>Licence lookup</h1><p>Virhe</p>"],
  ["breaks off at its second page", 2, "<h1>Your session has expired</h1>"],
])("a value that %s marks nothing gone", async (_, page, fault) => {
  const { thrice, count } = await crawled(searchSite({ byZip: BY_ZIP }));
  const falter = ({ zip, at }) => zip === "01002" && at === page && fault;
  const report = await thrice(searchSite({ byZip: BY_ZIP, falter }));
  expect([report.complete, await count()]).toEqual([false, 19]);
  expect(JSON.stringify(report)).toContain("zip=01002");
});

test("a value that now finds nothing is no fault, and its records go", async () => {
  const { site, source, count } = await crawled(searchSite({ byZip: BY_ZIP }));
  site.answer = searchSite({ byZip: { ...BY_ZIP, "01002": [] } });
  expect([(await source.crawl()).report.complete, (await source.crawl()).report.complete]).toEqual([true, true]);
  expect(await count()).toBe(14);
});

test("two values with the same total do not make up for each other", async () => {
  const { report } = await crawled(searchSite({ byZip: { "01001": shops(3), "01002": shops(3, 3) }, counts: 6 }));
  expect(report.gaps).toEqual([1, 2].map((n) => expect.stringContaining(`0100${n} counts 6 records, but 3 were read`)));
});

test("a form is not sent where robots.txt forbids, and each request waits out the delay", async () => {
  const { site } = await crawled(
    ({ path }) =>
      path === "/robots.txt"
        ? { headers: { "content-type": "text/plain" }, body: "User-agent: *\nDisallow: /results" }
        : '<form action="/results"><input name="q"></form>',
    { form: { fields: { q: "a" } } },
  );
  expect(site.paths()).toEqual(["/find.aspx"]);
  const polite = await crawled(searchSite({ byZip: BY_ZIP }), {
    form: { fields: { c$kind: "ph", c$zip: "01002" } },
    delayMs: 60,
  });
  const { log } = polite.site;
  expect(log).toHaveLength(4);
  expect(Math.min(...log.slice(1).map(({ at }, n) => at - log[n].answeredAt))).toBeGreaterThanOrEqual(59);
});

test("a form that is sent to another site takes no credentials there, and a record of two values is one", async () => {
  const other = await service.site(({ path }) => (path === "/r" ? listPage(shops(4)) : undefined));
  const { site, report, count } = await crawled(
    () => `<form method="post" action="${other.url}/r"><input name="q"></form>`,
    {
      form: { each: { q: ["a", "b"] } },
      headers: { "x-key": "opens-doors" },
    },
  );
  const seen = (at) =>
    at.log.filter(({ path }) => path !== "/robots.txt").map(({ headers, body }) => [headers["x-key"], body]);
  expect(seen(site)).toEqual(Array(2).fill(["opens-doors", ""]));
  expect(seen(other)).toEqual([
    [undefined, "q=a"],
    [undefined, "q=b"],
  ]);
  expect([report.complete, await count()]).toEqual([true, 4]);
});

test.each([
  ["resultOffset", (more) => ({ exceededTransferLimit: more })],
  ["resultOffset", (more) => ({ properties: { exceededTransferLimit: more } })],
  ...["offset", "page", "skip", "$skip", "startIndex"].map((name) => [name, () => ({ total: 13 })]),
])("a reply that only says that there is more is paged by %s", async (name, envelope) => {
  const answer = ({ url }) => {
    const given = url.searchParams.get(name);
    const from = name === "page" ? (Number(given ?? 1) - 1) * 5 : Number(given);
    return { json: { items: shops(13).slice(from, from + 5), ...envelope(from + 5 < 13) } };
  };
  const { source, report, count } = await crawled(answer, { wrapper: JSON_WRAPPER });
  expect([report.complete, await count(), (await source.crawl("replay")).report.complete]).toEqual([true, 13, true]);
});
