import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { geoparse } from "../../server/geocode/prose/geoparse.ts";
import { answer, cases, door, line, NO_NUMBER, NO_STREET, place, ranges, townOf, verdict, WEAK } from "./grid.ts";
import { at, metresOf } from "./metres.ts";

const STREET_ONLY = "approximate: no-number";
const BOX = "unmatched: po-box";

const things = [
  door("12", "Northby Ter", 0, 900),
  door("2", "Main St"),
  door("4", "Main St", 10),
  door("6", "Main St", 20),
  door("210", "Main St", 300),
  door("1210", "Main St", 2000),
  door("1", "Elm St", 15, 20),
  door("9", "Elm St", 15, 200),
  door("40", "8 Mile Rd", 0, -900),
  door("12", "Tower Rd", 900, 900),
  place("Morse School", 500, 500),
];

describe("a number that is no house number", () => {
  cases(things, [
    ["PO Box 12, Northby, MA", BOX],
    ["P.O. Box 12 Northby MA", BOX],
    ["RR 2 Box 12 Northby", BOX],
    ["PO Box 2, Main St", BOX],
    ["PO Box 12, 210 Main St", "210 Main St"],
    ["12, Northby, MA", "unmatched: no-address"],
    ["12 Northby, Northby, MA", "12 Northby Ter"],
    ["Fire Station 2, Main St", STREET_ONLY],
    ["Water Tower No. 2 - Main St", STREET_ONLY],
    ["Reservoir 2 (Main St)", STREET_ONLY],
    ["Fire Station 2 Main St", NO_STREET],
    ["Pole 210 Main St", NO_STREET],
    ["Fire Station 2, 210 Main St", "210 Main St"],
    ["Police Station 210 Main St", "210 Main St"],
    ["Town Hall 2 Main St", "2 Main St"],
    ["Town Hall, No. 2, Main St", "2 Main St"],
    ["0 Main St", NO_NUMBER],
    ["1,210 Main St", "1210 Main St"],
    ["Apt 1,210 Main St", "210 Main St"],
  ]);

  test("a reference may write thousands with a comma too", () => {
    const town = townOf([door("1,210", "Main St"), door("210", "Main St", 900)]);
    expect(geocode(town, "1210 Main St").location.placeId).toBe("northby:main-street:1210");
  });
});

describe("an address that is only a landmark", () => {
  cases(things, [
    ["half a mile north of 210 Main St", WEAK],
    ["500ft S/O 210 Main St", WEAK],
    ["210 Main St, Northby (half a mile north)", WEAK],
    ["a mile east of Main St & Elm St", WEAK],
    ["Main St & Elm St", "Elm St & Main St"],
    ["Two miles north, Morse School", WEAK],
    ["210 Main St, Northby (2 blocks from the station)", "210 Main St"],
    ["East of Eden Cafe, 210 Main St", "210 Main St"],
    ["Forget Me Not Florist 210 Main St", "210 Main St"],
    ["40 8 Mile Rd", "40 8 Mile Rd"],
  ]);

  test("is one in prose too", () => {
    const text = "A tree fell half a mile north of 210 Main St. Do not park at 9 Elm St.";
    const found = geoparse(text, { gazetteer: townOf(things) });
    expect(found.map((mention) => [mention.text.replace(/\.$/, ""), verdict(mention.geocoding)])).toEqual([
      ["210 Main St", WEAK],
      ["9 Elm St", "9 Elm St"],
    ]);
  });

  test("another parser's reading competes, but cannot overrule another town", () => {
    const town = townOf([door("5", "Main St")]);
    const parse = () => ({ houseNumber: "5", street: "main st" });
    expect(geocode(town, "5 (five) on the Main", { parse })).toMatchObject({ status: "matched", score: 0.98 });
    expect(geocode(town, "5 Main St, Southby", { parse }).reason).toBe("outside-town");
  });

  test("stays one, whatever another parser makes of it", () => {
    const parse = () => ({ houseNumber: "210", street: "main st" });
    expect(geocode(townOf(things), "half a mile north of 210 Main St", { parse })).toMatchObject({
      status: "unmatched",
      evidence: expect.arrayContaining([{ note: '"half a mile north of" points to another place', penalty: 0.5 }]),
    });
  });
});

