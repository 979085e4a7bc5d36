import { expect, test } from "vitest";
import { scoreYears } from "./inventory/score.ts";

test("a simulated year gives each business one row, and tells its openings, closings and moves", () => {
  const { single, mixed, whenSeen } = scoreYears([1]);
  expect(single).toBeGreaterThanOrEqual(0.97);
  expect(mixed).toBeLessThanOrEqual(0.002);
  for (const rates of Object.values(whenSeen)) expect(Math.min(...Object.values(rates))).toBeGreaterThanOrEqual(0.9);
});
