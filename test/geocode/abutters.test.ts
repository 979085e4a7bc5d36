import { expect, test } from "vitest";
import { listAbutters } from "../../server/geocode/abutters/list-abutters.ts";
import { readDistance } from "../../server/model/town/distance.ts";
import { door, limit, line, lot, owner, townOf } from "./grid.ts";
import { at } from "./metres.ts";

const mail = { mailAddress: "9 Far Rd", mailTown: "Northby", mailRegion: "MA", mailPostcode: "2139" };
// Six lots of 40 m in a row, and two across a road of 20 m.
const THINGS = [
  ...[0, 1, 2, 3, 4, 5].map((n) => lot(`1-${n + 1}`, n * 40, 0, n * 40 + 40, 30)),
  lot("2-1", 0, -50, 40, -20),
  lot("2-10", 40, -50, 240, -20),
  door("2", "Mill Rd", 10, 10),
  door("10", "Mill Rd", 90, 10),
  line("Mill Rd", [
    [0, -10],
    [240, -10],
  ]),
  line("Elm St", [
    [0, -99],
    [0, 99],
  ]),
  line("Oak St", [
    [60, -10],
    [60, -19],
  ]),
  owner("001-002", "Roe Jane", { coOwner: "Roe Ann", ...mail }),
  owner("1-3-1", "Flat One LLC", { careOf: "Agent", ...mail }),
  owner("1-3-2", "Flat Two LLC"),
  owner("1-3-3", "FLAT TWO LLC"),
];
const TOWN = townOf(THINGS);
const list = (asked, options = {}) =>
  listAbutters(TOWN, typeof asked === "string" ? { text: asked } : asked, { withOwners: true, ...options });
const ids = (lots) => lots.map(({ parcel }) => parcel).join(" ");

test.each([
  ["Map 1 Lot 1", undefined, "1-2 1-3 1-4 2-1 2-10"],
  ["2 Mill Rd", "0ft", "1-2"],
  ["2 Mill Rd", "19.9m", "1-2"],
  ["2 Mill Rd", "20.1m", "1-2 2-1 2-10"],
  ["2 Mill Rd and 10 Mill Rd", "1m", "1-2 1-4"],
  ["Mill Rd from Elm St to Oak St", "11m", "1-1 1-2 2-1 2-10"],
  [{ point: at(230, 5) }, "1m", "1-5"],
])("%j within %s has %s", (asked, within, expected) => expect(ids(list(asked, { within }).abutters)).toBe(expected));

test("a feature's own outline counts the lots that lie wholly inside it", () => {
  const geocoding = { status: "matched", location: { address: "", precision: "file" } };
  const { geometry: shape } = lot("", -5, -5, 75, 35);
  expect(ids(list({ text: "Site", geocoding, shape }, { within: "1m" }).abutters)).toBe("1-1 1-2");
});

test("owners are joined by id, a lot's flats too, and those who would get no letter are named", () => {
  const { abutters, withoutOwner, withoutAddress } = list("2 Mill Rd", { within: "45m" });
  expect(abutters.slice(0, 2)).toMatchObject([
    { metres: 0, owners: [{ name: "Roe Jane & Roe Ann", mailingAddress: ["9 Far Rd", "Northby, MA 02139"] }] },
    {
      metres: 40,
      address: "10 Mill Rd",
      owners: [{ mailingAddress: ["c/o Agent", "9 Far Rd", "Northby, MA 02139"] }, { mailingAddress: [] }],
    },
  ]);
  expect({ withoutOwner, withoutAddress }).toEqual({ withoutOwner: ["2-1", "2-10"], withoutAddress: ["1-3"] });
});

test("unless owners are asked for, nothing is said of them", () => {
  expect(JSON.stringify(listAbutters(TOWN, { text: "2 Mill Rd" }))).not.toMatch(/Roe|Far Rd|LLC|owners\.csv/i);
});

test("a person adds one lot and drops another", () => {
  const changed = list("2 Mill Rd", { within: "25m", add: ["1-6"], drop: ["002-001"] });
  expect([changed.abutters, changed.dropped, changed.nearby].map(ids)).toEqual(["1-2 1-6 2-10", "2-1", "1-3"]);
  expect(changed.abutters[1]).toMatchObject({ metres: 160, isAdded: true });
});

test("a list that reaches the town's limit says so", () => {
  const warningsAt = (within) =>
    listAbutters(townOf([...THINGS, limit(-60, -99, 400, 99)]), { text: "2 Mill Rd" }, { within, withOwners: true })
      .warnings;
  expect([warningsAt("50m"), warningsAt("70m")]).toEqual([[], [expect.stringContaining("limit is within 70 m")]]);
});

test.each([
  ["6 Mill Rd", {}, /only placed roughly/],
  ["Map 1 Lot 99", {}, /no lot of that id/],
  ["2 Mill Rd and 9 Nowhere Rd", {}, /"9 Nowhere Rd" is not located/],
  [{ point: at(10, -10) }, {}, /no lot at that point/],
  ["2 Mill Rd", { within: "300" }, /number and its unit/],
  ["2 Mill Rd", { within: "3mi" }, /2000 m at most/],
  ["2 Mill Rd", { add: ["9-9"] }, /No lot has the id 9-9/],
])("%j with %j is refused", (asked, options, message) => expect(() => list(asked, options)).toThrow(message));

test.each([
  ["300ft", 91.44, "300 ft"],
  ["1,000 Feet", 304.8, "1,000 ft"],
  ["300'", 91.44, "300 ft"],
  [".25 mi", 402.336, "0.25 mi"],
])("%s is %d m", (text, metres, label) =>
  expect(readDistance(text)).toEqual({ metres: expect.closeTo(metres), label }),
);
