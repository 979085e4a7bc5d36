import { describe, expect, test } from "vitest";
import { DATABASES } from "../support/databases.ts";
import { listPage, pagedAnswer, shops } from "../support/northby.ts";
import { CLOSELY, serviceOn } from "../support/service.ts";

const PAGES = 90;
const chain = pagedAnswer(shops(PAGES * 2), 2);
const upTo = (last) => Array.from({ length: last }, (_, n) => `/${n + 1}`);
const endless = ({ path }) => listPage(shops(1, Number(path.slice(1))), `/${Number(path.slice(1)) + 1}`);

describe.each(DATABASES.filter(({ skip }) => !skip))("with no delay, on $kind", ({ kind }) => {
  const service = serviceOn(kind);

  test.each([
    ["ends", chain, {}, PAGES],
    ["stops at its cap", chain, { maxPages: 47 }, 47],
    ["leads back to its middle", (to) => (to.path === "/61" ? listPage(shops(2, 120), "/5") : chain(to)), {}, 61],
  ])("a list that %s is asked for each page once, in order", async (_, answer, keys, pages) => {
    const site = await service.site(answer);
    const run = await (await service.source(site, keys)).crawl();
    expect(site.paths()).toEqual(upTo(pages));
    expect(run.progress).toMatchObject({ pagesDone: pages, pagesPending: 0, records: 2 * pages });
  });

  test("a redirect and a passing fault on the way lose no page", async () => {
    let faults = 1;
    const site = await service.site((request) => {
      if (request.path === "/30") return { status: 302, headers: { location: "/30.0" } };
      return request.path === "/55" && faults-- > 0 ? { status: 500 } : chain(request);
    });
    const run = await (await service.source(site)).crawl();
    expect(run.report).toMatchObject({ complete: true, changes: { added: 2 * PAGES } });
    expect(site.paths()).toHaveLength(PAGES + 2);
  });

  test("a page that cannot be stored fails alone, and those before it in its batch are kept", async () => {
    const site = await service.site(chain);
    const { db } = service.context;
    await db.script(
      `alter table staged_records add constraint refused check (record ->> 'name' <> '${shops(1, 50)[0].name}') not valid`,
    );
    const run = await (await service.source(site))
      .crawl()
      .finally(() => db.script("alter table staged_records drop constraint refused"));
    expect(run.progress).toMatchObject({ pagesDone: 25, pagesFailed: 1, records: 50 });
    expect(run.report).toMatchObject({ complete: false, gaps: [expect.stringContaining("/26 could not be read")] });
  });

  test("a long list gives way to a short one, and stops when it is cancelled", async () => {
    const site = await service.site((request) => (request.path === "/small" ? listPage(shops(3)) : endless(request)));
    const [large, small] = [await service.source(site), await service.source(site, { start: `${site.url}/small` })];
    const { id } = await large.start();
    await expect.poll(() => site.paths().length, CLOSELY).toBeGreaterThan(5);
    const waiting = await small.start();
    const before = site.paths().length;
    expect(await service.ended(waiting.id)).toMatchObject({ status: "published" });
    expect(site.paths().indexOf("/small") - before).toBeLessThanOrEqual(60);

    await service.api.post(`/api/runs/${id}/cancel`);
    const atCancel = site.paths().length;
    expect(await small.crawl()).toMatchObject({ status: "published" });
    expect(site.paths().length - atCancel).toBeLessThanOrEqual(60);
  });
});
