import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { describeReason } from "../../server/model/town/reasons.ts";
import {
  answer,
  cases,
  crossing,
  district,
  door,
  line,
  metresOf,
  NO_NUMBER,
  NO_STREET,
  place,
  postcodeArea,
  ranges,
  townOf,
  WEAK,
} from "./grid.ts";

const OUTSIDE = "unmatched: outside-town";
const RIVALS = "ambiguous: several-matches";

describe("house numbers", () => {
  const things = [
    door("20-26", "Alder St"),
    door("41-07", "Cedar Ave"),
    door("77-410", "Palm Rd"),
    door("18", "Dock St"),
    door("18 1/2", "Dock St", 10),
    door("31", "Elm St"),
    door("31A", "Elm St", 150),
    door("200", "Fir St"),
    door("30", "Gum St"),
    door("32", "Gum St", 10),
    door("1", "Kendall Sq"),
    door("N6W23001", "Bluemound Rd"),
  ];
  cases(things, [
    ["24 Alder St", "20-26 Alder St"],
    ["20-26 Alder St", "20-26 Alder St"],
    ["23 Alder St", NO_NUMBER],
    ["41-07 Cedar Ave", "41-07 Cedar Ave"],
    ["4107 Cedar Ave", "41-07 Cedar Ave"],
    ["41 Cedar Ave", NO_NUMBER],
    ["77-020 Palm Rd", NO_NUMBER],
    ["18½ Dock St", "18 1/2 Dock St"],
    ["18-1/2 Dock St", "18 1/2 Dock St"],
    ["18 Dock St", "18 Dock St"],
    ["31 Elm St", "31 Elm St"],
    ["31 A Elm St", "31A Elm St"],
    ["31-a Elm St", "31A Elm St"],
    ["31B Elm St", "31 Elm St"],
    ["2000 Fir St", NO_NUMBER],
    ["20 Fir St", NO_NUMBER],
    ["3032 Gum St", "30 Gum St"],
    ["One Kendall Square", "1 Kendall Sq"],
    ["N6W23001 Bluemound Road", "N6W23001 Bluemound Rd"],
    ["N7W23001 Bluemound Road", NO_NUMBER],
    ["Fir St 200", "200 Fir St"],
  ]);

  test.each([
    ["200 Fir St #410", "#410"],
    ["Suite 31, 200 Fir St", "Suite 31"],
    ["Town Hall, Room 18, 200 Fir St, Northby", "Room 18"],
    ["200 Fir St 2nd floor Northby MA", "2nd floor"],
  ])("%s is the building, and keeps its unit", (text, unit) => {
    expect(geocode(townOf(things), text)).toMatchObject({
      status: "matched",
      location: { address: "200 Fir St" },
      unit,
    });
  });
});

