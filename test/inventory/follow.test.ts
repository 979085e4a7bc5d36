import { expect, test } from "vitest";
import { explainChanges } from "../../server/analysis/inventory/explain-change.ts";
import { lineUp } from "../../server/analysis/inventory/line-up.ts";
import { typedColumns } from "../../server/analysis/inventory/typed-columns.ts";
import { Holdings } from "../support/holdings.ts";

const [PHONE, OTHER_PHONE] = ["617-555-0101", "617-555-0202"];
const shop = (name, address, more = {}) => ({ name, address, ...more });
const owl = (address, more) => shop("Fable Owl Pizza", address, more);

/** Each step is a month, in which some sources are read. Gives the last view, and what changed in the last month. */
function after(steps, key = undefined) {
  const holdings = new Holdings();
  const views = steps.map((sources, month) => {
    for (const [source, rows] of Object.entries(sources))
      holdings.look(source, `2025-0${month + 1}-01`, [shop("Steady", "99 Ash Rd"), ...rows], key);
    return holdings.merge();
  });
  const [before, now] = [views.at(-2) ?? views[0], views.at(-1)];
  const isNew = (row, others) => !others.some((other) => JSON.stringify(other) === JSON.stringify(row));
  const differing = (ones, others) =>
    ones.rows.filter((row) => row.record.name !== "Steady" && isNew(row, others.rows));
  const changes = [...explainChanges(differing(before, now), differing(now, before), before.at).values()].sort();
  return { ...now, open: now.open.filter(({ record }) => record.name !== "Steady"), changes };
}

test.each([
  ["its phone and name", owl("1 Mill Rd", { phone: PHONE }), owl("7 Quay St", { phone: PHONE }), ["moved"]],
  ["its licence", owl("1 Mill Rd", { licence: "7" }), shop("Marble Fox", "7 Quay St", { licence: "7" }), ["moved"]],
  [
    "its page",
    owl("1 Mill Rd", { url: "https://www.a.example/owl/" }),
    shop("Marble Fox", "1 Mill Rd", { url: "a.example/owl?utm_source=x" }),
    ["renamed"],
  ],
  [
    "its phone and door",
    owl("1 Mill Rd", { phone: PHONE }),
    shop("Marble Fox", "1 Mill Rd", { phone: PHONE }),
    ["renamed"],
  ],
  [
    "a new licence",
    owl("1 Mill Rd", { phone: PHONE, licence: "7" }),
    owl("7 Quay St", { phone: PHONE, licence: "88" }),
    ["moved"],
  ],
  [
    "a new tenant",
    owl("1 Mill Rd", { phone: PHONE }),
    shop("Marble Fox", "1 Mill Rd", { phone: OTHER_PHONE }),
    ["closed", "opened"],
  ],
  [
    "a new tenant, and the old phone",
    owl("1 Mill Rd", { phone: PHONE, category: "Food" }),
    shop("Marble Fox", "1 Mill Rd", { phone: PHONE, category: "Nails" }),
    ["closed", "opened"],
  ],
  [
    "a number given out again",
    owl("1 Mill Rd", { phone: PHONE }),
    shop("Marble Fox", "7 Quay St", { phone: PHONE }),
    ["closed", "opened"],
  ],
  [
    "its owner and name",
    owl("1 Mill Rd", { licensee: "Holt LLC", licence: "7" }),
    owl("7 Quay St", { licensee: "Holt LLC", licence: "88" }),
    ["moved"],
  ],
  [
    "a group's page",
    owl("1 Mill Rd", { phone: PHONE, website: "a.example" }),
    shop("Marble Fox", "7 Quay St", { phone: OTHER_PHONE, website: "a.example" }),
    ["closed", "opened"],
  ],
  [
    "a licence that is given",
    owl("1 Mill Rd", { status: "Pending" }),
    owl("1 Mill Rd", { status: "Active" }),
    ["opened"],
  ],
  ["a licence that is refused", owl("1 Mill Rd", { status: "Pending" }), owl("1 Mill Rd", { status: "Denied" }), []],
  [
    "a licence that is being renewed",
    owl("1 Mill Rd", { status: "Active" }),
    owl("1 Mill Rd", { status: "Pending" }),
    ["details changed"],
  ],
  ["its name alone", owl("1 Mill Rd"), owl("7 Quay St"), ["closed", "opened"]],
  ["a status", owl("1 Mill Rd", { status: "Active" }), owl("1 Mill Rd", { status: "Out of business" }), ["closed"]],
  [
    "a status that passes",
    owl("1 Mill Rd", { status: "Open" }),
    owl("1 Mill Rd", { status: "Closed now" }),
    ["details changed"],
  ],
  [
    "a closing date",
    owl("1 Mill Rd", { "Date closed": "" }),
    owl("1 Mill Rd", { "Date closed": "1/20/2025" }),
    ["closed"],
  ],
  [
    "a closing date to come",
    owl("1 Mill Rd", { "Date closed": "" }),
    owl("1 Mill Rd", { "Date closed": "9/1/2025" }),
    ["details changed"],
  ],
])("within a source, %s", (_, was, is, changes) => {
  expect(after([{ guide: [was] }, { guide: [is] }]).changes).toEqual(changes);
});