describe("noise", () => {
  cases(things, [
    ["210 Main St, NULL", "210 Main St"],
    ["210 NULL Main St Apt NULL, #N/A", "210 Main St"],
    ["210 Main St, MA 00000", "210 Main St"],
    ["210 Main St Rd", "210 Main St"],
    ["210 Main St Ct", NO_STREET],
    ["210 Main St Service Rd", NO_STREET],
    ["210 Main St service entrance", "210 Main St"],
    ["12 Tower Rd Northby", "12 Tower Rd"],
  ]);
  cases([door("210", "Main St"), door("210", "Main Rd", 900)], [["210 Main St Rd", "ambiguous: several-matches"]]);
  cases([door("210", "Main St"), door("210", "Main Street Rd", 900)], [["210 Main St Rd", "210 Main Street Rd"]]);

  test.each(["Apt 3", "#3", "Unit B", "2nd floor"])("%s before the street is kept as the unit", (unit) => {
    const found = geocode(townOf(things), `210 ${unit} Main St`);
    expect([verdict(found), found.unit]).toEqual(["210 Main St", unit]);
  });
});

describe("streets that are nearly namesakes", () => {
  const roads = [
    door("1234", "County Road D"),
    door("1200", "County Road DD", 5000),
    door("50", "County Road N", 9000),
  ];
  cases(
    [...roads, door("7", "Maple Ln"), door("100", "Maple Dr", 200)],
    [
      ["1234 County Road DD", NO_NUMBER],
      ["1200 County Road D", NO_NUMBER],
      ["1234 County Road K", NO_STREET],
      ["1200 County Road DDD", NO_STREET],
      ["50 County Road 12", NO_STREET],
      ["1200 Co Rd DD", "1200 County Road DD"],
      ["100 Maple Ln", NO_NUMBER],
    ],
  );
});

describe("a reference that abbreviates", () => {
  test.each([
    ["US", "J F KENNEDY BLVD", "40 John Fitzgerald Kennedy Blvd", true],
    ["US", "JF KENNEDY BLVD", "40 John Fitzgerald Kennedy Blvd", true],
    ["US", "DR MLK JR BLVD", "40 Martin Luther King Blvd", true],
    ["US", "M L KING JR DR", "40 Dr Martin Luther King Jr Drive", true],
    ["US", "GREEN MDW RD", "40 Green Meadow Rd", true],
    ["US", "CNTRY CLB RD", "40 Country Club Road", true],
    ["US", "WSHNGTN ST", "40 Washington St", true],
    ["US", "MILL PRKWY", "40 Mill Parkway", true],
    ["BR", "AV NSRA DA PAZ", "Avenida Nossa Senhora da Paz, 40", true],
    ["BR", "R DQ DE CAXIAS", "Rua Duque de Caxias, 40", true],
    ["BR", "AV PRES J K DE OLIVEIRA", "Av. Juscelino Kubitschek de Oliveira, 40", true],
    ["BR", "AV NOSSA SENHORA DA PAZ", "Av NSra da Paz, 40", true],
    ["US", "J F KENNEDY BLVD", "40 Robert Francis Kennedy Blvd", false],
    ["US", "J F KENNEDY BLVD", "40 Joseph P Kennedy Blvd", false],
    ["US", "N M L KING BLVD", "40 S Martin Luther King Blvd", false],
    ["US", "W T HARRIS BLVD", "40 William Thomas Harris Blvd", true],
    ["US", "VETS MEML HWY", "40 Veterans Memorial Highway", true],
    ["BR", "R JOSE CARLOS DE MAGALH", "Rua José Carlos de Magalhães, 40", true],
    ["BR", "RUA N", "Rua N, 40", true],
    ["US", "M L KING JR WAY", "40 Martin Luther King", true],
    ["US", "ML KING JR WY", "40 MLK Way", true],
    ["US", "UNIV AV", "40 University Avenue", true],
    ["BR", "R STO ANTONIO", "R. S. Antonio, 40", true],
    ["US", "MILL RD EXT", "40 Mill Rd", false],
    ["US", "GREEN HILL RD", "40 Greenwood Hill Rd", false],
    ["US", "MLK ST", "40 Milk St", false],
    ["US", "WOOD ST", "40 Woodward St", false],
    ["US", "ASH HILL RD", "40 Ashley Hill Rd", false],
    ["BR", "AV NSRA DA PAZ", "Avenida Nossa Senhora da Luz, 40", false],
  ])("%s: %s from %s is %s", (country, street, text, isFound) => {
    expect(answer([door("40", street)], text, { country }).includes(street)).toBe(isFound);
  });
});