describe("street names", () => {
  const things = [
    door("700", "S St NW"),
    door("700", "South St", 900),
    door("55", "Holly Ave"),
    door("10", "S Ivy St"),
    door("12", "West 43rd Street"),
    door("14", "West 42nd Street"),
    door("14", "West 34th Street"),
    door("1250", "E 4300 S"),
    door("4300", "S 1250 E", 900),
    door("5", "N Twin St"),
    door("5", "S Twin St", 900),
    door("9", "Massachusetts Ave"),
    door("9", "Cardinal Medeiros Ave"),
    door("9", "John F Kennedy St"),
    door("9", "Mt Auburn St"),
    door("9", "Beech St"),
    door("9", "Oak St"),
    door("9", "North Point Blvd"),
    door("9", "St Paul St"),
  ];
  cases(things, [
    ["700 S St NW", "700 S St NW"],
    ["700 S Street N.W.", "700 S St NW"],
    ["700 South St", "700 South St"],
    ["10 N Ivy St", NO_STREET],
    ["12 w 43 st", "12 West 43rd Street"],
    ["12 West Forty-Third Street", "12 West 43rd Street"],
    ["14 w 43 st", "14 West 43rd Street"],
    ["1250 E 4300 S", "1250 E 4300 S"],
    ["1250 East 4300 South Northby", "1250 E 4300 S"],
    ["1250 S 4300 E", NO_STREET],
    ["5 Twin St", RIVALS],
    ["9 Mass. Ave.", "9 Massachusetts Ave"],
    ["9 Massachussets Avenu", "9 Massachusetts Ave"],
    ["9 Medeiros Ave", "9 Cardinal Medeiros Ave"],
    ["9 JFK St", "9 John F Kennedy St"],
    ["9 J. F. Kennedy St", "9 John F Kennedy St"],
    ["9 MOUNT AUBURN", "9 Mt Auburn St"],
    ["9 Auburn St", NO_STREET],
    ["9 Beach St", "9 Beech St"],
    ["9 Beach", WEAK],
    ["9 Oak Hill Rd, Northby", NO_STREET],
    ["9 Oak Street Pl", NO_STREET],
    ["9 Northpoint Boulevard", "9 North Point Blvd"],
    ["9 Saint Paul Street", "9 St Paul St"],
    ["Oak St", "approximate: no-number"],
  ]);

  test("a direction that the reference lacks costs a stated penalty", () => {
    const { status, score, evidence } = geocode(townOf(things), "55 N Holly Ave");
    expect([status, score]).toEqual(["matched", 0.9]);
    expect(evidence).toContainEqual({ note: 'the reference has no "north" in the name', penalty: 0.1 });
  });

  test("addresses on streets that the reference lacks get no location at all", () => {
    const town = townOf(things);
    const names = "Quarry Zinnia Ferry Lantern Gable Tannery Wharfside Juniper Rookery Vesper".split(" ");
    expect(names.map((name) => geocode(town, `9 ${name} St, Northby`))).toEqual(
      names.map(() => ({ status: "unmatched", reason: "unknown-street", score: 0, evidence: [] })),
    );
  });

  describe("that differ only in type", () => {
    const siblings = [
      door("2", "Mill Ct"),
      door("6", "Mill Ct", 20),
      door("10", "Mill Ave", 2000),
      door("300", "Mill Ave", 2100),
    ];
    cases(siblings, [
      ["10 Mill Ct", NO_NUMBER],
      ["300 Mill Ct", NO_NUMBER],
    ]);

    test("may be mistaken for each other only where ranges show that the one typed ends far short", () => {
      const court = line(
        "Mill Ct",
        [
          [0, 0],
          [60, 0],
        ],
        ranges("1", "7", "2", "8"),
      );
      expect(answer([...siblings, court], "300 Mill Ct")).toBe("300 Mill Ave");
    });
  });
});

describe("a number past a street's end", () => {
  const along = (street, metres) =>
    line(street, [
      [0, 0],
      [metres, 0],
    ]);

  test("follows the street's last stretch, though its last two doors are not in line with it", () => {
    const doors = [0, 1, 2, 3, 4].map((n) => door(`${2 + 2 * n}`, "Oak St", 10 * n));
    const { location } = geocode(townOf([...doors, door("12", "Oak St", 41, 12)]), "22 Oak St");
    const [x, y] = metresOf(location);
    expect(x).toBeGreaterThan(75);
    expect(y).toBeLessThan(30);
  });

  test("is put in the middle of a street of one block, and nowhere on a longer one", () => {
    const on = (metres) => geocode(townOf([along("Oak St", metres), door("30", "Oak St", 20, 10)]), "1 Oak St");
    expect(metresOf(on(190).location)).toEqual([95, 0]);
    expect([on(190).status, on(260).status]).toEqual(["matched", "approximate"]);
  });

  test("goes to the main street that a side street is named after, but not the other way", () => {
    const avenue = line("Mill Ave", [
      [0, 0],
      [0, 900],
    ]);
    const doors = [door("40", "Mill Ct", 290, 10), door("70", "Mill Ave", 10, 800)];
    const town = (metres) => [along("Mill Ct", metres), avenue, ...doors];
    expect([answer(town(300), "70 Mill Ct"), answer(town(1200), "70 Mill Ct")]).toEqual(["70 Mill Ave", NO_NUMBER]);
  });
});

