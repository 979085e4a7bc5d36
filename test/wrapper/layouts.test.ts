import { describe, expect, test } from "vitest";
import { Page } from "../../server/page/page.ts";
import { applyWrapper } from "../../server/wrapper/apply.ts";
import { each, learn, learnAndApply, pageOf, SHOPS } from "./support.ts";

const card = ({ name, address, phone }, style = "card") =>
  `<div class="${style}"><h3>${name}</h3><p class="at">${address}</p>${phone ? `<p class="tel">${phone}</p>` : ""}</div>`;
const cards = (shops) => each(shops, (shop) => card(shop));
const without = (field, at) => SHOPS.map(({ ...shop }, n) => (at.includes(n) && delete shop[field] ? shop : shop));
const ADVERT = '<div class="card promo"><h3>Advertise here!</h3><a href="/ads">Learn more</a></div>';
const WARDS = SHOPS.map((shop, n) => ({ ward: ["Old Town", "Harbour", "Hill"][n % 3], ...shop })).sort((a, b) =>
  a.ward.localeCompare(b.ward),
);
const COUNTS = SHOPS.map(({ name }, n) => ({ name, spaces: `${100 + 17 * n}`, ...(n < 4 && { free: `${90 + n}` }) }));
const CHAINS = [2, 1, 2, 3, 1].map((count, n) => ({
  name: SHOPS[n].name,
  branches: SHOPS.slice(n, n + count).map(({ address }, at) => ({
    address: `${n + 1}${address}`,
    hours: [
      { day: "Mon", open: `${7 + at}:00` },
      { day: "Sat", open: `${9 + n}:30` },
    ].slice(0, 2 - ((n + at) % 2)),
  })),
}));

const LAYOUTS = [
  ["cards", SHOPS, cards],
  ["cards, some with no phone", without("phone", [1, 4]), cards],
  ["a gap that no example had", without("phone", [4]), cards],
  [
    "a featured card styled differently",
    SHOPS,
    (shops) => each(shops, (shop, n) => (n === 4 ? card(shop, "card featured").replaceAll("h3", "h2") : card(shop))),
  ],
  ["adverts between the cards", SHOPS, (shops) => each(shops, (shop, n) => card(shop) + (n % 3 === 1 ? ADVERT : ""))],
  [
    "a table",
    without("phone", [5]),
    (shops) =>
      `<table><tr><th>Name<th>Address<th>Phone</tr>${each(shops, ({ name, address, phone = "" }) => `<tr><td>${name}<td>${address}<td>${phone}</tr>`)}</table>`,
  ],
  [
    "an empty last cell beside one of the same shape",
    COUNTS,
    (lots) =>
      `<table>${each(lots, ({ name, spaces, free = "" }) => `<tr><td>${name}</td><td>${spaces}</td><td>${free}</td></tr>`)}</table>`,
  ],
  [
    "runs of siblings",
    SHOPS,
    (shops) => each(shops, ({ name, address, phone }) => `<h3>${name}</h3><p>${address}</p><p>Tel: ${phone}</p>`),
  ],
  [
    "lines between rules",
    SHOPS,
    (shops) => shops.map(({ name, address, phone }) => `<b>${name}</b><br>${address}<br>${phone}`).join("<hr>"),
  ],
  [
    "values that share a line",
    SHOPS,
    (shops) => `<ol>${each(shops, ({ name, address, phone }) => `<li>${name}, ${address} (call ${phone})</li>`)}</ol>`,
  ],
  [
    "captions in a changing order",
    SHOPS,
    (shops) =>
      each(shops, ({ name, address, phone }, n) => {
        const rows = [`<dt>Address:</dt><dd>${address}</dd>`, `<dt>Phone:</dt><dd>${phone}</dd>`];
        return `<section><h2>${name}</h2><dl>${(n % 2 ? rows.reverse() : rows).join("")}</dl></section>`;
      }),
  ],
  [
    "a value over several nodes, and a link",
    SHOPS.map(({ name, address }, n) => ({ name, address: `${address} Northby`, link: `https://shops.test/s/${n}` })),
    (shops) =>
      each(
        shops,
        ({ name, address }, n) =>
          `<article><a href="/s/${n}">${name}</a><address>${address.replace(" Northby", "<br><i>Northby</i>")}</address></article>`,
      ),
  ],
  [
    "a repeated field",
    SHOPS.map(({ name, phone }, n) => ({ name, phones: [phone, `617-555-020${n}`, `617-555-030${n}`].slice(n % 3) })),
    (shops) =>
      each(
        shops,
        ({ name, phones }) => `<div><h3>${name}</h3><ul>${each(phones, (tel) => `<li>${tel}</li>`)}</ul></div>`,
      ),
  ],
  [
    "a heading above each group",
    WARDS,
    (shops) => each(shops, (shop, n) => (shop.ward === shops[n - 1]?.ward ? "" : `<h2>${shop.ward}</h2>`) + card(shop)),
  ],
  [
    "branches, each with hours",
    CHAINS,
    (chains) =>
      each(chains, ({ name, branches }) => {
        const hour = ({ day, open }) => `<li><b>${day}</b> <time>${open}</time></li>`;
        const branch = ({ address, hours }) =>
          `<div class="branch"><p>${address}</p><ul>${each(hours, hour)}</ul></div>`;
        return `<section><h2>${name}</h2>${each(branches, branch)}</section>`;
      }),
  ],
];

