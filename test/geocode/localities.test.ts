import { describe, expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { cases, district, door, OUTSIDE, place, postcodeArea, RIVALS, townOf } from "./grid.ts";
import { metresOf } from "./metres.ts";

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
});
