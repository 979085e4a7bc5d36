import { describe, expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { locateRecord } from "../../server/geocode/locate-record.ts";
import { cases, door, lot, OUTSIDE, RIVALS, townOf, verdict } from "./grid.ts";

const NO_LOT = "unmatched: unknown-lot";
const row = (...ids) => ids.map((id, at) => lot(id, at * 20, 0, at * 20 + 20, 30));
const TOWN = [
  ...row("13-23", "13-24", "13-25", "268B-16", "13-23A", "267.3-275", "1-323"),
  lot("90-1", 2000, 0, 2020, 30),
  door("2", "Mill Rd", 10, 10),
  door("6", "Mill Rd", 50, 10),
  door("8", "Mill Rd", 55, 10),
  door("1", "Far St", 2010, 10),
];

describe("a lot by its id", () => {
  cases(TOWN, [
    ...[
      "Map 13, Lot 23",
      "MAP 13 LOT 23",
      "Map: 13; Lot: 23",
      "Map #13, Lot #23",
      "Assessor's Map No. 13, Lot No. 23",
      "Assessors Map 013 Parcel 0023",
      "Tax Map 13 - Lot 23",
      "Map 13/Lot 23",
      "Lot 23 on Map 13",
      "Lot 23 of the Assessor's Map 13",
      "Block 13, Lot 23",
      "Plat 13 Lot 23",
      "Map 13, Block 0, Lot 23",
      "Parcel ID 013-0023",
      "Parcel ID: 013-0023-000",
      "Parcel No. 13/23",
      "parcel 13 23",
      "Parcel #13_23",
      "APN 13.23",
      "PID 13 - 23",
      "map/lot 13-23",
      "Map and Lot 13-23",
      "Map-Lot: 13-23",
      "M/L 13-23",
      "Lot 13-23",
      "13-23",
      "013-0023, Northby",
      "Map 13, Lot 23, Northby, MA",
      "Map 13 Lot 23 (vacant land)",
      "The land shown on Assessor's Map 13 as Lot 23 is to be sold.",
      "Parcel 13-23 2 acres",
    ].map((text) => [text, "Parcel 13-23"]),
    ["Map 268B, Lot 16", "Parcel 268B-16"],
    ["map 268 b lot 16", "Parcel 268B-16"],
    ["Map 13, Lot 23A", "Parcel 13-23A"],
    ["Map 13, Lot 23-A", "Parcel 13-23A"],
    ["Map 267.3, Lot 275", "Parcel 267.3-275"],
    ...["Map 13, Lot 2", "Map 13, Lot 230", "Map 13, Lot 23B", "Map 132, Lot 3", "Map 23, Lot 13", "Parcel 1323"].map(
      (text) => [text, NO_LOT],
    ),
    ...["Parcel 13-23-1", "Map 268, Lot 16", "Map 267, Lot 3-275", "Map 13, Block 2, Lot 23", "13-99"].map((text) => [
      text,
      NO_LOT,
    ]),
    ["Map 13, Lot 23, Southby", OUTSIDE],
    ["Map 13, Lot 23, Concord, NH", OUTSIDE],
    ["half a mile north of Map 13, Lot 23", "unmatched: weak-match"],
    ["2 Mill Rd Lot 23", "2 Mill Rd"],
    ["2-6 Mill Rd", "2 Mill Rd"],
  ]);
  cases([door("2", "Mill Rd")], [["Map 13, Lot 23", "unmatched: no-parcels"]]);
});

describe("ids of other forms", () => {
  cases(row("013-0023-000", "013-0024-000"), [
    ["Map 13 Lot 23", "Parcel 013-0023-000"],
    ["Parcel 0130023000", "Parcel 013-0023-000"],
    ["130023000", "Parcel 013-0023-000"],
  ]);
  cases(row("0130023", "0130024"), [
    ["APN 013-0023", "Parcel 0130023"],
    ["Parcel 130023", "Parcel 0130023"],
    ["Map 13 Lot 23", NO_LOT],
  ]);
  cases([lot("F_7612_2957", 0, 0, 9, 9, { mapAndLot: "13-23" })], [["Map 13 Lot 23", "Parcel F_7612_2957"]]);
  cases(row("013.0-0000-0023.0", "014.0-0000-0023.0"), [["Map 13 Lot 23", "Parcel 013.0-0000-0023.0"]]);
  cases(row("12.01-3", "12-1.03", "R4-7"), [
    ["Block 12.01, Lot 3", "Parcel 12.01-3"],
    ["Block 12, Lot 1.03", "Parcel 12-1.03"],
    ["Map R-04, Lot 7", "Parcel R4-7"],
  ]);
  cases(row("13-023", "013-23"), [
    ["Parcel 13-023", "Parcel 13-023"],
    ["Map 13 Lot 23", RIVALS],
  ]);
  cases(
    row("001.012.0003"),
    [
      ["Setor 1, Quadra 12, Lote 3", "Parcel 001.012.0003"],
      ["Inscrição imobiliária nº 001.012.0003", "Parcel 001.012.0003"],
    ],
    { country: "BR" },
  );
});

describe("a door's parcel", () => {
  const parcelOf = (things, text) => geocode(townOf(things), text).location.parcel;
  test.each([
    ["2 Mill Rd", "13-23"],
    ["4 Mill Rd", undefined],
    ["2 Mill Rd (Map 13, Lot 23)", "13-23"],
    ["4 Mill Rd (Assessor's Map 13, Lot 24)", "13-24"],
  ])("of %s is %s", (text, parcel) => expect(parcelOf(TOWN, text)).toBe(parcel));

  test("is the one that the address list names, where the door stands in the road", () => {
    expect(parcelOf([...TOWN, door("10", "Mill Rd", 70, -5, { parcel: "268B-016" })], "10 Mill Rd")).toBe("268B-16");
    expect(parcelOf([...TOWN, door("10", "Mill Rd", 70, -5, { parcel: "90-1" })], "10 Mill Rd")).toBeUndefined();
  });

  test("is not any one of the flats that share an outline", () => {
    const flats = [door("2", "Mill Rd", 5, 5), lot("7-1-1", 0, 0, 9, 9), lot("7-1-2", 0, 0, 9, 9)];
    expect(parcelOf(flats, "2 Mill Rd")).toBeUndefined();
    expect(parcelOf([...flats, lot("7-1", 0, 0, 9, 9)], "2 Mill Rd")).toBe("7-1");
  });

  test("comes with a parcel file that has addresses, and no other file", () => {
    const found = geocode(townOf([lot("7-1", 0, 0, 20, 20, { number: "12;14", street: "Oak St" })]), "14 Oak St");
    expect(found).toMatchObject({ location: { precision: "door", parcel: "7-1" }, shape: { kind: "lot" } });
  });
});

test("a lot with one address is that place, and one with several is its own", () => {
  const placeOf = (text) => geocode(townOf(TOWN), text).location.placeId;
  expect(placeOf("Map 13 Lot 23")).toBe(placeOf("2 Mill Rd"));
  expect(placeOf("Map 13 Lot 25")).toBe("northby:lot:13-25");
});

test.each([
  [{ text: "A hearing on the land at Map 13, Lot 24, on May 5." }, "Parcel 13-24"],
  [{ text: "Variance for 2 Mill Rd (Assessor's Map 13, Lot 23)." }, "2 Mill Rd"],
  [{ text: "Variance for 2 Mill Rd. The land is Parcel 13-23." }, "2 Mill Rd"],
  [{ text: "Variance for 2 Mill Rd (Map 90, Lot 1)." }, "ambiguous: several-addresses"],
  [{ text: "Case 13-23 is heard on 1-323." }, "unmatched: no-address"],
  [{ text: "Section 13.23 of the bylaw applies to Parcel 2." }, "unmatched: no-address"],
  [{ name: "Old barn", map: "13", lot: "24" }, "Parcel 13-24"],
  [{ name: "Old barn", parcel_id: "013-024" }, "Parcel 13-24"],
])("the record %j is at %s", (record, expected) => {
  expect(verdict(locateRecord(townOf(TOWN), record).geocoding)).toBe(expected);
});
