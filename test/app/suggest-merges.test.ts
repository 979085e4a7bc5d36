import { expect, test } from "vitest";
import { spellingsIn, suggestMerges } from "../../server/app/edits/suggest-merges.ts";

test.each([
  [["Cafe", "CAFÉ", "cafes", "Cafe."], true],
  [["Food & Drink", "food and drinks"], true],
  [["Bakery", "Bakeries"], true],
  [["Restaurant", "Resturant"], true],
  [["Wi-Fi", "wifi"], true],
  [["Bar", "Car"], false],
  [["Residence A", "Residence B"], false],
  [["1.5 baths", "15 baths"], false],
  [["Ward 11 North", "Ward 12 North"], false],
  [["A", "A+", "A-"], false],
])("%j are one thing: %s", (values, isOne) => {
  expect(suggestMerges(spellingsIn(values)).map(({ length }) => length)).toEqual(isOne ? [values.length] : []);
});