describe("towns, districts and postcodes", () => {
  const things = [
    door("5", "Main St", 0, 0, { postcode: "02101", region: "MA", town: "Northby" }),
    door("9", "Larch Trl", 50, 50, { town: "Northby" }),
    door("7", "Church St", 100, 100),
    door("7", "Church St", 5000, 100),
    district("Old Harbor", -200, -200, 200, 200),
    district("Millside", 4800, -200, 5200, 200),
    postcodeArea("02102", 4800, -200, 5200, 200),
    place("Northby Clinic", 0, 0, { phone: "617-555-0100" }),
  ];
  cases(things, [
    ["5 Main St, Northby, MA 02101-4410, USA", "5 Main St"],
    ["5 main st northby mass", "5 Main St"],
    ["5 Main St, Nortby", "5 Main St"],
    ["5 Main St, Northby, MA 2101", "5 Main St"],
    ["5 Main St (rear entrance)", "5 Main St"],
    ["5 Main St, Southby", OUTSIDE],
    ["5 Main St Southby MA", OUTSIDE],
    ["5 Main, Southby, MA 02199", OUTSIDE],
    ["5 Main St, West Northby", OUTSIDE],
    ["5 Main St, Northby Falls", OUTSIDE],
    ["5 Main St, Southby (near Northby)", OUTSIDE],
    ["5 Main St, Northby, Ohio", OUTSIDE],
    ["5 Main St, Northby, ON", OUTSIDE],
    ["5 Main St, Northby ON", OUTSIDE],
    ["5 Main St, Northby, Ontario", OUTSIDE],
    ["5 Main St, Northby (on the left)", "5 Main St"],
    ["New York, NY 10013, 5 Main St", OUTSIDE],
    ["Southby NY\n5 Main St", OUTSIDE],
    ["5 Main St Northby ON Canada", OUTSIDE],
    ["Northby, ON, 5 Main St", OUTSIDE],
    ["SOUTHBY NY 11211, 5 MAIN ST", OUTSIDE],
    ["Southby, MA, 5 Main St", OUTSIDE],
    ["Southby, Ohio, Northby Clinic", OUTSIDE],
    ["Northby, MA 02101, 5 Main St", "5 Main St"],
    ["Acme Co, 5 Main St", "5 Main St"],
    ["Jane Roe, MD, 5 Main St, Northby", "5 Main St"],
    ["5 Main St, 60601", OUTSIDE],
    ["5 Main St, Postville, MA 02101", "5 Main St"],
    ["9 Larch Trl, Lakeside", OUTSIDE],
    ["9 Larch Trl, Old Harbor", "9 Larch Trl"],
    ["7 Church St", RIVALS],
    ["02101", "approximate: postcode-only"],
    ["Northby, MA 02102", "approximate: postcode-only"],
    ["(617) 555-0199", "approximate: phone-only"],
    ["Northby, MA", "unmatched: no-address"],
    ["PO Box 5, Northby", "unmatched: po-box"],
  ]);

  test.each([
    ["7 Church St, Old Harbor", 100],
    ["7 Church St, Millside, Northby", 5000],
    ["7 Church St 02102", 5000],
  ])("%s chooses between namesakes", (text, x) => {
    const { status, location } = geocode(townOf(things), text);
    expect([status, metresOf(location)[0]]).toEqual(["matched", x]);
  });

  test("namesakes are different places", () => {
    expect(new Set(geocode(townOf(things), "7 Church St").rivals.map(({ placeId }) => placeId)).size).toBe(2);
  });

  describe("with aliases", () => {
    const aliases = {
      towns: ["Lakeside"],
      streets: { "Route 9": "Main Street" },
      places: { "The Doctors": "Northby Clinic", "The Lodge": "9 Larch Trl" },
    };
    const rows = [
      ["9 Larch Trl, Lakeside", "9 Larch Trl"],
      ["5 Rte 9", "5 Main St"],
      ["the doctors", "Northby Clinic"],
      ["The Lodge", "9 Larch Trl"],
    ];
    cases(things, rows, { aliases });
  });

  describe("in a county's address list", () => {
    const county = [door("1", "Elm St", 0, 0, { town: "Northby" }), door("5", "Main St", 9000, 0, { town: "Southby" })];
    cases(county, [
      ["5 Main St, Northby", WEAK],
      ["1 Elm St, Southby", WEAK],
    ]);
  });
});

