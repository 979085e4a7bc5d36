import { expect, test } from "vitest";
import { periodsUpTo } from "../../web/map/changes/periods.ts";

test.each([
  ["2026-01-03", ["2025-12-27", "2026-01-01", "2026-01-01", "2026-01-01"]],
  ["2026-06-30", ["2026-06-23", "2026-06-01", "2026-04-01", "2026-01-01"]],
  ["2026-12-31", ["2026-12-24", "2026-12-01", "2026-10-01", "2026-01-01"]],
])("the week, month, quarter and year up to %s", (today, starts) => {
  expect(periodsUpTo(today).map(({ since }) => since)).toEqual(starts);
});
