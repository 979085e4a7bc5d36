import { expect, test } from "vitest";
import { withTimeLimit } from "../../server/lib/time-limit.ts";

const overrun = () => "The pattern ran too long.";

test("gives the result of work that ends", () => {
  expect(withTimeLimit(60_000, () => 2 + 2, overrun)).toBe(4);
});

test("stops a pattern that backtracks without end", () => {
  const runaway = () => /^(a+)+$/.test(`${"a".repeat(80)}!`);
  expect(() => withTimeLimit(50, runaway, overrun)).toThrow("The pattern ran too long.");
});
