import { expect, test } from "vitest";
import { emptinessOf, sharesFallenIn, shortfallIn } from "../../server/ingest/publish/gate.ts";

const reasonsToHold = (now, recent, fields, limits) =>
  [
    ...emptinessOf(now, recent, limits),
    ...shortfallIn(now, recent, limits),
    ...sharesFallenIn(now, recent, fields, limits),
  ].map(({ reason }) => reason);
const LIMITS = { records: 0.3, fill: 0.3, matchRate: 0.3, slack: 2 };
const run = (records, phones = records, matched = records) => ({ records, matched, filled: { phone: phones } });

test.each([
  ["a first run", run(3), [], ""],
  ["an empty first run", run(0), [], "no records"],
  ["an empty run", run(0), [run(80)], "no records, where the last good run had 80"],
  ["an empty run after a person accepted one", run(0), [run(0)], ""],
  ["a fall of 30%", run(56), [run(80)], ""],
  ["a fall of over 30%", run(55), [run(80)], "from 80 to 55"],
  ["a slow slide", run(50), [run(62), run(78), run(100)], "from 78 to 50"],
  ["a fall after growth", run(90), [run(200), run(80), run(80)], "from 200 to 90"],
  ["a tiny source losing two", run(2), [run(4)], ""],
  ["a tiny source losing three", run(2), [run(5)], "from 5 to 2"],
  ["a field half lost", run(80, 40), [run(80)], '"phone" fell from 100% to 50%'],
  ["a tiny source losing a field", run(2, 0), [run(2)], '"phone" fell from 100% to 0%'],
  ["a rare field wandering", run(80, 6), [run(80, 10)], ""],
  ["a rare field lost", run(80, 0), [run(80, 10)], '"phone" fell from 13% to 0%'],
  ["pins lost", run(80, 80, 40), [run(80, 80, 76)], "with a pin fell from 95% to 50%"],
])("%s", (_, now, recent, reason) => {
  expect(reasonsToHold(now, recent, ["phone"], LIMITS)).toEqual(reason ? [expect.stringContaining(reason)] : []);
});

test("a limit of 1 switches its check off", () => {
  const off = { records: 1, fill: 1, matchRate: 1, slack: 0 };
  expect([run(0), run(5, 0, 0)].flatMap((now) => reasonsToHold(now, [run(80)], ["phone"], off))).toEqual([]);
});
