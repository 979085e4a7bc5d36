import { expect, test } from "vitest";
import { outliersAmong } from "../../server/analysis/statistics/outliers.ts";
import { amountIn } from "../../server/analysis/statistics/read-values.ts";
import { areaFinder } from "../../server/model/town/area-finder.ts";
import { basisOf, onBasis, termIn } from "../../server/values/terms.ts";

test.each([
  ["$600/week", "week"],
  ["£150pw", "week"],
  ["$600 Weekly", "week"],
  ["$1,200 bi-weekly", "fortnight"],
  ["£950 pcm", "month"],
  ["$2,241 / mo.", "month"],
  ["R$ 1.800 por mês", "month"],
  ["$2,400 month", "month"],
  ["$180 a night", "night"],
  ["£24,000 p.a.", "year"],
  ["$32/sq ft/yr", "unit of area"],
  ["£120 pppw", "person"],
  ["$2,400, 12 month lease", undefined],
  ["$2,400/mo + $50 a week for parking", "month"],
  ["$2,550 for a year lease", undefined],
  ["$1,500 per 4 weeks", "four weeks"],
  ["$900/room", "person"],
  ["900 sq ft", undefined],
  ["$2,400 w/ parking", undefined],
])("%s is per %s", (text, term) => expect(termIn(text)).toBe(term));

test.each([
  [
    ["$2,400/mo", "$2,500/mo", "$600/week", "$180/night"],
    [2400, 2500, 2600, "per night"],
  ],
  [
    ["$2,400", "$2,500", "$600/week", "$180/night"],
    [2400, 2500, 2600, "per night"],
  ],
  [
    ["$2,400", "$2,500", "$180/night"],
    [2400, 2500, "per night"],
  ],
  [
    ["$650", "$700", "$600 pw", "$2,600 pcm"],
    [650, 700, 600, 600],
  ],
  [
    ["$150", "$180/night", "$2,600/mo", "$170/night", "$160/night"],
    [150, 180, "per month", 170, 160],
  ],
  [
    ["$2,400/mo", "$2,500/mo", "$600/week", "$1,000", "$1,050"],
    [2400, 2500, 2600, 1000, 1050],
  ],
  [
    ["$2,400", "$2,500", "€900"],
    [2400, 2500, "in EUR"],
  ],
  [
    ["$2,400", "$2,500", { rent: "$600", "Rent period": "Weekly" }],
    [2400, 2500, 2600],
  ],
])("%j count as %j", (rents, expected) => {
  const amounts = rents.map((rent) => amountIn(rent.rent ? rent : { rent }, "rent", { locale: "en-US", fields: [] }));
  const basis = basisOf(amounts);
  expect(amounts.map((amount) => onBasis(amount, basis)).map(({ value, otherTerms }) => value ?? otherTerms)).toEqual(
    expected,
  );
});

test.each([
  ["a dear building", Array(8).fill(9000), []],
  ["a slip among them", [...Array(8).fill(9000), 19_000], [19_000]],
  ["too few to tell", [9000, 9000], [9000, 9000]],
  ["placeholders", Array(5).fill(1), Array(5).fill(1)],
])("of %s, the outliers are right", (_, values, expected) => {
  const usual = Array.from({ length: 60 }, (_, n) => ({ value: 2000 + n * 10, group: null, area: "Flats" }));
  const there = values.map((value) => ({ value, group: null, area: "Hill" }));
  expect([...outliersAmong([...usual, ...there], ({ area }) => [area]).keys()].map(({ value }) => value)).toEqual(
    expected,
  );
});

test("a point counts in an area and in the one around it, but in only one of two neighbours", () => {
  const box = (name, west, east) => ({
    name,
    geometry: {
      type: "Polygon",
      coordinates: [
        [
          [west, 0],
          [east, 0],
          [east, 2],
          [west, 2],
          [west, 0],
        ],
      ],
    },
  });
  const areasAt = areaFinder({ areas: [box("Town", 0, 9), box("West", 1, 3), box("East", 3, 5)] });
  expect([areasAt([2, 1]), areasAt([3, 1])]).toEqual([
    ["Town", "West"],
    ["Town", "West"],
  ]);
});