describe.each([undefined, "path", "regex"])("with only: %s", (only) => {
  test.each(LAYOUTS)("%s", (_, records, draw) => {
    expect(learnAndApply(pageOf(draw(records)), records.slice(0, 3), {}, { only })).toEqual(records);
  });
});

test.each([
  ["path", /"regex"/],
  ["regex", /"path"/],
])("only %s keeps the other kind out", (only, other) => {
  const wrapper = learn([{ page: pageOf(cards(SHOPS)), records: SHOPS.slice(0, 3) }], { only });
  expect(JSON.stringify(wrapper)).not.toMatch(other);
});

test("columns are found by their headers when they change places", () => {
  const table = (fields) =>
    pageOf(
      `<table><tr>${each(fields, (field) => `<th>${field}</th>`)}</tr>${each(SHOPS, (shop) => `<tr>${each(fields, (field) => `<td>${shop[field]}</td>`)}</tr>`)}</table>`,
    );
  const wrapper = learn([{ page: table(["name", "address", "phone"]), records: SHOPS.slice(0, 3) }]);
  expect(applyWrapper(wrapper, table(["phone", "name", "address"]))).toEqual(SHOPS);
});

describe("one record to a page", () => {
  const FLATS = SHOPS.map(({ name, address }, n) => ({ name, address, rent: `$${1200 + 50 * n}` }));
  const detail = ({ name, address, rent }, more = "") => {
    const stale = JSON.stringify({ "@type": "Apartment", name, address: "90 High St" });
    const facts = `<p>Address: ${address}</p><p>Rent: ${rent}${more}</p>`;
    return pageOf(`<script type="application/ld+json">${stale}</script><h1>${name}</h1>${facts}`);
  };
  const wrapper = learn(FLATS.slice(0, 3).map((flat) => ({ page: detail(flat), records: [flat] })));

  test("the taught pages and the others give their visible values, not the stale JSON-LD", () => {
    expect(FLATS.flatMap((flat) => applyWrapper(wrapper, detail(flat)))).toEqual(FLATS);
  });

  test("a link after a bar is no part of the value", () => {
    expect(applyWrapper(wrapper, detail(FLATS[4], " | <a>Book a viewing</a>"))).toEqual([FLATS[4]]);
  });

  test("a removed listing with a banner gives no record", () => {
    expect(applyWrapper(wrapper, pageOf("<h1>Listing removed</h1><p>Save $500</p>"))).toEqual([]);
  });
});

describe("JSON", () => {
  const nested = SHOPS.map(({ name, address, phone }) => ({ title: name, contact: { address, phone } }));
  test.each([
    ["a response", new Page("api", JSON.stringify({ data: { shops: nested } }), "json")],
    ["a script", pageOf(`<script>window.STATE = ${JSON.stringify({ shops: nested })};</script>`)],
    ["JSON-LD", pageOf(`<script type="application/ld+json">${JSON.stringify({ "@graph": nested })}</script>`)],
  ])("records in %s", (_, page) => {
    expect(learnAndApply(page, SHOPS.slice(0, 3))).toEqual(SHOPS);
  });

  test("a field that only the JSON has joins the visible record", () => {
    const licensed = SHOPS.map((shop, n) => ({ ...shop, licence: `L-0${400 + n}` }));
    const script = JSON.stringify(licensed.map(({ name, licence }) => ({ name, licence })).reverse());
    const page = pageOf(`${cards(SHOPS)}<script type="application/json">${script}</script>`);
    expect(learnAndApply(page, licensed.slice(0, 3))).toEqual(licensed);
  });
});

test.each([
  [[{ name: "Mill Pharmacy", address: "13 Mill Rd" }], /"13 Mill Rd" is not on .* closest text is "12 Mill Rd"/],
  [[SHOPS[0], { name: SHOPS[1].name, address: SHOPS[5].address }], /Cannot learn from these examples: .*example/],
  [[], /no examples/],
])("teaching %j fails and says why", (records, message) => {
  expect(() => learn([{ page: pageOf(cards(SHOPS)), records }])).toThrow(message);
});

test.each([
  { text: "^((a+)+b)" },
  { split: "(a+)+b" },
  { path: "//*[count(//*[count(//*[count(//*)>0])>0])>0]" },
  { path: "//i[following-sibling::i[following-sibling::i[following-sibling::i[following-sibling::b]]]]" },
])("the runaway rule %j is stopped", (rule) => {
  const wrapper = { version: 1, record: { minFields: 1, fields: [{ name: "name", rules: [rule] }] }, examples: [] };
  const page = new Page("a.html", "<i>a</i>".repeat(400));
  expect(() => applyWrapper(wrapper, page, { timeLimitMs: 100 })).toThrow(/runs away/);
});
