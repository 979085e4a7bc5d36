import { describe } from "vitest";
import { cases, door, NO_STREET, OUTSIDE, place } from "./grid.ts";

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
