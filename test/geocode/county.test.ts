import { describe, expect, test } from "vitest";
import { addressKeyOf } from "../../server/geocode/address-key.ts";
import { Decisions } from "../../server/geocode/decisions.ts";
import { geocode } from "../../server/geocode/geocode.ts";
import { guessesFor } from "../../server/geocode/guesses.ts";
import { buildGazetteer } from "../../server/geocode/index/gazetteer.ts";
import { reverseGeocode } from "../../server/geocode/reverse.ts";
import { suggest } from "../../server/geocode/suggest.ts";
import { answer, cases, door, line, NO_NUMBER, RIVALS, townOf, verdict, WEAK } from "./grid.ts";
import { at } from "./metres.ts";

// Main St runs through both towns, and is numbered from their border outwards in each.
const inTown = (town, postcode, street, numbers, place) =>
  numbers.map((number) => door(`${number}`, street, ...place(number), { town, postcode }));
const things = [
  ...inTown("Northby", "02130", "Main St", [1, 5, 9, 13, 21], (number) => [-10 * number, 0]),
  ...inTown("TOWN OF SOUTHBY", "02131", "Main St", [1, 5, 13, 21, 301], (number) => [10 * number, 0]),
  ...inTown("Northby", "02130", "Elm St", [1], () => [-900, 500]),
  ...inTown("TOWN OF SOUTHBY", "02131", "Oak St", [4], () => [900, 500]),
];
const SOUTHBY = "TOWN OF SOUTHBY";

describe.each(["Northby", "Alder County"])("a county's list, under the name %s", (name) => {
  const county = townOf(things, { name });
  const idOf = (text) => geocode(county, text).location.placeId;
  cases(
    things,
    [
      ["5 Main St, Northby", "5 Main St, Northby"],
      ["5 Main St, Southby, MA", `5 Main St, ${SOUTHBY}`],
      ["Southby - 5 Main St", `5 Main St, ${SOUTHBY}`],
      ["9 Main St 02131", `9 Main St, ${SOUTHBY}`],
      ["4 Oak St", `4 Oak St, ${SOUTHBY}`],
      ["5 Main St", RIVALS],
      ["1 Main St", RIVALS],
      ["9 Main St", RIVALS],
      ["301 Main St, Northby", NO_NUMBER],
      ["4 Oak St, Northby", WEAK],
      ["1 Elm St, Southby", WEAK],
    ],
    { name },
  );

  test("review's candidates name their towns", () => {
    const { candidates } = guessesFor(county, "5 Main St", geocode(county, "5 Main St"));
    expect(candidates.map(({ address }) => address)).toEqual(["5 Main St, Northby", `5 Main St, ${SOUTHBY}`]);
  });

  test("two towns never share an id, for doors or for numbers between them", () => {
    const ids = [1, 5, 9, 17].flatMap((number) =>
      ["Northby", "Southby"].map((town) => idOf(`${number} Main St, ${town}`)),
    );
    expect(new Set(ids).size).toBe(8);
  });

  test("a door has one id however it is found", () => {
    const completed = suggest(county, "5 Mai", 5).map(({ placeId }) => placeId);
    expect(completed).toEqual([idOf("5 Main St, Northby"), idOf("5 Main St, Southby")]);
    expect(reverseGeocode(county, ...at(50, 0)).placeId).toBe(completed[1]);
  });

  test("an id that no other town could have says nothing of the town", () => {
    expect(idOf("4 Oak St")).toMatch(/^[\w-]+:oak-street:4$/);
  });

  test("a person's pin holds for one town", () => {
    const addresses = ["Northby", "Southby"].map((town) => `777 Main St, ${town}`);
    const pinned = addresses.map((address, id) => {
      const [lon, lat] = at(id ? 200 : -200, 0);
      return { id, address, choice: { kind: "pin", lon, lat } };
    });
    const decisions = new Decisions(county, pinned);
    const ids = addresses.map((address) => decisions.apply(address, geocode(county, address)).location.placeId);
    expect(new Set(ids).size).toBe(2);
    expect(addressKeyOf(county, "777 Main St").key).not.toBe(addressKeyOf(county, addresses[0]).key);
  });
});

test("a file's name decides nothing", () => {
  const answersFrom = (name) => {
    const layers = [{ name, role: "doors", columns: {}, entries: things, rejected: [] }];
    const gazetteer = buildGazetteer({ town: { name: "Northby", country: "US" }, layers });
    return ["4 Oak St, Northby", "5 Main St, Northby", "5 Main St"].map((text) => geocode(gazetteer, text));
  };
  expect(answersFrom("northby.csv")).toEqual(answersFrom("addresses.csv"));
});

test("a crossing is in the town of the doors around it", () => {
  const cross = (x) =>
    line("Park Ave", [
      [x, -100],
      [x, 100],
    ]);
  const county = townOf([
    ...things,
    line("Main St", [
      [-400, 0],
      [400, 0],
    ]),
    cross(-200),
    cross(200),
  ]);
  expect(["Main & Park", "Main & Park, Southby"].map((text) => verdict(geocode(county, text)))).toEqual([
    RIVALS,
    `Main St & Park Ave, ${SOUTHBY}`,
  ]);
});

test.each([
  ["in other spellings", ["NORTHBY", "City of Northby"], {}],
  ["under an alias", ["Lakeside"], { aliases: { towns: ["Lakeside"] } }],
  ["with a door over its border", ["Southby"], {}],
])("one town %s is not named in what is matched", (_, others, town) => {
  const own = inTown("Northby", "02130", "Main St", [...Array(100).keys()], (number) => [number, 0]);
  const rest = others.map((name, n) => door(`${n + 1}`, "Elm St", 900, 900, { town: name }));
  expect(answer([...own, ...rest], "5 Main St, Northby", town)).toBe("5 Main St");
});
