import { expect, test } from "vitest";
import { followRun } from "../../server/cli/support/follow-run.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { learnFrom, listPage, shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);

const row = ({ name, address, phone, note, link }) =>
  `<tr><td>${phone}</td><td><b>${name}</b></td><td>${note}</td><td>${address}</td>${link ? `<td><a href="${link}">More</a></td>` : ""}</tr>`;
const redesigned = (records) => `<!doctype html><h1>Our shops</h1><table>${records.map(row).join("\n")}</table>`;

/** A crawled source, and a way to crawl it again with another first page. */
async function crawled(keys = {}) {
  const site = await service.site(({ path }) => (path === "/1" ? listPage(shops(12)) : undefined));
  const source = await service.source(site, keys);
  await source.crawl();
  const recrawl = (page) =>
    Object.assign(site, { answer: ({ path }) => (path === "/1" ? page : undefined) }) && source.crawl();
  const wrappers = async () =>
    (await service.api.get(`/api/sources/${source.name}/wrappers`)).map(({ origin, current }) => [origin, current]);
  const alerts = async () => (await source.alerts()).map(({ kind }) => kind);
  return { source, recrawl, wrappers, alerts, ids: await source.ids() };
}

test("a redesign is repaired, keeping the ids and the old wrapper", async () => {
  const { source, recrawl, wrappers, alerts, ids } = await crawled();
  const run = await recrawl(redesigned(shops(13)));
  expect(run).toMatchObject({
    status: "published",
    trigger: "repair",
    report: { changes: { added: 1, changed: 0, moved: 0 } },
  });
  expect(await source.ids()).toMatchObject(ids);
  expect([await wrappers(), await alerts()]).toEqual([
    [
      ["given", false],
      ["repaired", true],
    ],
    ["repaired"],
  ]);
  expect(await recrawl(redesigned(shops(13)))).toMatchObject({ status: "published", trigger: "manual" });
});

test("a command that looks only when the repair is over still reports the repair", async () => {
  const { basisRunId, id } = await (await crawled()).recrawl(redesigned(shops(13)));
  const printed = [];
  await followRun(service.api, basisRunId, (line) => printed.push(line));
  expect(printed).toEqual([expect.stringContaining(`run ${id} is published`)]);
});

test.each([
  ["most of its records are new", shops(14, 8), "Only 4 of the 14 records"],
  ["it fails the gate", shops(6), "fell from 12 to 6"],
])("a repair is only offered when %s", async (_, records, reason) => {
  const { source, recrawl, wrappers, alerts, ids } = await crawled();
  const run = await recrawl(redesigned(records));
  expect(run).toMatchObject({
    status: "held",
    trigger: "repair",
    report: { reasons: [expect.stringContaining(reason)] },
  });
  expect([await source.ids(), await alerts(), (await wrappers())[0]]).toEqual([ids, ["held"], ["given", true]]);
  await service.ended((await service.api.post(`/api/runs/${run.id}/publish`)).id);
  expect((await wrappers())[1]).toEqual(["repaired", true]);
  expect((await service.api.get(`/api/sources/${source.name}`)).state).toBe("good");
});

test.each([
  ["an error page", "<h1>Back soon</h1><p>We are doing maintenance.</p>", {}],
  ["a list that has only shrunk", listPage(shops(4)), {}],
  ["a source with repair switched off", redesigned(shops(12)), { repair: false }],
])("%s is held with no repair", async (_, page, keys) => {
  const { source, recrawl, wrappers, alerts, ids } = await crawled(keys);
  expect(await recrawl(page)).toMatchObject({ status: "held", trigger: "manual", repairRunId: null });
  expect([await source.ids(), await alerts(), await wrappers()]).toEqual([ids, ["held"], [["given", true]]]);
});

test("a list and its detail pages that are redesigned together are both repaired", async () => {
  const records = shops(10).map((shop, n) => ({ ...shop, link: `/shop/${n}` }));
  const extras = records.map((_, n) => ({ licence: `L-${4000 + n * 7}`, seats: `${20 + n} seats inside` }));
  const oldDetail = (n) => `<h1>Shop</h1><p id="licence">${extras[n].licence}</p><p id="seats">${extras[n].seats}</p>`;
  const newDetail = (n) =>
    `<dl><dt>Room</dt><dd>${extras[n].seats}</dd><dt>Permit</dt><dd>${extras[n].licence}</dd></dl>`;
  const answer =
    (list, detail) =>
    ({ path }) =>
      path === "/1" ? list(records) : /^\/shop\//.test(path) ? detail(Number(path.slice(6))) : undefined;
  const site = await service.site(answer(listPage, oldDetail));
  const source = await service.source(site, {
    wrapper: learnFrom(listPage(records), records.slice(0, 3)),
    detail: { link: "link", wrapper: learnFrom(oldDetail(0), [extras[0]]) },
  });
  await source.crawl();
  site.answer = answer(redesigned, newDetail);
  const unchanged = { status: "published", report: { changes: { added: 0, changed: 0, moved: 0, gone: 0 } } };
  expect(await source.crawl()).toMatchObject({ ...unchanged, trigger: "repair", wrapperVersion: 3 });
  expect(await source.crawl()).toMatchObject({ ...unchanged, trigger: "manual", wrapperVersion: 3 });
});
