import { afterEach, expect, test } from "vitest";
import { summariseColumn } from "../../server/app/layers/query/column-summary.ts";
import { colouringOf } from "../../web/map/colours.ts";
import { describeFilter } from "../../web/map/conditions.ts";
import { forScreen } from "../../web/parts/for-screen.ts";
import { dateAndTime, dateOf, setTownZone } from "../../web/parts/wording.ts";

afterEach(() => setTownZone());

test.each([
  [
    "No reference is stored. Add the town's files with `geoglean reference add`.",
    "No reference is stored. Add the town's files.",
  ],
  ["No record has a pin. Use `reference add`, then `replay`.", "No record has a pin."],
  [
    "It is busy with run 4. Let `crawl` finish it, or use `run cancel 4`. Then try again.",
    "It is busy with run 4. Then try again.",
  ],
  [
    'a.csv is not UTF-8 text. Save it as "CSV UTF-8", or add --encoding windows-1252.',
    'a.csv is not UTF-8 text. Save it as "CSV UTF-8".',
  ],
  ["Name the town with --town and its country with --country.", "Name the town and its country."],
  ["Name their system with --crs, as in --crs EPSG:2249.", "Name their system."],
  ["3 rows have text that is not UTF-8 (name its encoding with --encoding).", "3 rows have text that is not UTF-8."],
  ['Too many pages. Run "geoglean learn --auto" on a few.', "Too many pages."],
  [
    'It failed. "Tea with --milk. `Hot`" is not on the page.',
    'It failed. "Tea with --milk. `Hot`" is not on the page.',
  ],
  ["It failed. The page a--b.html is empty.", "It failed. The page a--b.html is empty."],
])("on a screen, %s", (message, shown) => {
  expect(forScreen(message)).toBe(shown);
});

test.each([
  ["America/New_York", "2027-01-01T01:00:00Z", "31 Dec 2026, 20:00 EST", "31 Dec 2026"],
  ["Pacific/Auckland", "2026-12-31T12:00:00Z", "1 Jan 2027, 01:00 GMT+13", "1 Jan 2027"],
  [undefined, "2027-01-01T01:00:00Z", "1 Jan 2027, 01:00 UTC", "1 Jan 2027"],
])("in %s, %s is %s", (zone, time, moment, day) => {
  setTownZone(zone);
  expect([dateAndTime(time), dateOf(time), dateOf("2026-03-08")]).toEqual([moment, day, "8 Mar 2026"]);
});

const moments = (...times) => times.map(Date.parse);
test.each([
  ["number", [0.004, 0.008, 0.012, 0.0125], ["0.004", "0.008", "0.012", "0.013"]],
  ["number", [0.0000011, 0.0000012], ["0.0000011", "0.0000012"]],
  ["number", [42.3601, 42.3604, 42.37], ["42.3601", "42.3604", "42.37"]],
  ["number", [1 / 3, 1999, 25_000.129], ["0.33", "1999", "25,000.13"]],
  ["timestamp", moments("2027-01-01T01:00Z", "2027-01-01T06:00Z"), ["31 Dec 2026", "1 Jan 2027"]],
  ["timestamp", moments("2027-01-01T01:00Z", "2027-01-01T02:30Z"), ["31 Dec 2026, 20:00", "31 Dec 2026, 21:30"]],
  ["date", moments("2027-01-01"), ["1 Jan 2027"]],
])("a legend of the %s values %j reads %j", (type, values, labels) => {
  setTownZone("America/New_York");
  const summary = summariseColumn({ type }, values, new Uint8Array(values.length).fill(1));
  expect(colouringOf({ type }, summary).entries.map(({ label }) => label)).toEqual(labels);
});

test("a filter's ends are shown as they were typed", () => {
  expect(describeFilter({ key: "lead", type: "number" }, ["lead>=0.0045", "lead<=0.015"])).toBe("0.0045 to 0.015");
});
