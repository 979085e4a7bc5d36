import { expect, test } from "vitest";
import { applyWrapper } from "../../server/wrapper/apply.ts";
import { repairWrapper } from "../../server/wrapper/repair.ts";
import { each, learn, pageOf, SHOPS } from "./support.ts";

const oldPage = (shops) =>
  pageOf(
    each(
      shops,
      (shop) => `<div class="shop"><h3>${shop.name}</h3><p>${shop.address}</p><p>Phone: ${shop.phone}</p></div>`,
    ),
  );
const OLD = learn([{ page: oldPage(SHOPS), records: SHOPS.slice(0, 3) }]);
const OTHERS = ["Larch Optics", "Kent Shoes", "Cedar Grill", "Ivy Toys", "Palm Deli"].map((name, n) => ({
  name,
  address: `${31 + 9 * n} ${name.split(" ")[0]} St`,
  phone: `(617) 555-04${n}7`,
}));
const table = (shops, headers = ["Phone", "Business", "Address"]) =>
  `<table><tr>${each(headers, (header) => `<th>${header}</th>`)}</tr>${each(shops, ({ name, address, phone }) => `<tr><td>${phone}</td><td>${name}</td><td>${address}</td></tr>`)}</table>`;
const runs = (shops) => each(shops, ({ name, address, phone }) => `<h4>${name}</h4><p>${address} | ${phone}</p>`);

function repaired(old, pages, known) {
  const result = repairWrapper(old, pages, known);
  return result.status === "repaired" ? pages.flatMap((page) => applyWrapper(result.wrapper, page)) : result.reason;
}

test.each([
  ["the same records, as a table", SHOPS, table],
  ["some of them among new ones", [...SHOPS.slice(0, 2), ...OTHERS], table],
  ["all new records, under headings", OTHERS, runs],
  [
    "a preamble that is built like a record",
    SHOPS,
    (shops) => `<h4>Welcome</h4><p>Shop local | all year</p>${runs(shops)}`,
  ],
])("%s", (_, records, draw) => {
  expect(repaired(OLD, [pageOf(draw(records))], SHOPS)).toEqual(records);
});

test("a value that filled an element keeps all its lines", () => {
  const meetings = (draw, from) =>
    SHOPS.slice(0, 5).map((_, n) => ({
      date: `0${from + n}/12/2026`,
      place: draw(["Sullivan", "Quay"][n % 2], n % 2),
    }));
  const list = (all) =>
    pageOf(
      `<table><tr><th>Date<th>Place</tr>${each(all, ({ date, place }) => `<tr><td>${date}</td><td>${place}</td></tr>`)}</table>`,
    );
  const known = meetings((room, n) => `${12 + n} Mill Rd, ${room} Room, Northby`, 1);
  const now = meetings((room, n) => `${room} Room<br>${12 + n} Mill Rd<br>Northby`, 4);
  expect(repaired(learn([{ page: list(known), records: known.slice(0, 3) }]), [list(now)], known)).toEqual(
    now.map(({ date, place }) => ({ date, place: place.replaceAll("<br>", " ") })),
  );
});

test("detail pages whose trees differ are lined up by their names", () => {
  const old = learn(SHOPS.slice(0, 3).map((shop) => ({ page: oldPage([shop]), records: [shop] })));
  const shops = [...SHOPS.slice(0, 3), ...OTHERS];
  const pages = shops.map(({ name, address, phone }, n) =>
    pageOf(
      `<h1>${name}</h1>${"<div>".repeat(n % 3)}<span class="street">${address}</span><p><a class="call">${phone}</a></p>`,
    ),
  );
  expect(repaired(old, pages, SHOPS)).toEqual(shops);
});

test("a wrapper that still fits is kept, and the agreement shows old beside new", () => {
  const { wrapper, agreement } = repairWrapper(OLD, [oldPage(SHOPS)], SHOPS);
  expect(wrapper).toBe(OLD);
  expect(agreement.pairs[0]).toEqual({ before: SHOPS[0], after: SHOPS[0] });
});

test.each([
  ["a page under maintenance", "<h1>Back soon</h1><p>We are making some changes.</p>"],
  [
    "a list of something else",
    each([1, 2, 3, 4, 5], (n) => `<article><h3>Council news ${n}</h3><p>Read the minutes.</p></article>`),
  ],
  ["a field that is gone", each(SHOPS, ({ name, phone }) => `<div><h3>${name}</h3><p>${phone}</p></div>`)],
  ["a fax where the phone was", table(OTHERS, ["Fax", "Business", "Address"])],
  [
    "two columns that could each be the phone",
    each(
      OTHERS,
      ({ name, address, phone }) =>
        `<div><h3>${name}</h3><p>${address}</p><i>${phone}</i><u>${phone.replace("04", "08")}</u></div>`,
    ),
  ],
])("%s is refused", (_, content) => {
  expect(repaired(OLD, [pageOf(content)], SHOPS)).toMatch(/^The pattern was not repaired: /);
});
