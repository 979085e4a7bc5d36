import { describe, expect, test } from "vitest";
import { answer, cases, crossing, door, line, OUTSIDE, RIVALS, WEAK } from "./grid.ts";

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
    ["Juniper St between Kent Ave and Lark Ave", "Juniper St from Kent Ave to Lark Ave"],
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

describe("crossings with doors only", () => {
  const main = [0, 1, 2, 3, 4].map((n) => door(`${2 * n + 1}`, "Main St", 150 * n, 15));
  const side = (street, ...places) => places.map(([x, y], n) => door(`${2 * n + 2}`, street, x, y));
  cases(
    [
      ...main,
      ...side("Park St", [220, 160], [220, 260]),
      ...side("Far St", [370, 300], [370, 400]),
      ...side("Lone Ct", [520, 70]),
      ...side("Back St", [0, -100], [200, -100], [400, -100]),
    ],
    [
      ["Main St & Park St", "Main St & Park St"],
      ["Main St & Park Ave", WEAK],
      ["Main St & Lone Ct", "Lone Ct & Main St"],
      ["Main St & Far St", "unmatched: no-crossing"],
      ["Main St & Back St", "unmatched: no-crossing"],
    ],
  );
});
