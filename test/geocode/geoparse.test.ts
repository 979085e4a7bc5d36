import { describe, expect, test } from "vitest";
import { locateRecord } from "../../server/geocode/locate-record.ts";
import { geoparse } from "../../server/geocode/prose/geoparse.ts";
import { reverseGeocode } from "../../server/geocode/reverse.ts";
import { suggest } from "../../server/geocode/suggest.ts";
import { Page } from "../../server/page/page.ts";
import { door, limit, line, place, ranges, townOf, verdict } from "./grid.ts";
import { at, metresOf } from "./metres.ts";

const gazetteer = townOf([
  door("12", "Mill Rd", 0, 20, { postcode: "02101" }),
  door("4", "Oak St", 320, 200),
  door("7", "Church St", 0, 900),
  door("7", "Church St", 2000, 900),
  line(
    "Mill Rd",
    [
      [0, 0],
      [1000, 0],
    ],
    ranges("100", "198", "101", "199"),
  ),
  line("Oak St", [
    [300, 0],
    [300, 300],
  ]),
  place("Riverside Park", 800, 800, { phone: "617-555-0100" }),
  limit(-100, -100, 2100, 1000),
]);

test("mentions of every type come in order, with offsets in UTF-16 units", () => {
  const text = "🎉 At Riverside Park, or 12 Mill Rd, Northby MA 02101, by Mill and Oak. Call (617) 555-0123.";
  const mentions = geoparse(text, { gazetteer });
  expect(mentions.map(({ type, start, end }) => [type, text.slice(start, end)])).toEqual([
    ["place", "Riverside Park"],
    ["address", "12 Mill Rd"],
    ["postcode", "02101"],
    ["intersection", "Mill and Oak"],
    ["phone", "(617) 555-0123"],
  ]);
  expect(geoparse(text).map(({ type }) => type)).toEqual(["address", "postcode", "phone"]);
});

test.each([
  [{ text: "Meet at 12 Mill on Friday" }, "12 Mill Rd"],
  [{ text: "Meet at 12 Mill Rd, Friday at noon" }, "12 Mill Rd"],
  [{ text: "At 12 Mill Rd. Bring a chair.", more: ["Open Daily"] }, "12 Mill Rd"],
  [{ text: "12 Mill Rd, near Riverside Park" }, "12 Mill Rd"],
  [{ text: "Head office 4 Oak St, Southby. Shop at 12 Mill Rd." }, "12 Mill Rd"],
  [{ text: "A picnic in Riverside Park" }, "Riverside Park"],
  [{ text: "Visit 12 Mill Rd in Southby today" }, "unmatched: outside-town"],
  [{ text: "12 Mill Rd\nSouthby, MA" }, "unmatched: outside-town"],
  [{ street: "12 Mill Rd", name: "Cafe", city: "Southby" }, "unmatched: outside-town"],
  [{ text: "Like Riverside Park, but at 9 Unknown Ave" }, "unmatched: unknown-street"],
  [{ text: "See 4 Oak Hill Road" }, "unmatched: unknown-street"],
  [{ text: "With 12 Mill Workers" }, "unmatched: no-address"],
  [{ text: "From 12 Mill Rd to 4 Oak St" }, "ambiguous: several-addresses"],
  [{ phone: "617-555-0177" }, "approximate: phone-only"],
])("the record %j is at %s", (record, expected) => {
  expect(verdict(locateRecord(gazetteer, record, {}).geocoding)).toBe(expected);
});

test("address fields are joined, with the number running into its street", () => {
  const record = { no: "12", street: "Mill Rd", town: "Northby" };
  const { query, geocoding } = locateRecord(gazetteer, record, { addressFields: ["no", "street", "unit", "town"] });
  expect([query, verdict(geocoding)]).toEqual(["12 Mill Rd, Northby", "12 Mill Rd"]);
});