test("a source that gives a new tenant the old one's row is not believed", () => {
  const steps = [
    { guide: [owl("1 Mill Rd", { phone: PHONE })] },
    { guide: [shop("Marble Fox", "1 Mill Rd", { phone: OTHER_PHONE })] },
  ];
  expect(after(steps, "address")).toMatchObject({ changes: ["closed", "opened"], doubts: [], vacancies: [] });
});

test("a chain's phone and page tie no branch to another, even where only a source without them lists two", () => {
  const chain = { phone: PHONE, website: "owl.example" };
  const steps = [
    {
      guide: [owl("1 Mill Rd", chain)],
      licences: [owl("1 Mill Rd"), owl("2 Kent Ave")],
      chamber: [owl("2 Kent Ave", chain)],
    },
    { guide: [owl("7 Quay St", chain)], licences: [owl("7 Quay St"), owl("2 Kent Ave")] },
  ];
  expect(after(steps)).toMatchObject({ changes: ["closed", "opened"], doubts: [] });
});

test("doubt stays apart, as a suggestion", () => {
  const { open, doubts } = after([{ guide: [owl("1 Mill Rd")] }, { guide: [owl("7 Quay St")] }]);
  expect(open).toHaveLength(1);
  expect(doubts).toMatchObject([{ evidence: ["same name", "one listing ended as the other began"] }]);
});

test("a namesake whose address has no pin is suggested", () => {
  expect(after([{ guide: [owl("1 Mill Rd")], chamber: [owl("The old mill")] }]).doubts).toHaveLength(1);
});

test.each([
  ["Fable Owl Pizzeria", 1],
  ["Fable Wol Pizza", 1],
  ["Fable Owl Dental", 1],
  ["Marble Fox", 2],
])("at one door with one phone, a later source's %s makes %i", (name, rows) => {
  const { open } = after([
    { guide: [owl("1 Mill Rd", { phone: PHONE })] },
    { chamber: [shop(name, "1 Mill Rd", { phone: PHONE })] },
  ]);
  expect([open.length, open.at(-1).record.name]).toEqual([rows, name]);
});

test("one company's next business is not its last, though it keeps the phone", () => {
  const run = (DBA, address) => ({ DBA, address, "Legal name": "Holt Holdings LLC", phone: PHONE });
  expect(
    after([{ licences: [run("Fable Owl", "1 Mill Rd")] }, { licences: [run("Marble Fox", "7 Quay St")] }]).changes,
  ).toEqual(["closed", "opened"]);
});

test.each([
  ["Harvard Sq. Books", "HARVARD SQUARE BOOKS", 1],
  ["Green Lantern Bookstore", "GREEN LANTERN BOOKS", 1],
  ["Fable", "FABLE #7312", 1],
  ["Mass Ave Diner", "MASSACHUSETTS AVENUE DINER", 1],
  ["Harvard Square Dental", "HARVARD SQUARE BOOKS", 2],
])("at one door with no phone, %s and %s make %i", (name, other, rows) => {
  expect(after([{ guide: [shop(name, "1 Mill Rd")], licences: [shop(other, "1 Mill Rd")] }]).open).toHaveLength(rows);
});

test("neighbours that share a reception's phone stay two", () => {
  const both = [shop("Mill Dental", "1 Mill Rd", { phone: PHONE }), shop("Mill Physio", "1 Mill Rd", { phone: PHONE })];
  expect(after([{ guide: both, chamber: both.slice(1) }]).open).toHaveLength(2);
});

test("a source that lags moves nothing back, and is no news when it catches up", () => {
  const [old, moved] = [owl("1 Mill Rd", { phone: PHONE }), owl("7 Quay St", { phone: PHONE })];
  const steps = [{ guide: [old], chamber: [] }, { guide: [moved] }, { chamber: [old] }];
  expect(after(steps)).toMatchObject({
    changes: ["details changed"],
    open: [
      { record: { address: "7 Quay St" }, facts: { conflicts: "address: 7 Quay St (guide) or 1 Mill Rd (chamber)" } },
    ],
  });
  expect(after([...steps, { chamber: [moved] }]).changes).toEqual(["details changed"]);
});

