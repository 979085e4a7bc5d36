import { describe, expect, test } from "vitest";
import { applyWithRemarks, applyWrapper } from "../../server/wrapper/apply.ts";
import { locateRecords } from "../../server/wrapper/locate.ts";
import { each, learn, learnAndApply, pageOf, SHOPS } from "./support.ts";

const OWNERS = ["Ana Okafor", "Ben Silva", "Chloe O'Neil", "Dev Nguyen", "Eli Baker", "Gus Rossi", "Hana Cohen"];
const PLAIN = SHOPS.map(({ name, address }) => ({ name, address }));
const FLATS = PLAIN.map((flat, n) => ({ ...flat, rent: `$1,${100 + 50 * n}` }));
const card = (inner) => `<div class="card">${inner}</div>`;
const table = (headers, rows) => `<table><tr>${each(headers, (header) => `<th>${header}</th>`)}</tr>${rows}</table>`;

describe.each([undefined, "path", "regex"])("with only: %s", (only) => {
  const taughtOn = (page, records) => learn([{ page, records }], { only });

  test.each(["<h3>%</h3>", '<h3><a href="/s">%</a></h3>'])(
    "a featured card's badge is not its name, under %s",
    (heading) => {
      const pageWith = (featured) =>
        pageOf(
          each(SHOPS, ({ name, address, phone }, n) => {
            const title = heading.replace("%", name);
            const top = n === featured ? `<span class="badge">Featured</span>${title.replaceAll("h3", "h2")}` : title;
            return card(`${top}<p>${address}</p><p>${phone}</p>`);
          }),
        );
      for (const taught of [pageWith(3), pageWith(-1)]) {
        expect(applyWrapper(taughtOn(taught, SHOPS.slice(0, 3)), pageWith(3))).toEqual(SHOPS);
      }
    },
  );

  test.each([
    '<span style="display:none">1450</span>%',
    "<span hidden>01450</span><span>%</span>",
    '<div class="sortkey">1450</div>%',
    "<s>$1,900</s><span>%</span>",
    "<del>$1,900</del> %",
    '% <span style="text-decoration: line-through">$1,900</span>',
    '<span class="old-price">$1,900</span> %',
  ])("a rent set as %s is the rent alone", (form) => {
    const pageWith = (odd) =>
      pageOf(
        table(
          ["Name", "Address", "Rent"],
          each(
            FLATS,
            ({ name, address, rent }, n) =>
              `<tr><td>${name}</td><td>${address}</td><td>${odd.includes(n) ? form.replace("%", () => rent) : rent}</td></tr>`,
          ),
        ),
      );
    for (const taught of [[], [1, 4], [0, 1, 2, 4]]) {
      expect(applyWrapper(taughtOn(pageWith(taught), FLATS.slice(0, 3)), pageWith([1, 4, 5]))).toEqual(FLATS);
    }
  });

  test.each([0, 1, 3])("an address that spans rows is in each, taught from row %i on", (from) => {
    const doors = ["31 Elm St", "31 Elm St", "4 Quay St", "9 Dock Ln", "9 Dock Ln", "9 Dock Ln", "55 Holly Ave"];
    const shops = SHOPS.map((shop, n) => ({ ...shop, address: doors[n] }));
    const cell = (n) =>
      doors[n] === doors[n - 1]
        ? ""
        : `<td rowspan=${doors.filter((door) => door === doors[n]).length}>${doors[n]}</td>`;
    const page = pageOf(
      table(
        ["Name", "Address", "Phone"],
        each(shops, ({ name, phone }, n) => `<tr><td>${name}</td>${cell(n)}<td>${phone}</td></tr>`),
      ),
    );
    const located = locateRecords(taughtOn(page, shops.slice(from, from + 3)), page);
    expect(located.map(({ record }) => record)).toEqual(shops);
    for (const { text, start, end } of located.flatMap(({ values }) => values))
      expect(page.visible.text.slice(start, end)).toBe(text);
  });

  test("one example of a street and its town does not end at its own owner", () => {
    const shops = PLAIN.map(({ name, address }) => ({ name, address: `${address} Northby` }));
    const page = pageOf(
      each(PLAIN, ({ name, address }, n) =>
        card(
          `<h3>${name}</h3><p class="street">${address}</p><p class="town">Northby</p><p class="owner">${OWNERS[n]}</p>`,
        ),
      ),
    );
    const wrapper = learn([{ page, records: shops.slice(0, 1) }], { only, expectsList: true });
    expect(applyWrapper(wrapper, page)).toEqual(shops);
    expect(JSON.stringify(wrapper.record)).not.toMatch(/Ana|Mill/);
  });

  test.each([
    [", ", 0],
    [", ", 1],
    [" | ", 1],
    ["; ", 0],
    ["<br>", 0],
  ])("items parted by %j are each record's own, taught from record %i", (separator, taught) => {
    const offers = [
      ["Wifi", "Parking", "Delivery"],
      ["Wheelchair access"],
      ["Wifi", "Take-out", "ATM", "Gift cards", "Wheelchair access"],
    ];
    const shops = PLAIN.map((shop, n) => ({ ...shop, services: offers[n % 3] }));
    const page = pageOf(
      each(shops, ({ name, address, services }) =>
        card(`<h3>${name}</h3><p>${address}</p><p>Services: ${services.join(separator)}</p>`),
      ),
    );
    const wrapper = taughtOn(page, [shops[taught], shops[taught + 3]]);
    expect(applyWrapper(wrapper, page)).toEqual(shops);
    expect(JSON.stringify(wrapper.record)).not.toMatch(/Mill|Quay|Wifi/);
  });

  test.each([0, 2, 4])("pictures that load late are found, taught from record %i on", (from) => {
    const shops = PLAIN.map((shop, n) => ({ ...shop, photo: `https://shops.test/p/${n}.jpg` }));
    const picture = (n) => (n < 3 ? `<img src="/p/${n}.jpg">` : `<img src="/grey.gif" data-src="/p/${n}.jpg">`);
    const page = pageOf(each(shops, ({ name, address }, n) => card(`${picture(n)}<h3>${name}</h3><p>${address}</p>`)));
    expect(applyWrapper(taughtOn(page, shops.slice(from, from + 3)), page)).toEqual(shops);
  });
});