describe("a page's own coordinates", () => {
  const [lon, lat] = at(560, 30);
  const locate = (address, html) =>
    locateRecord(gazetteer, { address }, { addressFields: ["address"], page: new Page("a.html", html) }).geocoding;
  const link = (x, y) => `<a href="https://maps.example/?q=${at(x, y).reverse()}">map</a>`;

  test.each([
    `<li>150 Mill Rd ${link(560, 30)}</li><li>152 Mill Rd ${link(520, 30)}</li>`,
    `<div data-lat="${lat}" data-lng="${lon}"><p>150 Mill Rd</p></div><p>4 Oak St</p>`,
    `<head><meta property="place:location:latitude" content="${lat}"><meta property="place:location:longitude" content="${lon}"></head><p>150 Mill Rd</p>`,
    `<script type="application/ld+json">${JSON.stringify({ address: { streetAddress: "150 Mill Rd" }, geo: { latitude: lat, longitude: lon } })}</script>`,
  ])("place an interpolated address: case %#", (html) => {
    const { reason, location } = locate("150 Mill Rd", html);
    expect([reason, location.address, metresOf(location)]).toEqual(["page-coordinates", "150 Mill Rd", [560, 30]]);
  });

  test.each([
    ["swapped", `<p data-lat="${lon}" data-lng="${lat}">150 Mill Rd</p>`, "are rejected as out of area"],
    [
      "far from the address",
      `<p>150 Mill Rd ${link(900, 700)}</p>`,
      "are rejected, since they do not agree with the address",
    ],
  ])("are rejected when %s, and the address is geocoded", (_, html, note) => {
    const { reason, evidence } = locate("150 Mill Rd", html);
    expect([reason, evidence.at(-1).note]).toEqual(["interpolated", `the page's coordinates ${note}`]);
  });

  test.each([
    [{ lat: lat.toFixed(6), lng: lon.toFixed(6) }, ["address"], "page-coordinates"],
    [{ X: lon.toFixed(6), Y: lat.toFixed(6) }, undefined, "page-coordinates"],
    [{ x: lat.toFixed(6), y: lon.toFixed(6) }, undefined, "no-address"],
    [{ address: "TBD", lat: lat.toFixed(6), lng: lon.toFixed(6) }, ["address"], "no-address"],
  ])("pin a record with no address, if they are in the town: %j", (fields, addressFields, reason) => {
    const { geocoding } = locateRecord(gazetteer, { name: "Bench", ...fields }, { addressFields });
    expect(geocoding.reason).toBe(reason);
    if (geocoding.status === "matched") expect(metresOf(geocoding.location)).toEqual([560, 30]);
  });

  test("are not borrowed from the next listing", () => {
    expect(locate("150 Mill Rd", `<li>150 Mill Rd</li><li>152 Mill Rd ${link(520, 30)}</li>`).reason).toBe(
      "interpolated",
    );
  });

  test("choose between namesakes, and leave the door where the town has it", () => {
    expect(metresOf(locate("7 Church St", `<p>7 Church St ${link(1980, 880)}</p>`).location)).toEqual([2000, 900]);
  });

  const withFields = (address) =>
    locateRecord(gazetteer, { address, lat: `${lat}`, lng: `${lon}` }, { addressFields: ["address"] }).geocoding;

  test.each(["290 Mill Rd", "0 Mill Rd", "Mill Rd"])("may be fields of the record, and place %s", (address) => {
    const { status, location } = withFields(address);
    expect([status, metresOf(location)]).toEqual(["matched", [560, 30]]);
  });

  test.each(["900 Mill Rd", "99999 Mill Rd"])("do not place %s, which is unlike the numbers there", (address) => {
    expect(verdict(withFields(address))).toBe("approximate: unknown-number");
  });
});

test("reverse geocoding gives the nearest door, if one is near", () => {
  expect(reverseGeocode(gazetteer, ...at(320, 120))).toMatchObject({ address: "4 Oak St", distanceMetres: 80 });
  expect(reverseGeocode(gazetteer, ...at(9000, 0))).toBeUndefined();
});

test.each([
  ["12 mi", ["12 Mill Rd"]],
  ["12 mill roa", ["12 Mill Rd"]],
  ["7 ch", ["7 Church St", "7 Church St"]],
  ["riv", ["Riverside Park"]],
  ["oa", ["Oak St"]],
  ["", []],
])("typing %j suggests %j", (text, expected) => {
  expect(suggest(gazetteer, text, 5).map(({ address }) => address)).toEqual(expected);
});

test.each([
  [{ name: "Cafe", where: "9 Quarry Rd", phone: "617-555-0177" }, "9 Quarry Rd"],
  [{ name: "Cafe", address: "the old depot", city: "Northby", phone: "617-555-0177" }, "the old depot, Northby"],
  [{ name: "Cafe", phone: "212-555-0177" }, ""],
])("review is given the address of %j, and never its phone", (record, query) => {
  expect(locateRecord(gazetteer, record).query).toBe(query);
});
