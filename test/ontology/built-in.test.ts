import { expect, test } from "vitest";
import { builtInOntologies } from "../../server/index.ts";
import { builtIn, recordIn, textPage } from "./support.ts";
import { OBITUARY, SAMPLES } from "./texts.ts";

const cases = Object.entries(SAMPLES).flatMap(([name, samples]) => samples.map((sample) => [name, ...sample]));

test("every built-in ontology has samples", () => {
  expect(builtInOntologies()).toEqual(Object.keys(SAMPLES).sort());
});

test.each(cases)("%s reads %j", (name, text, expected) => {
  expect(recordIn(builtIn(name), text, { typed: true })).toMatchObject(expected);
});

test.each(cases)("%s fits best: %j", (name, text) => {
  const { suits, suitability } = builtIn(name).extract(textPage(text));
  const others = builtInOntologies().filter((other) => other !== name);
  expect(suits).toBe(true);
  expect(others.filter((other) => builtIn(other).extract(textPage(text)).suitability > suitability)).toEqual([]);
});

test.each(builtInOntologies())("%s does not suit a privacy policy", (name) => {
  const text = "Privacy\nWe keep your details for 30 days from May 1, 2024. Questions: 413-555-0100.";
  expect(builtIn(name).extract(textPage(text)).suits).toBe(false);
});

test("an obituary gives singletons, groups, nested lists, shared constants and inferences", () => {
  const viewing = (date, beginningTime, endingTime, address, place, day) => {
    return { date, beginningTime, endingTime, address, place, inferred: { date: day } };
  };
  expect(recordIn(builtIn("obituary"), OBITUARY)).toEqual({
    name: "Orla Maren Thistlewood",
    age: "78",
    birthDate: "April 9, 1946",
    deathDate: "June 3, 2024",
    funeralDate: "June 8, 2024",
    funeralTime: "11 a.m.",
    funeralAddress: "200 North 300 West",
    funeralPlace: "Quarry Hill Chapel",
    viewings: [
      viewing("Friday", "6", "8 p.m.", "41 Canal Street", "Linden Mortuary", "2024-06-07"),
      viewing("Saturday", "9:30", "10:30 a.m.", "200 North 300 West", "Hill Chapel", "2024-06-08"),
    ],
    intermentPlace: "Fernbank Cemetery",
    relatives: [
      { relationship: "parent", name: "Anton Reyes" },
      { relationship: "parent", name: "Ilse Voss Reyes" },
      { relationship: "spouse", name: "Hugo Thistlewood" },
      { relationship: "son", name: "Emeric", inferred: { name: "Emeric Thistlewood" } },
      { relationship: "son", name: "Tobin", inferred: { name: "Tobin Thistlewood" } },
      { relationship: "sister", name: "Wren Aldous" },
      { relationship: "sister", name: "Zoë Reyes" },
      { relationship: "grandson", name: "Pell" },
    ],
    locatedAt: "200 North 300 West",
  });
});

test("Windows line ends, a leading blank line and decomposed accents change nothing", () => {
  const saved = `\r\n${OBITUARY.replaceAll("\n", "\r\n").normalize("NFD")}\r\n`;
  expect(recordIn(builtIn("obituary"), saved)).toEqual(recordIn(builtIn("obituary"), OBITUARY));
});

test.each([
  "The Planning Board will meet on May 6, 2025 at 7 pm at 1 Main Street to discuss the budget.",
  "A hearing on the proposed permit fees will be held at 1 Main Street.",
  "Plans for the site are on file at 1 Main Street.",
  "Notice of a hearing about a variance, Council Chambers, 1 Main Street.",
  "Hearing on a liquor license. Location: 1 Main Street, Room 4.",
])("a notice with no subject property is not located: %s", (text) => {
  expect(recordIn(builtIn("public-notice"), text)?.locatedAt).toBeUndefined();
});

test.each([
  ["2 bed at 5 Main St., Apt 3, Southby, MA 01077. Call.", "5 Main St, Southby, MA 01077"],
  ["2 bed at 5 Main St in Southby", "5 Main St, Southby"],
  ["2 bed at 5 Main St, Saturday showing", "5 Main St"],
  ["2 bed at 5 Main St. Heat included.", "5 Main St"],
])("the town stays with the address: %s", (text, locatedAt) => {
  expect(recordIn(builtIn("rental-ad"), text).locatedAt).toBe(locatedAt);
});

test.each([
  ["Studio for rent, 1 bath, $600/week at 12 Mill Rd", "/week"],
  ["2 bedroom apartment for rent, $250 per night", "per night"],
  ["2 bedroom apartment for rent, $2,500/month, guests $80/night", undefined],
])("the period of the rent in %s", (text, period) => {
  expect(recordIn(builtIn("rental-ad"), text).rentPeriod).toBe(period);
});

test.each([
  ["rental-ad", "Bond £1,095. Rent £950 pcm", { rent: ["£950"], deposit: "£1,095" }],
  ["rental-ad", "$189 per night", { rent: ["$189"], rentPeriod: "per night" }],
  ["rental-ad", "Cabin, $45 a night. Cleaning fee $75.", { rent: ["$45"], rentPeriod: "a night" }],
  ["rental-ad", "$22,500/month", { rent: ["$22,500"] }],
  ["rental-ad", "Whole building, $120,000 per month", { rent: ["$120,000"] }],
  ["car-ad", "Paid $51,000 new, asking $31,500", { price: "$31,500" }],
])("%s takes the sum that is meant in %j", (name, text, expected) => {
  expect(recordIn(builtIn(name), text)).toMatchObject(expected);
});

test.each([
  ["Story time\nSongs for toddlers on Tuesday at 10:30 a.m. in the Children's Room, 12 Mill Rd.", "10:30 a.m."],
  ["Pancake breakfast at the firehouse, 12 Mill Rd, Sunday, April 6, from 7 a.m. Adults $8.", "7 a.m."],
  ["Blood drive\nMay 12, 1 p.m. to 6 p.m., Grange Hall, 12 Mill Rd. Walk-ins welcome.", "1 p.m."],
])("%j is an event, with its place and time", (text, startTime) => {
  const { suits, records } = builtIn("event").extract(textPage(text));
  expect(suits).toBe(true);
  expect(records).toMatchObject([{ startTime, locatedAt: "12 Mill Rd", location: expect.any(String) }]);
});
