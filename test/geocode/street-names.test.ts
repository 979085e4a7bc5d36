import { describe, expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { answer, cases, door, line, NO_NUMBER, NO_STREET, RIVALS, ranges, townOf, WEAK } from "./grid.ts";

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
    expect(evidence).toContainEqual({ note: `the town's files have no "north" in the name`, penalty: 0.1 });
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
