import { expect, test } from "vitest";
import { Decisions } from "../../server/geocode/decisions.ts";
import { geocode } from "../../server/geocode/geocode.ts";
import { locateRecord } from "../../server/geocode/locate-record.ts";
import { door, lot, townOf } from "./grid.ts";

const DOORS = [
  ...["12", "14", "16"].map((number, at) => door(number, "Alder St", at * 20 + 10, 10)),
  door("344", "Broadway", 1010, 10),
  door("90", "Dock St", 2010, 10),
  door("4", "Dock St", 2410, 10),
];
const LOTS = [
  lot("1-1", 0, 0, 20, 20),
  lot("1-2", 20, 0, 40, 20),
  lot("1-3", 40, 0, 60, 20),
  lot("2-1", 1000, 0, 1020, 20),
];
const TOWN = townOf([...DOORS, ...LOTS]);
const BOTH = "16 Alder St + 344 Broadway";

function all({ status, reason, location, others = [] }) {
  const places = status === "matched" && [location, ...others].map(({ address }) => address).join(" + ");
  return places ? places + (reason === "partly-located" ? " …" : "") : `${status}: ${reason}`;
}

test.each([
  ["16 Alder St and 344 Broadway", BOTH],
  ["16 Alder St & 344 Broadway, Northby, MA 02139", BOTH],
  ["16 Alder St; 344 Broadway", BOTH],
  ["16 Alder St, 344 Broadway", BOTH],
  ["16 Alder St / 344 Broadway", BOTH],
  ["16 Alder St, Apt 2, Northby\n344 Broadway, Northby", BOTH],
  ["344 Broadway, 90 Dock St, and 12 Alder Street", "344 Broadway + 90 Dock St + 12 Alder St"],
  ["12, 14 and 16 Alder St", "12 Alder St + 14 Alder St + 16 Alder St"],
  ["12 & 16 Alder St and 344 Broadway", "12 Alder St + 16 Alder St + 344 Broadway"],
  ["Map 1, Lots 1 and 3", "Parcel 1-1 + Parcel 1-3"],
  ["Map 1, Lots 1-3", "Parcel 1-1 + Parcel 1-2 + Parcel 1-3"],
  ["Parcels 1-1, 1-2 & 2-1", "Parcel 1-1 + Parcel 1-2 + Parcel 2-1"],
  ["Map 1 Lot 1 and Map 2 Lot 1", "Parcel 1-1 + Parcel 2-1"],
  ["Map 1 Lot 1 and 344 Broadway", "Parcel 1-1 + 344 Broadway"],
  ["16 Alder St and 9 Nowhere Rd", "16 Alder St …"],
  ["9 Nowhere Rd and 344 Broadway", "344 Broadway …"],
  ["16 Alder St, Northby and 344 Broadway, Southby", "16 Alder St …"],
  ["16 Alder St and 344 Broadway, Southby", "unmatched: outside-town"],
  ["16 Alder St and 16 Alder Street", "16 Alder St"],
  ["12, 16 Alder St", "16 Alder St"],
  ["Apt 12 & 14, 16 Alder St", "16 Alder St"],
  ["16 Alder St, Units 12 and 14", "16 Alder St"],
  ["16 Alder St, 3 bedrooms and 2 car garage, Northby", "16 Alder St"],
  ["16 Alder St, formerly 344 Broadway, Northby", "16 Alder St"],
])("%j is %s", (text, expected) => expect(all(geocode(TOWN, text))).toBe(expected));

test.each([
  ["Rua Alfa, 10 e Rua Beta, 20", "Rua Alfa, 10 + Rua Beta, 20"],
  ["Rua Alfa, nº 10, 12 e 14", "Rua Alfa, 10 + Rua Alfa, 12 + Rua Alfa, 14"],
  ["Rua Alfa, 10, salas 12 e 14", "Rua Alfa, 10"],
])("%j is %s", (text, expected) => {
  const doors = ["10", "12", "14"].map((number, at) => door(number, "Rua Alfa", at * 20, 0));
  expect(all(geocode(townOf([...doors, door("20", "Rua Beta", 900, 0)], { country: "BR" }), text))).toBe(expected);
});

test.each([
  ["A permit is sought for 16 Alder St and 344 Broadway. Write to the clerk.", BOTH],
  ["Work at 16 Alder St. and at 344 Broadway starts soon, first at 344 Broadway.", BOTH],
  ["The homes at 12, 14 and 16 Alder St are sold.", "12 Alder St + 14 Alder St + 16 Alder St"],
  ["Fires at 16 Alder St and 344 Broadway in Southby.", "unmatched: outside-town"],
  ["A hearing at 344 Broadway will consider 16 Alder St.", "ambiguous: several-addresses"],
  ["The petitioner lives at 16 Alder St. 344 Broadway is for sale.", "ambiguous: several-addresses"],
  ["ZBA-25-04, 90 Dock Street", "90 Dock St"],
  ["Case 4, 90 Dock Street", "90 Dock St"],
])("in prose, %j is %s", (text, expected) => expect(all(locateRecord(TOWN, { text }).geocoding)).toBe(expected));

test("a list too long for one address is read whole", () => {
  const doors = Array.from({ length: 40 }, (_, at) => door(`${at + 1}`, "Long Meadow Rd", at * 200, 0));
  const site = doors.map(({ attributes }) => `${attributes.number} Long Meadow Road`);
  expect(locateRecord(townOf(doors), { site }, { addressFields: ["site"] }).geocoding.others).toHaveLength(39);
});

test("the shape is the lots if each has one, and otherwise the points", () => {
  const shapeOf = (text) => geocode(TOWN, text).shape.geometry;
  expect(shapeOf("16 Alder St and 344 Broadway")).toEqual({
    type: "MultiPolygon",
    coordinates: [LOTS[2], LOTS[3]].map(({ geometry }) => geometry.coordinates),
  });
  expect(shapeOf("16 Alder St and 90 Dock St")).toMatchObject({ type: "MultiPoint", coordinates: { length: 2 } });
});

test("a decision on one address does not reach a list that starts with it", () => {
  const decisions = new Decisions(TOWN, [{ id: 1, address: "16 Alder St", choice: { kind: "outside" } }]);
  const decided = (text) => all(decisions.apply(text, geocode(TOWN, text)));
  expect([decided("16 Alder Street"), decided("16 Alder St and 344 Broadway")]).toEqual([
    "unmatched: marked-outside",
    BOTH,
  ]);
});
