import { describe, expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { answer, district, door, line, NO_NUMBER, ranges, townOf, verdict } from "./grid.ts";
import { metresOf } from "./metres.ts";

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

describe("with doors only", () => {
  const row = (numbers, place) => numbers.map((number) => door(`${number}`, "Oak St", ...place(number)));
  const placed = (things, text) => metresOf(geocode(townOf(things), text).location);
  const nearSide = row([100, 140, 180, 220, 260], (number) => [number, 15]);

  test("a long gap is bridged where the street runs straight on at the same rate, and nowhere else", () => {
    const withFarSide = (place) => [...nearSide, ...row([1000, 1040], place)];
    expect(
      placed(
        withFarSide((number) => [number, 15]),
        "640 Oak St",
      ),
    ).toEqual([640, 15]);
    expect(verdict(geocode(townOf(withFarSide((number) => [number, 15])), "600 block of Oak St"))).toBe(
      "600-699 Oak St",
    );
    expect(
      answer(
        withFarSide((number) => [260, number - 260]),
        "640 Oak St",
      ),
    ).toBe(NO_NUMBER);
    expect(
      answer(
        withFarSide((number) => [number + 400, 15]),
        "640 Oak St",
      ),
    ).toBe(NO_NUMBER);
  });

  test("a side with few doors faces the other, on the hand that those few show", () => {
    expect(placed([...nearSide, ...row([101], (number) => [number, -15])], "201 Oak St")).toEqual([201, -15]);
    expect(answer(nearSide, "201 Oak St")).toBe(NO_NUMBER);
  });

  test("a round hundred is pinned near the corner at which a long block starts", () => {
    const doors = row([2190, 2231, 2250, 2298], (number) => [(number - 2200) * 2.5, 15]);
    expect(placed([...doors, ...row([2150], () => [-125, 15])], "2200 Oak St")).toEqual([40, 15]);
  });

  test("of two doors with one number, the one among its neighbours is meant", () => {
    const far = row([280, 500, 540], (number) => [number, 15]);
    expect(placed([...nearSide, ...far, door("140", "Oak St", 560, 15)], "140 Oak St")).toEqual([140, 15]);
  });
});
