import fc from "fast-check";
import { expect, test } from "vitest";
import { readAnyPage } from "../../server/document/read-document.ts";
import { applyWrapper } from "../../server/wrapper/apply.ts";
import { discoverRecords } from "../../server/wrapper/discover.ts";
import { learnWrapper } from "../../server/wrapper/learn.ts";
import { repairWrapper } from "../../server/wrapper/repair.ts";
import { agendaPdf, casesOf } from "../support/agendas.ts";
import { tablePdf, textPdf } from "../support/pdf.ts";
import { itemsPdf, listPdf, sitesOf, WIDTHS } from "./generated.ts";

const RUNS = { seed: 18, numRuns: Number(process.env.TEST_PROPERTY_RUNS ?? 12), endOnFailure: true };
const COUNT = 70;
const seeds = fc.integer({ min: 1, max: 1e6 });
const threeRecords = fc.uniqueArray(fc.nat(COUNT - 1), { minLength: 3, maxLength: 3 });
const only = (fields, records) =>
  records.map((record) => Object.fromEntries(fields.map((field) => [field, record[field]])));

async function learnedFrom(bytes, examples, options = {}) {
  const page = await readAnyPage("list.pdf", bytes);
  return applyWrapper(learnWrapper([{ page, records: examples }], options), page);
}

test("any three rows teach a table, whatever its columns, rules, wraps and page breaks", async () => {
  const layouts = fc.record({
    fields: fc.shuffledSubarray(Object.keys(WIDTHS), { minLength: 4 }),
    nameWidth: fc.integer({ min: 90, max: 220 }),
    style: fc.constantFrom("bare", "lines", "grid", "stripes"),
    align: fc.constantFrom("top", "middle", "bottom"),
    padding: fc.integer({ min: 1, max: 5 }),
    size: fc.integer({ min: 7, max: 10 }),
    repeatsHeader: fc.boolean(),
    top: fc.integer({ min: 70, max: 600 }),
  });
  const property = fc.asyncProperty(
    layouts,
    seeds,
    threeRecords,
    async ({ fields, nameWidth, ...layout }, seed, taught) => {
      const records = only(fields, sitesOf(COUNT, seed));
      const [widths] = only(fields, [{ ...WIDTHS, name: nameWidth }]);
      expect(
        await learnedFrom(
          await listPdf(records, { ...layout, widths }),
          taught.map((n) => records[n]),
        ),
      ).toEqual(records);
    },
  );
  await fc.assert(property, RUNS);
});

test("any three items teach an agenda, over columns and pages", async () => {
  const layouts = fc.record({
    columns: fc.constantFrom(1, 2),
    size: fc.integer({ min: 8, max: 12 }),
    align: fc.constantFrom("left", "justify"),
  });
  const property = fc.asyncProperty(layouts, seeds, threeRecords, async (layout, seed, taught) => {
    const records = only(["licence", "name", "address", "expires"], sitesOf(COUNT, seed));
    expect(
      await learnedFrom(
        await itemsPdf(records, layout),
        taught.map((n) => records[n]),
      ),
    ).toEqual(records);
  });
  await fc.assert(property, { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 2) });
});

test("one example teaches a name inside a sentence", async () => {
  const records = only(["applicant", "address"], casesOf(6));
  expect(await learnedFrom(await agendaPdf("March 4, 2027", casesOf(6)), [records[1]], { expectsList: true })).toEqual(
    records,
  );
});

test("a wrapper reads next week's agenda, whose sections are others", async () => {
  const agenda = async (section, cases) =>
    readAnyPage(
      "a.pdf",
      await textPdf([
        `# ${section}`,
        ...cases.flatMap((one, n) => ["", `${n + 1}. ${one.case}`, `Site: ${one.address}`]),
      ]),
    );
  const [first, next] = [casesOf(3), casesOf(2, 3)].map((cases) => only(["case", "address"], cases));
  const wrapper = learnWrapper([{ page: await agenda("New cases", first), records: first }]);
  expect(applyWrapper(wrapper, await agenda("Continued cases", next))).toEqual(next);
});

test("an address over two lines is taught, in records that have only a heading between them", async () => {
  const records = sitesOf(5).map(({ name, address }) => ({ name, address: `${address} Northby, MA 01234` }));
  const lines = records.flatMap(({ name, address }) => [
    "",
    `# ${name}`,
    ...address.split(/ (?=Northby)/),
    "Open daily",
  ]);
  expect(await learnedFrom(await textPdf(lines), records.slice(0, 3))).toEqual(records);
});

test("a town that also stands in a name is taught from its own column", async () => {
  const records = ["Troy", "Avon", "Lee", "Hull", "Ware"].map((town, n) => ({
    name: `${town} Fire Hall`,
    address: `${n + 1} Elm St`,
    town,
  }));
  records.unshift({ name: "Byron Camp", address: "9 Shore Rd", town: "Huron" });
  expect(
    await learnedFrom(
      await tablePdf([["Name", "Address", "Town"], ...records.map(Object.values)]),
      records.slice(0, 3),
    ),
  ).toEqual(records);
});

test("a table is found with no examples, and its wrapper repaired for a list in another layout", async () => {
  const records = sitesOf(20);
  const page = await readAnyPage("a.pdf", await listPdf(records));
  expect(discoverRecords([page])[0].map((record) => record.address)).toEqual(records.map(({ address }) => address));
  const items = await readAnyPage(
    "b.pdf",
    await textPdf(records.flatMap((one) => ["", `# ${one.name}`, `Site: ${one.address}`])),
  );
  const known = only(["name", "address"], records);
  const { wrapper } = repairWrapper(learnWrapper([{ page, records: known.slice(0, 3) }]), [items], known);
  expect([wrapper.documents, applyWrapper(wrapper, items)]).toEqual([true, known]);
});