test("a closure is disputed while another source lists the business, and is counted once", () => {
  const licence = (status, number = "7") => owl("1 Mill Rd", { status, licence: number });
  const steps = [{ guide: [owl("1 Mill Rd")], licences: [licence("Active")] }, { licences: [licence("Closed")] }];
  expect(after(steps)).toMatchObject({ changes: ["closed, but still listed"], vacancies: [] });
  expect(after([...steps, { guide: [] }])).toMatchObject({
    changes: ["closure confirmed"],
    vacancies: [{ since: "2025-02-01" }],
  });
  expect(after([...steps, { licences: [] }]).open[0].facts.status).toBe("disputed");
  expect(after([...steps, { licences: [licence("Closed"), licence("Active", "99")] }]).open[0].facts.status).toBe(
    "open",
  );
});

test("one source's dropping a business closes nothing, and is told", () => {
  expect(after([{ guide: [owl("1 Mill Rd")], chamber: [owl("1 Mill Rd")] }, { guide: [] }]).changes).toEqual([
    "dropped by a source",
  ]);
});

test("where more values disagree than are quoted, the rest are counted", () => {
  const rows = Array.from({ length: 7 }, (_, n) => owl("1 Mill Rd", { note: `Visit ${n}` }));
  expect(after([{ guide: rows }]).open[0].facts.conflicts).toMatch(/^note: .* or 2 more$/);
});

test("a business that changes suites keeps its row, which has the new one", () => {
  const inSuite = (unit) => owl("1 Mill Rd", { unit });
  const steps = [
    { guide: [owl("1 Mill Rd")], chamber: [inSuite("Suite 101")], licences: [inSuite("101")] },
    { licences: [inSuite("202")] },
  ];
  expect(after(steps).open).toMatchObject([
    {
      record: { unit: "202" },
      facts: { sources: "chamber; guide; licences", conflicts: "unit: 202 (licences) or Suite 101 (chamber)" },
    },
  ]);
});

test("a business is no opening where its source is new, or says that it is old", () => {
  const old = owl("1 Mill Rd", { "Date opened": "2009-05-01" });
  expect(after([{ guide: [] }, { guide: [old], chamber: [shop("Marble Fox", "7 Quay St")] }]).changes).toEqual([
    "seen late",
    "source added",
  ]);
});

test("a landlord's homes are never one across addresses", () => {
  const home = (address) => ({ title: "Sunny flat", address, bedrooms: "2", phone: PHONE, licence: "STR-1" });
  expect(after([{ rentals: [home("1 Mill Rd")] }, { rentals: [home("7 Quay St")] }]).changes).toEqual([
    "closed",
    "opened",
  ]);
});

test.each([
  [["business", "Tel.", "Street Address"], [], ["name", "phone", "address"]],
  [["Business Name", "DBA", "Owner", "Lic #"], [], ["legal_name", "name", "Owner", "licence"]],
  [
    ["No", "Street", "ZIP", "Owner ZIP", "phone", "mobile"],
    ["No", "Street", "ZIP"],
    ["address", "address", "postcode", "Owner ZIP", "phone", "mobile"],
  ],
  [["OBJECTID", "E-mail", "Web site", "Mailing Address"], [], ["a_OBJECTID", "email", "website", "Mailing Address"]],
  [["name", "Name"], [], ["name", "name_2"]],
  [
    ["Name of business", "Business Status", "Business End Date", "Location End Date"],
    [],
    ["name", "status", "Business End Date", "closed_on"],
  ],
])("the fields %j line up", (fields, locatedBy, columns) => {
  expect(lineUp([{ source: "a", fields, locatedBy }], []).map(({ column }) => column)).toEqual(columns);
});

test("where sources write dates and numbers in different ways, each is read in its own", () => {
  const notations = (locale) => ({
    locale,
    fields: [
      { name: "seen", type: "date" },
      { name: "fee", type: "money" },
    ],
  });
  const sources = new Map([
    ["us", notations("en-US")],
    ["br", notations("pt-BR")],
  ]);
  const lined = lineUp(
    [...sources.keys()].map((source) => ({ source, fields: ["seen", "fee"], locatedBy: [] })),
    [],
  );
  const record = { seen: "03/04/2025", fee: "1.250" };
  const read = (source) =>
    ["seen", "fee"].map((column) => typedColumns(lined, sources).plainerText({ source, record, own: record }, column));
  expect([read("us"), read("br")]).toEqual([
    ["2025-03-04", "1.25"],
    ["2025-04-03", "1250"],
  ]);
});
