import { describe, expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { cases, door, NO_NUMBER, townOf } from "./grid.ts";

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