test.each([0, 1])("a name and address that span rows of hours give a nested table, taught from shop %i on", (from) => {
  const days = ["Mon", "Tue", "Wed", "Thu", "Fri"];
  const shops = PLAIN.map((shop, n) => ({
    ...shop,
    hours: days.slice(0, [2, 3, 2, 5, 1, 4, 2][n]).map((day, at) => ({ day, open: `${7 + n}:00-${15 + at}:00` })),
  }));
  const rows = ({ name, address, hours }) =>
    each(hours, ({ day, open }, at) => {
      const span = hours.length > 1 ? ` rowspan="${hours.length}"` : "";
      return `<tr>${at ? "" : `<td${span}>${name}</td><td${span}>${address}</td>`}<td>${day}</td><td>${open}</td></tr>`;
    });
  const page = pageOf(table(["Shop", "Address", "Day", "Hours"], each(shops, rows)));
  expect(learnAndApply(page, shops.slice(from, from + 2))).toEqual(shops);
  expect(learnAndApply(page, PLAIN.slice(from, from + 2))).toEqual(PLAIN);
});

test.each([
  ["a hidden value that was taught", (shop) => `<p>${shop.address}<span class="tel" hidden>${shop.phone}</span></p>`],
  ["a closed tab", (shop) => `<p>${shop.address}</p><div style="display:none"><p>${shop.phone}</p></div>`],
])("%s is still read", (_, draw) => {
  expect(
    learnAndApply(pageOf(each(SHOPS, (shop) => card(`<h3>${shop.name}</h3>${draw(shop)}`))), SHOPS.slice(0, 3)),
  ).toEqual(SHOPS);
});

test("records behind 'show more', and a title struck out as cancelled, are kept", () => {
  const title = (name, n) => (n === 3 ? `<s>${name}</s> Cancelled` : name);
  const page = pageOf(
    each(
      PLAIN,
      ({ name, address }, n) => `<div${n > 4 ? " hidden" : ""}><h3>${title(name, n)}</h3><p>${address}</p></div>`,
    ),
  );
  expect(learnAndApply(page, PLAIN.slice(0, 3))).toEqual(
    PLAIN.with(3, { ...PLAIN[3], name: `${PLAIN[3].name} Cancelled` }),
  );
});

