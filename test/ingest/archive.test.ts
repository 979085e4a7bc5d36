import { expect, test } from "vitest";
import { ANY_DATABASE } from "../support/databases.ts";
import { listPage, pagedAnswer, shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const heard = (cases, note) => cases.map((one) => ({ ...one, note }));
const historyOf = async (source, name) =>
  (await service.api.get(`/api/layers/${source.name}/features/${(await source.ids())[name]}/history`)).map(
    ({ record }) => record.note,
  );

async function archiveOf(answer, keys = () => ({})) {
  const site = await service.site(answer);
  const source = await service.source(site, { archive: true, key: undefined, ...keys(site) });
  const show = (now) => {
    site.answer = now;
    return source.crawl();
  };
  return { ...source, show, first: await source.crawl() };
}

test("a shorter list is published, and what the site has dropped stays", async () => {
  const source = await archiveOf(pagedAnswer(shops(8)));
  const ids = await source.ids();
  const second = await source.show(pagedAnswer(shops(3, 8)));
  expect(second).toMatchObject({ status: "published", report: { changes: { added: 3 }, unseen: { archived: 8 } } });
  for (const from of [11, 12]) await source.show(pagedAnswer(shops(1, from)));
  expect(await source.ids()).toMatchObject(ids);
  const features = await source.features();
  expect(features).toHaveLength(13);
  expect(features.find(({ id }) => id === ids["Shop 0"]).properties.src_last_seen).toBe(source.first.observedAt);
  expect(await source.alerts()).toEqual([]);
});

test("a case that returns is one feature, however its address is spelt", async () => {
  const source = await archiveOf(pagedAnswer(heard(shops(4), "May 6, 2025")));
  await source.show(pagedAnswer(heard(shops(3, 4), "June 3, 2025")));
  await source.show(pagedAnswer(heard([{ ...shops(1)[0], address: "1 Mill Road" }, ...shops(2, 7)], "July 1, 2025")));
  expect(await source.features()).toHaveLength(9);
  expect(await historyOf(source, "Shop 0")).toEqual(["May 6, 2025", "July 1, 2025"]);
});

test.each([
  ["first", ["June 3, 2025", "May 6, 2025"]],
  ["last", ["May 6, 2025", "June 3, 2025"]],
])("of two hearings that are listed at once, the later stands, with its page %s", async (_, dates) => {
  const pageOf = (date) => listPage(heard([...shops(1), ...shops(3, date.startsWith("May") ? 1 : 4)], date));
  const both = ({ path }) => dates[path.slice(1) - 1] && pageOf(dates[path.slice(1) - 1]);
  const source = await archiveOf(both, ({ url }) => ({ start: [`${url}/1`, `${url}/2`] }));
  expect(source.first.report).toMatchObject({
    figures: { records: 7 },
    warnings: [expect.stringContaining("1 listing is of a case that came up again later")],
  });
  expect((await source.show(both)).report.changes).toEqual({ added: 0, changed: 0, moved: 0, gone: 0 });
  expect(await historyOf(source, "Shop 0")).toEqual(["May 6, 2025", "June 3, 2025"]);

  // The later page goes, and the earlier one does not take its place.
  await source.show((request) => (both(request)?.includes("May") ? both(request) : listPage(shops(3, 20))));
  expect(await historyOf(source, "Shop 0")).toEqual(["May 6, 2025", "June 3, 2025"]);
});

test("a fault in the new page is not hidden by the old ones", async () => {
  const source = await archiveOf(pagedAnswer(shops(60)));
  const phoneless = shops(6, 60).map(({ phone: _, ...rest }) => rest);
  const held = await source.show(pagedAnswer([...shops(60), ...phoneless]));
  expect(held.report.reasons).toEqual(['The share of records with "phone" fell from 100% to 0% in what is new.']);
});

test("a list with nothing in it is held", async () => {
  const source = await archiveOf(pagedAnswer(shops(8)));
  expect((await source.show(pagedAnswer([]))).status).toBe("held");
  expect(await source.features()).toHaveLength(8);
});

test("an archive that is made a plain list is held before its old records go", async () => {
  const source = await archiveOf(pagedAnswer(shops(8)));
  await source.show(pagedAnswer(shops(8, 8)));
  await source.change({ archive: false });
  expect((await source.crawl()).report.reasons).toContainEqual(expect.stringContaining("the 8 of its records"));
});