describe("interpolation", () => {
  const placed = (things, text) => metresOf(geocode(townOf(things), text).location);
  const oak = line(
    "Oak St",
    [
      [0, 0],
      [200, 0],
    ],
    ranges("1", "19", "2", "20"),
  );

  test("odd and even numbers fall on opposite sides, one in each district", () => {
    const town = townOf([oak, district("Uphill", 0, 0, 200, 100), district("Downhill", 0, -100, 200, 0)]);
    const [odd, even] = ["11 Oak St, Uphill", "12 Oak St, Downhill"].map((text) => geocode(town, text));
    expect([metresOf(odd.location), metresOf(even.location)]).toEqual([
      [110, 10],
      [110, -10],
    ]);
    expect(odd.evidence).toContainEqual({ note: "it lies in Uphill", penalty: 0 });
    expect(even.evidence).toContainEqual({ note: "it lies in Downhill", penalty: 0 });
  });

  test("a segment drawn from 198 to 100 has 102 near its end", () => {
    expect(
      placed(
        [
          line(
            "Elm St",
            [
              [0, 0],
              [200, 0],
            ],
            ranges("198", "100", "199", "101"),
          ),
        ],
        "102 Elm St",
      ),
    ).toEqual([194, 10]);
  });

  test("a missing door lies between its neighbours on the same side", () => {
    const doors = [door("10", "Elm St", 0, 15), door("13", "Elm St", 5, -15), door("18", "Elm St", 80, 15)];
    expect(placed(doors, "12 Elm St")).toEqual([20, 15]);
  });

  test("the doors of two namesakes are not neighbours", () => {
    expect(answer([door("10", "Elm St"), door("18", "Elm St", 3000)], "14 Elm St")).toBe(NO_NUMBER);
  });

  test("a hyphenated number is placed and written as its street has them", () => {
    expect(answer([door("41-07", "Cedar Ave"), door("41-15", "Cedar Ave", 40)], "4111 Cedar Ave")).toBe(
      "41-11 Cedar Ave",
    );
  });

  test("a place keeps its id whether it is a door or interpolated, and however the street is spelt", () => {
    const ids = [[oak], [door("11", "OAK STREET")]].map((things) => geocode(townOf(things), "11 Oak").location.placeId);
    expect(ids).toEqual(["northby:oak-street:11", "northby:oak-street:11"]);
  });

  test.each(["100 block of Elm St", "100 blk Elm", "1XX Elm St"])("%s is the block's middle", (text) => {
    const blocks = [
      line(
        "Elm St",
        [
          [0, 0],
          [200, 0],
        ],
        ranges("101", "199", "100", "198"),
      ),
      line(
        "Elm St",
        [
          [200, 0],
          [400, 0],
        ],
        ranges("201", "299", "200", "298"),
      ),
    ];
    expect(placed(blocks, text)).toEqual([100, 0]);
  });
});

describe("crossings", () => {
  const things = [
    line("Juniper St", [
      [0, 0],
      [1000, 0],
    ]),
    line("Kent Ave", [
      [100, -100],
      [100, 100],
    ]),
    line("Lark Ave", [
      [300, 0],
      [300, 100],
    ]),
    line("Horseshoe Rd", [
      [500, 0],
      [500, 200],
      [900, 200],
      [900, 0],
    ]),
    line("Alongside St", [
      [0, -60],
      [80, -60],
    ]),
    line("Farside St", [
      [0, 500],
      [1000, 500],
    ]),
    crossing("Quay St & Rope Walk", 50, 900),
  ];
  cases(things, [
    ["Juniper St & Kent Ave", "Juniper St & Kent Ave"],
    ["Kent Ave and Juniper St, Northby", "Juniper St & Kent Ave"],
    ["kent at juniper", "Juniper St & Kent Ave"],
    ["Corner of Junipr St / Kent", "Juniper St & Kent Ave"],
    ["Rope Walk @ Quay Street", "Quay St & Rope Walk"],
    ["Juniper St between Kent Ave and Lark Ave", "Juniper St (Kent Ave - Lark Ave)"],
    ["Juniper St & Horseshoe Rd", RIVALS],
    ["Juniper St & Farside St", "unmatched: no-crossing"],
    ["Juniper St & Alongside St", "unmatched: no-crossing"],
    ["Juniper St & Kent Ave, Southby", OUTSIDE],
  ]);

  test("doors alone show where two streets meet", () => {
    const doors = [
      door("1", "Elm St", 20, 15),
      door("9", "Elm St", 200, 15),
      door("2", "Oak St", 15, 30),
      door("8", "Oak St", 15, 200),
    ];
    expect(answer(doors, "Elm St & Oak St")).toBe("Elm St & Oak St");
  });
});

