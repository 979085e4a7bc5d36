import { expect, onTestFinished, test } from "vitest";
import { ANY_DATABASE } from "../support/databases.ts";
import { listPage, pagedAnswer, shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE, {}, { empty: true });

test.each([
  ["is refused", "22000", ["Shop 0"]],
  ["finds the disk full, and the page is fetched again", "53100", ["Shop 0", "Shop 9000"]],
])("a page that is staged in steps leaves no record if its last step %s", async (_, errcode, names) => {
  const sql = (text) => service.context.db.script(text);
  await sql(`create function refuse() returns trigger language plpgsql as $$ begin raise 'No' using errcode = '${errcode}'; end $$;
    create trigger refuse before update on frontier for each row when (new.record_count > 1000) execute function refuse()`);
  onTestFinished(() => sql("drop function refuse cascade"));
  const editions = [shops(1200, 1), shops(1, 9000)];
  const site = await service.site(({ path }) => {
    if (path === "/robots.txt") return undefined;
    return listPage(path === "/large" ? editions.shift() : shops(1));
  });
  const source = await service.source(site, { start: [`${site.url}/large`, `${site.url}/small`] });
  await source.crawl();
  expect(Object.keys(await source.ids()).sort()).toEqual(names);
});

test.each([
  [1, 1],
  [0, 40],
])("with a delay of %i ms, a page that could not be stored ends its list within %i requests", async (delayMs, most) => {
  const sql = (text) => service.context.db.script(text);
  await sql("alter table frontier add constraint refuse check (record_count <> 7) not valid");
  onTestFinished(() => sql("alter table frontier drop constraint refuse"));
  const site = await service.site(pagedAnswer(shops(700), 7));
  const { status } = await (await service.source(site, { delayMs })).crawl();
  expect(status).toBe("failed");
  expect(site.paths().length).toBeLessThanOrEqual(most);
});

test("a page of several steps is whole", async () => {
  const source = await service.source(await service.site(() => listPage(shops(2001))));
  const { progress, report } = await source.crawl();
  expect([progress.records, report.changes.added]).toEqual([2001, 2001]);
});
