import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ANY_DATABASE, DATABASES } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { csvOf, importInto } from "../support/imports.ts";
import { learnFrom, listPage, shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const each = (records, change) => records.map(change);
const renamed = (record, names) =>
  Object.fromEntries(Object.entries(record).map(([field, value]) => [names[field] ?? field, value]));
const register = (count, from = 0) =>
  shops(count, from).map(({ name, address, phone }, n) => ({
    licence: String(100 + from + n).padStart(6, "0"),
    name,
    address,
    phone,
    issued: `2024-03-${String((n % 28) + 1).padStart(2, "0")}`,
  }));

/** The layer's ids, by the shop's name under whatever field it stands. */
async function idsOf(service, layer) {
  const { features } = await service.api.get(`/layers/${layer}.geojson`);
  return features
    .map(({ id, properties }) => `${/shop \d+/i.exec(Object.values(properties))[0].toLowerCase()} ${id}`)
    .sort();
}

describe.each(DATABASES)("on $kind", ({ kind, skip }) => {
  if (skip) return test.skip("needs PostgreSQL");
  const service = serviceOn(kind);
  const records = shops(6);
  const taught = (change) => learnFrom(listPage(records), each(records.slice(0, 3), change));

  test.each([
    ["the first field is renamed", (one) => renamed(one, { name: "business" }), "address"],
    ["the address is renamed", (one) => renamed(one, { address: "where" }), "where"],
    ["another field comes first", ({ phone, ...rest }) => ({ phone, ...rest }), "address"],
    ["two fields swap names", (one) => renamed(one, { name: "note", note: "name" }), "address"],
  ])("teaching again keeps the ids when %s", async (_, change, address) => {
    const source = await service.source(await service.site(() => listPage(records)), { key: undefined });
    await source.crawl();
    const ids = await idsOf(service, source.name);
    await source.change({ wrapper: taught(change), address });
    for (const changed of [6, 0]) {
      const { status, report } = await source.crawl();
      expect([status, report.changes.added, report.changes.gone]).toEqual(["published", 0, 0]);
      expect(report.changes.changed).toBeLessThanOrEqual(changed);
      expect(await idsOf(service, source.name)).toEqual(ids);
    }
  });

  test("a register that a spreadsheet has saved again keeps its ids, and the preview says so", async () => {
    await importInto(service, "resaved", register(20));
    const ids = await idsOf(service, "resaved");
    const rows = [...register(19), ...register(1, 50)].map((row) => ({ ...row, licence: String(Number(row.licence)) }));
    const path = join(folderWith({ "rows.csv": csvOf(rows) }), "rows.csv");
    const preview = await service.api.upload("/api/imports/preview", [path], { layer: "resaved" });
    expect(preview.turnover).toMatchObject({ kept: 19, missing: 1, lookalikes: 0 });
    expect((await importInto(service, "resaved", rows)).report.changes).toEqual({
      added: 1,
      changed: 19,
      moved: 0,
      gone: 1,
    });
    expect((await idsOf(service, "resaved")).filter((id) => ids.includes(id))).toHaveLength(19);
  });
});

describe("identity", () => {
  const service = serviceOn(ANY_DATABASE);
  let count = 0;
  const twice = async (first, second, fields) => {
    const layer = `twice-${++count}`;
    await importInto(service, layer, first, fields);
    return { layer, ids: await idsOf(service, layer), run: await importInto(service, layer, second) };
  };

  test("relearning that corrects the text of an address keeps the ids", async () => {
    const page = listPage(
      each(shops(6), (one) => ({ ...one, address: `${one.address} · Open ${one.name.at(-1)} days` })),
    );
    const examples = (address) => each(shops(3), (one) => ({ name: one.name, address: address(one) }));
    const wrapper = learnFrom(
      page,
      examples((one) => `${one.address} · Open ${one.name.at(-1)} days`),
    );
    const source = await service.source(await service.site(() => page), { key: undefined, wrapper });
    await source.crawl();
    const ids = await source.ids();
    await source.change({
      wrapper: learnFrom(
        page,
        examples((one) => one.address),
      ),
    });
    expect((await source.crawl()).report.changes).toMatchObject({ added: 0, gone: 0 });
    expect(await source.ids()).toEqual(ids);
    expect((await source.features()).map(({ properties }) => properties.address).sort()).toEqual(
      each(shops(6), (one) => one.address),
    );
  });

  test.each([
    ["only the address", ["address"]],
    ["other fields", ["phone", "address"]],
  ])("a wrapper that took %s gives its features to one that takes the name", async (_, fields) => {
    const json = JSON.stringify(shops(6));
    const only = (names) => each(shops(3), (one) => Object.fromEntries(names.map((name) => [name, one[name]])));
    const wrapper = learnFrom(json, only(fields), "json");
    const source = await service.source(await service.site(() => ({ json: shops(6) })), { key: undefined, wrapper });
    await source.crawl();
    await source.change({ wrapper: learnFrom(json, only(["name", "address"]), "json") });
    expect((await source.crawl()).report.changes).toEqual({ added: 0, changed: 6, moved: 0, gone: 0 });
  });

  test("a site that respells an address keeps its id, and a new tenant there gets another", async () => {
    const site = await service.site(() => listPage(shops(6)));
    const source = await service.source(site, { key: undefined });
    await source.crawl();
    const ids = await source.ids();
    const tenant = { ...shops(1, 70)[0], address: shops(6)[1].address };
    site.answer = () => listPage([{ ...shops(1)[0], address: "1 Mill Road, Northby" }, tenant, ...shops(4, 2)]);
    expect((await source.crawl()).report).toMatchObject({ changes: { added: 1, changed: 1 }, unseen: { missed: 1 } });
    expect(await source.ids()).toEqual({ ...ids, "Shop 70": expect.any(String) });
  });

  test("a chosen key is carried through a rename of its column", async () => {
    const rows = each(register(12), (row) => renamed(row, { phone: "Contact", address: "Site" }));
    const { layer, ids, run } = await twice(register(12), rows, { key: "phone" });
    expect(run).toMatchObject({ status: "published", settings: { key: ["Contact"], address: ["Site"] } });
    expect(run.report.warnings).toContain('The field "phone" is now "Contact".');
    expect(await idsOf(service, layer)).toEqual(ids);
  });

  test("a new licence for an old shop is a new record, also in a file whose columns were renamed", async () => {
    const rows = register(12).with(0, { ...register(1)[0], licence: "000999" });
    const { run } = await twice(
      register(12),
      each(rows, (row) => renamed(row, { licence: "Licence No" })),
    );
    expect(run.report.changes).toMatchObject({ added: 1, gone: 1 });
  });

  test("lookalikes under new keys are held, and take the old ones' place when a person agrees", async () => {
    const listed = (offset) => listPage(each(shops(8), (one, n) => ({ ...one, note: `Ref R${n + offset}` })));
    const site = await service.site(() => listed(100));
    const source = await service.source(site, { key: "note" });
    await source.crawl();
    const ids = await source.ids();
    site.answer = () => listed(200);
    const held = await source.crawl();
    expect([held.status, held.report.reasons]).toEqual(["held", [expect.stringContaining("8 of the 8 records")]]);
    expect(await source.ids()).toEqual(ids);
    const published = await service.ended((await service.api.post(`/api/runs/${held.id}/publish`)).id);
    expect(published.report.changes).toMatchObject({ added: 8, gone: 8 });

    site.answer = () => listed(300);
    await source.change({ gate: { ids: 1 } });
    expect((await source.crawl()).status).toBe("published");
  });

  test.each([
    ["other shops", register(12, 40), undefined],
    [
      "next month's meetings at the same places",
      each(register(12), (row) => ({ ...row, issued: row.issued.replace("-03-", "-04-") })),
      "name,issued",
    ],
  ])("a list of %s publishes", async (_, rows, key) => {
    const { run } = await twice(register(12), rows, { key });
    expect(run).toMatchObject({ status: "published", report: { changes: { added: 12, gone: 12 } } });
  });

  test("a feature that comes back after a rename has its id", async () => {
    const { layer, ids } = await twice(register(12), register(11));
    const rows = each(register(12), (row) => renamed(row, { licence: "Permit" }));
    await importInto(service, layer, rows.slice(0, 11));
    await importInto(service, layer, rows);
    expect(await idsOf(service, layer)).toEqual(ids);
  });

  const field = fc.nat(9);
  const RESAVINGS = [
    (text) => text.replace(/^0+(?=\d+$)/, ""),
    (text) => text.replace(/^(\d{4})-0?(\d+)-0?(\d+)$/, "$2/$3/$1"),
    (text) => text.toUpperCase(),
    (text) => text.replace(/ Rd$/i, " Road").replace(/ St$/i, " Street"),
    (text) => text.replace(/^(\d{3})-(\d{3})-/, "($1) $2-"),
  ];
  const change = fc.oneof(
    field.map((at) => (rows, step) => {
      const fields = Object.keys(rows[0]);
      const from = fields[at % fields.length];
      return each(rows, (row) =>
        renamed(row, { [from]: /address/i.test(from) ? `Address ${step}` : `Column ${step}` }),
      );
    }),
    field.map((at) => (rows) => {
      const first = Object.keys(rows[0])[at % Object.keys(rows[0]).length];
      return each(rows, (row) => ({ [first]: row[first], ...row })).reverse();
    }),
    fc
      .nat(3)
      .map(
        (kinds) => (rows, step) => each(rows, (row, n) => ({ [`Added ${step}`]: `v${kinds ? n % kinds : n}`, ...row })),
      ),
    fc
      .constantFrom(...RESAVINGS)
      .map(
        (resave) => (rows) =>
          each(rows, (row) => Object.fromEntries(Object.entries(row).map(([name, text]) => [name, resave(text)]))),
      ),
  );

  test("ids never change under renames, reorders, additions and re-savings", async () => {
    const steps = fc.array(fc.array(change, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 2 });
    const key = fc.constantFrom(undefined, "licence", "name,address", "phone,issued", "issued");
    const property = fc.asyncProperty(key, steps, async (chosen, imports) => {
      const layer = `property-${++count}`;
      let [rows, step] = [register(30), 0];
      await importInto(service, layer, rows, { key: chosen });
      const ids = await idsOf(service, layer);
      for (const changes of imports) {
        rows = changes.reduce((all, apply) => apply(all, ++step), rows);
        expect((await importInto(service, layer, rows)).report.reasons).toEqual([]);
        expect(await idsOf(service, layer)).toEqual(ids);
      }
    });
    await fc.assert(property, { seed: 12, numRuns: Number(process.env.TEST_PROPERTY_RUNS ?? 20), endOnFailure: true });
  });
});
