import { expect, test } from "vitest";
import { ANY_DATABASE } from "../support/databases.ts";
import { listPage, pagedAnswer, shops } from "../support/northby.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE, { GEOGLEAN_CONTACT: "gis@example.org" });
const threePages = pagedAnswer(shops(50));
const withRobots = (robots) => (request) => (request.path === "/robots.txt" ? robots : threePages(request));
const gapsOf = ({ log }) => log.slice(1).map((request, index) => request.at - log[index].answeredAt);

async function crawl(answer, keys) {
  const site = await service.site(answer);
  return { site, run: await (await service.source(site, keys)).crawl() };
}

test.each([
  ["disallows all, after a byte-order mark", { body: "\uFEFFUser-agent: *\nDisallow: /" }, "failed", []],
  ["disallows geoglean alone", { body: "User-agent: *\nAllow: /\n\nUser-agent: GeoGlean\nDisallow: /" }, "failed", []],
  ["disallows one page", { body: "User-agent: *\nDisallow: /3$" }, "published", ["/1", "/2"]],
  ["answers 404", { status: 404 }, "published", ["/1", "/2", "/3"]],
  ["answers 503", { status: 503 }, "failed", []],
])("robots.txt %s", async (_, robots, status, paths) => {
  const { site, run } = await crawl(withRobots(robots));
  expect([run.status, site.paths()]).toEqual([status, paths]);
  if (paths.length < 3) expect([...run.report.reasons, ...run.report.warnings].join()).toContain("robots.txt");
});

test("a redirect cannot lead past robots.txt", async () => {
  const { site, run } = await crawl(({ path }) =>
    path === "/robots.txt" ? "User-agent: *\nDisallow: /private" : { status: 302, headers: { location: "/private" } },
  );
  expect([run.status, site.paths()]).toEqual(["failed", ["/1"]]);
});

test.each([
  ["the source's delay", { status: 404 }, 150],
  ["Crawl-delay", "User-agent: *\nCrawl-delay: 0.15", 0],
])("%s lies between every answer and the next request", async (_, robots, delayMs) => {
  const { site } = await crawl(withRobots(robots), { delayMs });
  expect(gapsOf(site)).toHaveLength(3);
  expect(Math.min(...gapsOf(site))).toBeGreaterThanOrEqual(150);
  expect(site.log[0].headers["user-agent"]).toMatch(/^geoglean\/[\d.]+ \(\+gis@example.org\)$/);
});

test("two sources on one host take turns", async () => {
  const site = await service.site((request) => new Promise((resolve) => setTimeout(resolve, 30, threePages(request))));
  const sources = [await service.source(site), await service.source(site)];
  await Promise.all(sources.map((source) => source.crawl()));
  expect(site.paths()).toHaveLength(6);
  expect(Math.min(...gapsOf(site))).toBeGreaterThanOrEqual(0);
});

test("a small source does not wait for a large one on its host", async () => {
  const long = pagedAnswer(shops(400), 1);
  const site = await service.site((request) => (request.path === "/small" ? listPage(shops(3)) : long(request)));
  const large = await service.source(site, {
    start: Array.from({ length: 400 }, (_, n) => `${site.url}/${n + 1}`),
    delayMs: 50,
  });
  const small = await service.source(site, { start: `${site.url}/small` });
  const { id } = await large.start();
  expect((await small.crawl()).status).toBe("published");
  expect((await service.api.post(`/api/runs/${id}/cancel`)).status).toBe("cancelled");
});

test("forty hosts that do not answer hold up no other", async () => {
  const silent = await Promise.all(Array.from({ length: 40 }, () => service.site(() => new Promise(() => {}))));
  const stuck = await service.source(silent[0], { start: silent.map(({ url }) => `${url}/1`) });
  const { id } = await stuck.start();
  await expect.poll(() => silent.filter(({ log }) => log.length), PATIENTLY).toHaveLength(40);
  expect((await crawl(threePages)).run.status).toBe("published");
  expect(silent.map(({ log }) => log.length)).toEqual(silent.map(() => 1));
  await service.api.post(`/api/runs/${id}/cancel`);
});

test.each([
  ["seconds", () => "2"],
  ["a date", () => new Date(Date.now() + 3000).toUTCString()],
])("429 with Retry-After in %s: the whole host waits, then the page is tried again", async (_, retryAfter) => {
  const site = await service.site((request) =>
    site.log.length === 2 ? { status: 429, headers: { "retry-after": retryAfter() } } : threePages(request),
  );
  const run = await (await service.source(site, { start: [`${site.url}/1`, `${site.url}/3`] })).crawl();
  expect(gapsOf(site)[1]).toBeGreaterThanOrEqual(2000);
  expect(run.report).toMatchObject({ complete: true, warnings: [], figures: { records: 50 } });
});

test("a passing fault is tried again after a wait", async () => {
  let failures = 1;
  const { site, run } = await crawl((request) =>
    request.path === "/2" && failures-- ? { status: 502 } : threePages(request),
  );
  expect([run.report.complete, site.paths()]).toEqual([true, ["/1", "/2", "/2", "/3"]]);
  expect(gapsOf(site)[2]).toBeGreaterThanOrEqual(1000);
});

test("a block is reported, and the crawler stops asking", async () => {
  const site = await service.site(() => ({ status: 403 }));
  const start = Array.from({ length: 50 }, (_, n) => `${site.url}/${n}`);
  const run = await (await service.source(site, { start })).crawl();
  expect(run.status).toBe("failed");
  expect(run.report.reasons[0]).toContain("does not work around a block");
  expect(site.paths()).toHaveLength(20);
});

test("an unchanged page is not sent again", async () => {
  const site = await service.site(({ headers }) =>
    headers["if-none-match"] === '"v1"' ? { status: 304 } : { body: listPage(shops(5)), headers: { etag: '"v1"' } },
  );
  const source = await service.source(site);
  for (const _ of [1, 2, 3]) expect((await source.crawl()).report.figures.records).toBe(5);
  const conditions = site.log.filter(({ path }) => path === "/1").map(({ headers }) => headers["if-none-match"]);
  expect(conditions).toEqual([undefined, '"v1"', '"v1"']);
});
