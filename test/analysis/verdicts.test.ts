import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { DATABASES } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { listPage, shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const OTHERS = shops(12, 100).map(({ name, address }) => ({ name, address, licence: "" }));

describe.each(DATABASES)("verdicts on $kind", ({ kind, skip }) => {
  describe.skipIf(skip)("served", () => {
    const service = serviceOn(kind);
    const path = (layer) => `/api/comparisons/${layer}/register`;
    const named = async (layer, name) =>
      (await service.api.get(`${path(layer)}/findings`)).items.filter((one) => one.name === name);
    const review = (layer, { id }, verdict, more = {}) =>
      service.api.post(`${path(layer)}/reviews`, { feature: id, verdict, ...more });
    const worklist = async (layer, query = "") =>
      parse(await (await service.api.open(`${path(layer)}/worklist.csv${query}`)).text(), { columns: true, bom: true });
    beforeAll(() =>
      importInto(service, "register", [
        { "Licence No": "BL-500", DBA: "Rook Garage", Address: "150 Dock St", Expires: "2098-12-31" },
        { "Licence No": "BL-777", DBA: "Wren Bakery", Address: "170 Dock St", Expires: "2098-06-30" },
      ]),
    );

    test("a dismissal lasts only while the finding is the same", async () => {
      const show = async (changes) => {
        await importInto(
          service,
          "inns",
          [{ name: "Gable Inn", address: "10 Mill Rd", licence: "", ...changes }, ...OTHERS],
          { key: "name" },
        );
        return (await named("inns", "Gable Inn"))[0];
      };
      const first = await show({});
      await review("inns", first, "dismissed", { note: "Exempt" });
      expect((await show({ address: "10 Mill Road" })).review.verdict).toBe("dismissed");
      const changed = await show({ licence: "BL-500" });
      expect(changed).toMatchObject({ outcome: "number-elsewhere", review: null, lapsedReview: { note: "Exempt" } });
      expect((await worklist("inns")).find(({ name }) => name === "Gable Inn").reopened).toContain("No match found");
      await expect(review("inns", changed, "dismissed", { outcome: first.outcome })).rejects.toThrow(
        "since it was shown",
      );
      await review("inns", changed, "dismissed");
      expect(await show({ licence: "BL-777" })).toMatchObject({ outcome: "number-elsewhere", review: null });
    });

    test.each([
      ["10 Mill Rd", "10 Mill Road"],
      ["10 Lost Ln", "10 Mill Rd"],
    ])("a business is one finding after %s becomes %s", async (before, after) => {
      const page = (address) => () => listPage([{ name: "Gable Inn", address }, ...shops(12, 100)]);
      const site = await service.site(page(before));
      const source = await service.source(site, { key: ["name", "address"] });
      await source.crawl();
      site.answer = page(after);
      await source.crawl();
      const rows = (await worklist(source.name)).filter(({ name }) => name === "Gable Inn");
      expect(rows).toMatchObject([{ address: after, outcome: "No match found" }]);
    });

    test("a confirmed finding and its page outlast the listing and the pages' retention", async () => {
      const all = shops(12, 100);
      const site = await service.site(() => listPage(all));
      const source = await service.source(site, { keepPagesDays: 1 });
      await source.crawl();
      const [[kept], [other]] = [await named(source.name, "Shop 100"), await named(source.name, "Shop 101")];
      await review(source.name, kept, "confirmed", { note: "Visited" });
      await review(source.name, other, "dismissed");
      for (const note of ["One", "Two", "Three"]) {
        await service.context.db.script(
          "update runs set started_at = started_at - interval '9 days'; update saved_pages set last_fetched_at = last_fetched_at - interval '9 days'",
        );
        site.answer = () => listPage(all.slice(2).map((shop) => ({ ...shop, note })));
        expect((await source.crawl()).status).toBe("published");
      }
      expect(await source.features()).toHaveLength(10);
      const [row, ...more] = await worklist(source.name, "?verdict=confirmed");
      expect([row, more]).toMatchObject([
        { name: "Shop 100", listing: "gone", note: "Visited", reason: kept.reason },
        [],
      ]);
      expect(await (await fetch(row.saved_page)).text()).toContain("Shop 100");
      expect(await named(source.name, "Shop 101")).toEqual([]);
      await review(source.name, kept, "open");
      expect(await named(source.name, "Shop 100")).toEqual([]);
    });

    test("a licence runs to the end of its last day in the town", async () => {
      await importInto(service, "bakers", [{ name: "Wren Bakery", address: "170 Dock St" }]);
      vi.useFakeTimers({ toFake: ["Date"] });
      onTestFinished(() => vi.useRealTimers());
      const outcomes = [];
      for (const time of ["2098-06-30T23:30-04:00", "2098-07-01T00:30-04:00"]) {
        vi.setSystemTime(new Date(time));
        outcomes.push((await named("bakers", "Wren Bakery"))[0].outcome);
      }
      expect(outcomes).toEqual(["licensed", "cannot-tell"]);
    });
  });
});
