import { expect, test } from "vitest";
import { Page } from "../../server/page/page.ts";
import { applyWrapper } from "../../server/wrapper/apply.ts";
import { discoverRecords, discoverWrapper } from "../../server/wrapper/discover.ts";
import { each, pageOf, SHOPS } from "./support.ts";

const NEWS = each(
  [...SHOPS, ...SHOPS],
  (_, n) => `<div class="post"><h4>Council notes, week ${n}</h4><p>Read all about it</p></div>`,
);
const cards = (shops) =>
  each(
    shops,
    ({ name, address, phone }) => `<div class="c"><h3>${name}</h3><p>${address}</p><span>${phone}</span></div>`,
  );
const SCHEMA = SHOPS.map(({ name, address, phone }) => ({ "@type": "Store", name, address, telephone: phone }));
const valuesOf = (records) => records.map((record) => Object.values(record).flat());

test.each([
  ["cards", pageOf(cards(SHOPS))],
  ["the list with addresses, beside a longer one without", pageOf(`<aside>${NEWS}</aside>${cards(SHOPS)}`)],
  [
    "runs of siblings",
    pageOf(each(SHOPS, ({ name, address, phone }) => `<h3>${name}</h3><p>${address}</p><p>${phone}</p>`)),
  ],
  ["schema.org data", pageOf(`<script type="application/ld+json">${JSON.stringify(SCHEMA)}</script>`)],
  ["a JSON response", new Page("api", JSON.stringify({ total: 7, results: SHOPS }), "json")],
])("%s", (_, page) => {
  expect(discoverRecords([page])).toMatchObject([SHOPS]);
});

test("detail pages are compared, and what they share is left out", () => {
  const pages = SHOPS.map(({ name, address, phone }) =>
    pageOf(
      `<h1>${name}</h1><p>Proudly local</p><dl><dt>Address</dt><dd>${address}</dd><dt>Phone</dt><dd>${phone}</dd></dl>`,
    ),
  );
  expect(valuesOf(discoverRecords(pages).flat())).toEqual(valuesOf(SHOPS));
});

test("what is discovered becomes a wrapper for other pages", () => {
  const { wrapper } = discoverWrapper([pageOf(cards(SHOPS.slice(0, 4)))]);
  expect(applyWrapper(wrapper, pageOf(cards(SHOPS.slice(4))))).toEqual(SHOPS.slice(4));
});

const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const OPEN = SHOPS.map(({ name, address }, n) => ({
  name,
  address,
  hours: DAYS.slice(0, [7, 3, 5, 2, 1, 6, 7][n]).map((day, at) => ({ day, time: `${7 + n}:00-${15 + at}:00` })),
}));
const dayCells = ({ day, time }) => `<td>${day}</td><td>${time}</td>`;

test.each([
  [
    "in a shop's own table",
    each(
      OPEN,
      ({ name, address, hours }) =>
        `<div><h3>${name}</h3><p>${address}</p><table>${each(hours, (one) => `<tr>${dayCells(one)}</tr>`)}</table></div>`,
    ),
  ],
  [
    "in rows that its name and address span",
    `<table><tr><th>Name<th>Address<th>Day<th>Time</tr>${each(OPEN, ({ name, address, hours }) =>
      each(
        hours,
        (one, at) =>
          `<tr>${at ? "" : each([name, address], (text) => `<td rowspan=${hours.length}>${text}</td>`)}${dayCells(one)}</tr>`,
      ),
    )}</table>`,
  ],
])("hours %s are a nested table with every day", (_, content) => {
  const page = pageOf(content);
  expect(discoverRecords([page])).toEqual([OPEN]);
  expect(applyWrapper(discoverWrapper([page]).wrapper, page)).toEqual(OPEN);
});

test("an address that spans rows is in each", () => {
  const shops = SHOPS.map((shop, n) => (n === 2 ? { ...shop, address: SHOPS[1].address } : shop));
  const cell = (n) => (n === 2 ? "" : `<td rowspan=${n === 1 ? 2 : 1}>${shops[n].address}</td>`);
  const rows = each(shops, ({ name, phone }, n) => `<tr>${cell(n)}<td>${name}</td><td>${phone}</td></tr>`);
  expect(discoverRecords([pageOf(`<table>${rows}</table>`)])).toEqual([shops]);
});

test("captions name the fields, with figures in them too, and are no values", () => {
  const draw = ({ name, address, phone }, n) =>
    `<div><h3>${name}</h3><p><b>Address:</b> ${address}</p><dl><dt>Phone</dt><dd>${phone}</dd><dt>2027 permits</dt><dd>${n + 3}</dd></dl></div>`;
  const [[first]] = discoverRecords([pageOf(each(SHOPS, draw))]);
  expect(first).toEqual({
    name: SHOPS[0].name,
    address: SHOPS[0].address,
    phone: SHOPS[0].phone,
    "2027_permits": "3",
  });
});

test.each([
  ["cards", (shop, n) => cards([shop]).replaceAll("h3", n === 301 ? "h2" : "h3")],
  ["runs", ({ name, address, phone }) => `<h3>${name}</h3><p>${address}</p><p>${phone}</p>`],
])("a wrapper from an excerpt of 900 %s reads them all", (_, draw) => {
  const shops = Array.from({ length: 900 }, (_, n) => ({
    ...SHOPS[n % 7],
    name: `${SHOPS[n % 7].name} ${"ABCDEFGHIJK"[n % 11]}`,
  }));
  const page = pageOf(each(shops, draw));
  const { wrapper, examples } = discoverWrapper([page]);
  expect(examples[0].page.visible.text.length).toBeLessThan(page.visible.text.length / 4);
  expect(applyWrapper(wrapper, page)).toEqual(shops);
});

test("a page of prose has no records", () => {
  expect(discoverWrapper([pageOf("<p>The office is closed today.</p>")])).toBeUndefined();
});