describe("an e-mail address that only a script can read", () => {
  const hidden =
    '<a href="/cdn-cgi/l/email-protection#1a7b"><span data-cfemail="1a7b">[email&#160;protected]</span></a>';
  const shops = PLAIN.map((shop, n) => (n % 3 === 2 ? shop : { ...shop, email: `info${n}@shops.test` }));
  const page = pageOf(
    each(shops, ({ name, address, email = hidden }) =>
      card(`<h3>${name}</h3><p>${address}</p><p class="mail">${email}</p>`),
    ),
  );

  test.each([2, 3])("is no value, and is remarked on, after %i examples", (count) => {
    const applied = applyWithRemarks(learn([{ page, records: shops.slice(0, count) }]), page);
    expect(applied).toEqual({ records: shops, remarks: [expect.stringContaining("hides e-mail addresses")] });
  });

  test("cannot be taught", () => {
    expect(() => learn([{ page, records: [{ ...PLAIN[2], email: "[email protected]" }] }])).toThrow(/only stands for/);
  });
});

describe("one record to a page", () => {
  const detail = ({ name, address, rent }) =>
    pageOf(`<div class="flat"><h1>${name}</h1><div class="facts"><p class="at">${address}</p><p class="price">${rent}</p></div>
      <div class="gallery"></div><a class="enquire">Enquire</a><div class="share"></div><div class="map"></div><div class="agent"></div><div class="similar"></div></div>`);
  const taught = (flats) => learn(flats.slice(0, 3).map((flat, n) => ({ page: detail(FLATS[n]), records: [flat] })));
  const priced = FLATS.map(({ name, rent }) => ({ name, rent }));

  test.each([
    ["Listing removed", priced],
    ["Listing removed", FLATS],
    ["Sorry, this flat is no longer available", priced],
    ["Gone!", FLATS],
  ])("%j above a banner with a price is no record", (heading, flats) => {
    const notice = pageOf(`<h1>${heading}</h1><div class="banner"><p class="price">$1,000</p></div>`);
    expect(applyWithRemarks(taught(flats), notice)).toEqual({
      records: [],
      remarks: [expect.stringContaining("gave no record")],
    });
  });

  test("a listing whose title has such words is one", () => {
    const flat = { ...FLATS[4], name: "Loft where a wall was removed" };
    expect(applyWrapper(taught(FLATS), detail(flat))).toEqual([flat]);
  });

  test("a town that every example shares is taken from the address, not from the site's heading", () => {
    const shops = PLAIN.map((shop, n) => ({ ...shop, town: n < 3 ? "Northby" : "Lake Placid" }));
    const pageFor = ({ name, address, town }) =>
      pageOf(
        `<div><span id="site">Northby</span></div><article><h1>${name}</h1><p>${address}, ${town}, MA</p></article>`,
      );
    const wrapper = learn(shops.slice(0, 3).map((shop) => ({ page: pageFor(shop), records: [shop] })));
    expect(shops.flatMap((shop) => applyWrapper(wrapper, pageFor(shop)))).toEqual(shops);
  });

  test("a word that ends a value is not found inside another", () => {
    const talks = ["Tax help", "Chess club", "Book sale", "Theater night", "Potato day"].map((title, n) => ({
      title,
      venue: OWNERS[n],
    }));
    const pageFor = ({ title, venue }) => pageOf(`<h1>${title} at ${venue}</h1>`);
    const wrapper = learn(talks.slice(0, 3).map((talk) => ({ page: pageFor(talk), records: [talk] })));
    expect(talks.flatMap((talk) => applyWrapper(wrapper, pageFor(talk)))).toEqual(talks);
  });
});

test("a town that every example shares is taken from where the other records have their own", () => {
  const shops = PLAIN.map((shop, n) => ({ ...shop, town: n < 3 ? "Northby" : ["Southby", "Lake Placid"][n % 2] }));
  const page = pageOf(
    each(shops, ({ name, address, town }) =>
      card(`<h3>${name}</h3><p class="region">Northby</p><p>${address}, ${town}</p>`),
    ),
  );
  expect(learnAndApply(page, shops.slice(0, 3))).toEqual(shops);
});