describe("named places", () => {
  const things = [
    place("Corporal Burns Park", 0, 0),
    place("Morse School", 500, 0),
    place("Morse Park", 900, 0),
    place("Elm Street Park", 1500, 0),
    place("Valente Branch Library", 2000, 0),
    door("1", "Elm St", 1500, 20),
  ];
  cases(things, [
    ["Burns Playground", "Corporal Burns Park"],
    ["Morse Elementary School, Northby", "Morse School"],
    ["Northby Public Library - Valente Branch", "Valente Branch Library"],
    ["Morse Library", "unmatched: unknown-place"],
    ["Morse", "unmatched: unknown-place"],
    ["Morse Park, Southby", OUTSIDE],
    ["Morse School, 9 Unknown Rd", NO_STREET],
    ["Morse School, 1 Elm St", "1 Elm St"],
    ["Elm Street", "approximate: no-number"],
  ]);
});

describe("other languages", () => {
  test.each([
    ["BR", "AVE. NOSSA SENHORA DO CARMO", "Av. N. Sra. do Carmo, 1.650 - Loja 45, Northby - MG, 30330-000"],
    ["BR", "RUA DESEMBARGADOR JORGE FONTANA", "Edifício Sol R. Jorge Fontana nº 1650"],
    ["BR", "RUA QUINZE DE NOVEMBRO", "Rua 15 de Novembro, 1650"],
    ["BR", "RUA TOME DE SOUZA", "rua tomé de sousa 1650 sala 2"],
    ["ES", "Calle de Alcalá", "C/ Alcala, 1650, 28014 Northby"],
    ["FR", "Rue de l'Église", "1650, rue de l'eglise, 75001 Northby"],
    ["DE", "Mühlenstraße", "Muehlenstr. 1650, 10115 Northby"],
  ])("%s: %s from %s", (country, street, text) => {
    expect(answer([door("1650", street)], text, { country })).toContain(street);
  });
});

describe("bad input", () => {
  const town = townOf([
    door("5", "Main St"),
    line(
      "Elm St",
      [
        [0, 0],
        [9, 9],
      ],
      ranges("1", "9", "2", "8"),
    ),
    place("Elm Park", 0, 0),
  ]);

  test.each([
    ["", "no-address"],
    ["\u0000\u0001\ufffd", "no-address"],
    ["5 Main St ".repeat(100_000), "too-long"],
    ["constructor __proto__", "unknown-place"],
  ])("case %# has a reason", (text, reason) => {
    expect(geocode(town, text)).toMatchObject({ status: "unmatched", reason });
  });

  test("an empty reference says so", () => {
    expect(answer([], "5 Main St")).toBe("unmatched: no-reference");
  });

  test("any text gets a described reason, and any pin is a real point", () => {
    const word = fc.constantFrom(
      ..."5 7 Main Elm St & at , - / # ½ Park Northby between and block of N 02101 Apt (".split(" "),
    );
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.array(word, { maxLength: 14 }).map((words) => words.join(" ")),
    );
    const property = fc.property(text, (address) => {
      const result = geocode(town, address);
      expect(describeReason(result.reason)).not.toBe(result.reason);
      if (result.status === "matched") expect(Math.hypot(...metresOf(result.location))).toBeLessThan(30);
    });
    fc.assert(property, { seed: 3, numRuns: 2000 });
  });
});

test("another parser's reading competes, but cannot overrule another town", () => {
  const town = townOf([door("5", "Main St")]);
  const parse = () => ({ houseNumber: "5", street: "main st" });
  expect(geocode(town, "5 (five) on the Main", { parse })).toMatchObject({ status: "matched", score: 0.98 });
  expect(geocode(town, "5 Main St, Southby", { parse }).reason).toBe("outside-town");
});