describe("numbers", () => {
  const idsIn = (doors, ...texts) => texts.map((text) => geocode(townOf(doors), text).location.placeId);

  test.each([20, 900])("042 and 42, %i m apart, are two places", (x) => {
    const doors = [door("042", "Pier St"), door("42", "Pier St", x)];
    expect(["042 Pier St", "42 Pier St"].map((text) => answer(doors, text))).toEqual(["042 Pier St", "42 Pier St"]);
    expect(idsIn(doors, "042 Pier St", "42 Pier St")).toEqual(["northby:pier-street:042", "northby:pier-street:42"]);
  });

  test.each(["042", "42"])("where there is only %s, a zero is padding", (number) => {
    expect(idsIn([door(number, "Pier St")], "042 Pier St", "42 Pier St")).toEqual(
      Array(2).fill("northby:pier-street:42"),
    );
  });

  test.each([
    ["begins the street", [-20], "matched"],
    ["lies further along", [900], "approximate"],
    ["is one of several", [-20, -40], "approximate"],
  ])("a door 0 that %s", (_, places, status) => {
    const doors = [door("2", "Pier St"), door("90", "Pier St", 880), ...places.map((x) => door("0", "Pier St", x))];
    expect(geocode(townOf(doors), "0 Pier St").status).toBe(status);
  });

  test("a round hundred with no door is its block", () => {
    const town = townOf([door("2100", "Oak St", -200), door("2231", "Oak St", 40), door("2280", "Oak St", 120)]);
    const { location } = geocode(town, "2200 Oak St");
    expect(location).toMatchObject({
      precision: "block",
      address: "2200-2299 Oak St",
      placeId: "northby:oak-street:2200",
    });
    expect(metresOf(location)).toEqual([18, 0]);
    expect(["2100 Oak St", "2400 Oak St"].map((text) => verdict(geocode(town, text)))).toEqual([
      "2100 Oak St",
      NO_NUMBER,
    ]);
  });

  test.each([
    ["0 100, 100 200, 200 300"],
    ["100 200, 200 300, 0 100"],
    ["0 100, 200 300, 100 200"],
    ["200 300, 100 0, 200 100"],
  ])("a range is spread along the parts %s", (parts) => {
    const coordinates = parts.split(", ").map((part) => part.split(" ").map((x) => at(Number(x), 0)));
    const geometry = { type: "MultiLineString", coordinates };
    const town = townOf([{ ...line("Oak St", [], ranges("1", "29", "2", "30")), geometry }]);
    const points = [1, 15, 29].map((number) => metresOf(geocode(town, `${number} Oak St`).location));
    expect(points).toEqual([10, 150, 290].map((x) => [x, 10]));
  });
});

describe("words added to an address", () => {
  const town = townOf(things);
  const oneOf = (list) => fc.constantFrom(...list.split("|"));
  const joined = (...parts) => fc.tuple(...parts).map((words) => words.filter(Boolean).join(" "));
  const distance = joined(
    oneOf("|about|approx."),
    oneOf(
      "half a mile|1/4 mile|2 miles|0.3 mi|500 ft|1,000 feet|800m|two blocks|a 10-minute walk|1 block|a few hundred yards",
    ),
    oneOf("north of|SW of|east from|from|past|beyond|down the road from|N/O"),
  );
  const changing = fc.oneof(
    distance,
    oneOf("north of|just west of|well past|down the street from|not|formerly|no longer at"),
    oneOf("PO Box|Pole|Hydrant|Parcel|Engine|Fire Station No.|Lot|Exit"),
  );
  const harmless = oneOf(
    "|rear of|in front of|opposite|across from|next to|outside|at|north side of|Corner Cafe,|NULL,",
  );
  const address = fc.record({
    venue: oneOf("|Acme Hardware,|Pump Station 7,|Suite 4,"),
    door: fc.constantFrom(["2", "Main St"], ["210", "Main St"], ["9", "Elm St"], ["12", "Northby Ter"]),
    unit: oneOf("||Apt 3|rear"),
    tail: oneOf("|, NULL|, Northby|, Northby, MA 00000| (side entrance)|, None, MA, USA"),
    cased: fc.constantFrom("toString", "toUpperCase", "toLowerCase"),
  });
  const written = (words, { venue, door: [number, street], unit, tail, cased }) =>
    `${[venue, words, number, unit, street].filter(Boolean).join(" ")}${tail}`[cased]();
  const runs = { seed: 16, numRuns: 1000 };

  test("keep the pin if they leave its meaning alone", () => {
    const property = fc.property(harmless, address, (words, parts) => {
      expect(verdict(geocode(town, written(words, parts)))).toBe(parts.door.join(" "));
    });
    fc.assert(property, runs);
  });

  test("lose the pin if they change it", () => {
    const property = fc.property(changing, address, (words, parts) => {
      expect(geocode(town, written(words, parts)).status).not.toBe("matched");
    });
    fc.assert(property, runs);
  });
});
