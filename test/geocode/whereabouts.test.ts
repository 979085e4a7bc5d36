import { describe, expect, test } from "vitest";
import { addressKeyOf } from "../../server/geocode/address-key.ts";
import { geocode } from "../../server/geocode/geocode.ts";
import { regionsAt } from "../../server/geocode/index/whereabouts/regions.ts";
import { locateRecord } from "../../server/geocode/locate-record.ts";
import { answer, door, OUTSIDE, townOf, verdict } from "./grid.ts";

const STEPS = [-1, -0.5, 0, 0.5, 1];
const DOOR = "449 Broadway";

test.each([
  ["Northby", "US", [-71.1, 42.3], 0.02, ["ma"]],
  ["Kansas City", "US", [-94.55, 39.07], 0.05, ["mo"]],
  ["Kansas City", "US", [-94.7, 39.12], 0.07, ["ks"]],
  ["Texarkana", "US", [-94.09, 33.44], 0.04, ["tx"]],
  ["Texarkana", "US", [-94.043, 33.44], 0.04, ["ar", "tx"]],
  ["Washington", "US", [-77.02, 38.91], 0.04, ["dc"]],
  ["Hoboken", "US", [-74.032, 40.745], 0.006, ["nj"]],
  ["Key West", "US", [-81.78, 24.555], 0.01, ["fl"]],
  ["Gatineau", "CA", [-75.73, 45.46], 0.02, ["qc"]],
  ["Ottawa", "CA", [-75.69, 45.39], 0.03, ["on"]],
  ["Wodonga", "AU", [146.88, -36.125], 0.02, ["vic"]],
  ["Vila Nova", "BR", [-43.94, -19.92], 0.02, ["mg"]],
  ["Brasília", "BR", [-47.88, -15.79], 0.05, ["df"]],
  ["Northby", "GB", [-1.5, 53], 0.02, []],
  ["Northby", "US", [10, 10], 0.02, []],
])("%s, %s, around %j", (name, country, [lon, lat], reach, regions) => {
  const positions = STEPS.flatMap((x) => STEPS.map((y) => [lon + x * reach, lat + y * reach]));
  expect(regionsAt({ name, country }, positions).sort()).toEqual(regions);
});

describe("in a town whose files give no state and no postcode", () => {
  const town = townOf([door("449", "Broadway"), door("18", "Elm St", 50, 50)]);

  test.each([
    ["New York, NY", OUTSIDE],
    ["New York", OUTSIDE],
    ["Northby, Ohio", OUTSIDE],
    ["10013", OUTSIDE],
    ["Northby 10013", OUTSIDE],
    ["Northby, MA 02860", OUTSIDE],
    ["MA 01841", OUTSIDE],
    ["Northby CB2 1TN", OUTSIDE],
    ["Northby N1R5S2", OUTSIDE],
    ["Northby, MA", DOOR],
    ["Massachusetts 02130", DOOR],
    ["Northby, MA 02238", DOOR],
    ["Northby, MA 00000", DOOR],
    ["B2 1st floor", DOOR],
  ])("449 Broadway, %s", (rest, expected) => expect(verdict(geocode(town, `${DOOR}, ${rest}`))).toBe(expected));

  test.each([
    ["Visit 18 Elm St, New York, NY today.", OUTSIDE],
    ["Visit 18 Elm St, Northby CB2 1TN.", OUTSIDE],
    ["Visit 18 Elm St, Northby, ON N1R 5S2.", OUTSIDE],
    ["Visit 18 Elm St, Northby IN 46001.", OUTSIDE],
    ["Open House At 18 Elm St In Northby", "18 Elm St"],
    ["SALE AT 18 ELM ST IN THE SQUARE", "18 Elm St"],
  ])("in prose: %s", (note, expected) => expect(verdict(locateRecord(town, { note }).geocoding)).toBe(expected));

  test("a decision holds however the state is written", () => {
    const keys = [DOOR, `${DOOR}, Northby, MA`, `${DOOR}, Northby, Massachusetts`, `${DOOR}, Northby, NY`];
    expect(new Set(keys.map((text) => addressKeyOf(town, text).key)).size).toBe(2);
  });
});

test.each([
  [{ region: "RI" }, {}, "RI", DOOR],
  [{ region: "RI" }, { region: "MA" }, "MA", OUTSIDE],
  [{ region: "RI, Mass." }, {}, "MA", DOOR],
  [{}, { region: "NH" }, "NH", DOOR],
  [{ country: "CA", region: "ON" }, {}, "H2X 1Y4", OUTSIDE],
  [{ country: "CA", region: "ON" }, {}, "K1A 0B1", DOOR],
  [{ country: "AU", region: "VIC" }, {}, "2000", OUTSIDE],
])("with the town %j and doors %j, an address in %s gives %s", (town, attributes, rest, expected) => {
  expect(answer([door("449", "Broadway", 0, 0, attributes)], `${DOOR}, Northby, ${rest}`, town)).toBe(expected);
});

describe("among real neighbours", () => {
  // Doors all over the middle of Cambridge, Massachusetts, which Somerville adjoins.
  const fill = Array.from({ length: 60 }, (_, n) =>
    door(`${n + 1}`, "Elm St", -3000 + (n % 10) * 400, 6500 + Math.floor(n / 10) * 400),
  );
  const town = townOf([door("449", "Broadway", -900, 8250), ...fill], { name: "Cambridge" });

  test.each([
    [`Somerville - ${DOOR}`, OUTSIDE],
    [`In Somerville at ${DOOR}`, OUTSIDE],
    [`Bakery, Watertown: ${DOOR}, MA`, OUTSIDE],
    [`${DOOR}, 02143`, OUTSIDE],
    [`${DOOR}, MA 02144`, OUTSIDE],
    [`${DOOR}, 02139`, DOOR],
    [`Cambridge - ${DOOR}`, DOOR],
    [`Somerville Bakery - ${DOOR}`, DOOR],
    [`Somerville - ${DOOR}, Cambridge`, DOOR],
    [`Toscano, ${DOOR}`, DOOR],
  ])("%s", (text, expected) => expect(verdict(geocode(town, text))).toBe(expected));
});
