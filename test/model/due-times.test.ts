import { expect, test } from "vitest";
import { dueTimes } from "../../server/model/source/due-times.ts";

const NEW_YORK = "America/New_York";

test.each([
  ["a plain night", "0 3 * * *", NEW_YORK, "2026-12-31T00:00Z", ["2026-12-31T08:00", "2027-01-01T08:00"]],
  ["its own time is not next", "0 3 * * *", "UTC", "2026-12-31T03:00Z", ["2027-01-01T03:00"]],
  ["a time that is skipped", "30 2 * * *", NEW_YORK, "2027-03-13T12:00Z", ["2027-03-14T07:00", "2027-03-15T06:30"]],
  ["just before the skip", "30 2 * * *", NEW_YORK, "2027-03-14T06:59:59Z", ["2027-03-14T07:00"]],
  ["just after it", "30 2 * * *", NEW_YORK, "2027-03-14T07:00:01Z", ["2027-03-15T06:30"]],
  ["several skipped times", "*/20 2 * * *", NEW_YORK, "2027-03-14T00:00Z", ["2027-03-14T07:00", "2027-03-15T06:00"]],
  ["a skipped midnight", "0 0 * * 0", "America/Santiago", "2027-09-04T00:00Z", ["2027-09-05T04:00"]],
  ["a skip of half an hour", "15 2 * * *", "Australia/Lord_Howe", "2026-10-03T00:00Z", ["2026-10-03T15:30"]],
  ["a time that comes twice", "30 1 * * *", NEW_YORK, "2026-11-01T00:00Z", ["2026-11-01T05:30", "2026-11-02T06:30"]],
  ["between the two", "30 1 * * *", NEW_YORK, "2026-11-01T06:10Z", ["2026-11-02T06:30"]],
  [
    "every hour, as clocks go back",
    "30 * * * *",
    NEW_YORK,
    "2026-11-01T05:40Z",
    ["2026-11-01T06:30", "2026-11-01T07:30"],
  ],
  ["a leap day", "0 0 29 2 *", "UTC", "2026-12-31T00:00Z", ["2028-02-29T00:00"]],
])("%s", (_, cron, zone, after, expected) => {
  const times = dueTimes(cron, zone, new Date(after), expected.length);
  expect(times.map((time) => time.toISOString().slice(0, 16))).toEqual(expected);
});
