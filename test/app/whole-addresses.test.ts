import { expect, test } from "vitest";
import { wholeAddresses } from "../../server/app/teach/whole-addresses.ts";
import { Page } from "../../server/page/page.ts";

// A | parts paragraphs, and a / the lines of one.
test.each([
  [
    "Ace Motors|440 Hall of Records Avenue|Springfield, MA 01105|Sales: 555 0100",
    ["440 Hall of Records Avenue|Springfield, MA 01105"],
  ],
  ["9 Broadway|Springfield, MA|Open daily", ["9 Broadway|Springfield, MA"]],
  ["Address: 12 Mill Rd|Suite 200|Springfield|MA|01105|Fax", ["12 Mill Rd|Suite 200|Springfield|MA|01105"]],
  ["12 Mill Rd, Springfield, MA 01105|Lic 12345", ["12 Mill Rd, Springfield, MA 01105"]],
  ["Ace|12 Mill Rd|Springfield|Bell|4 Quay St|Northby", ["12 Mill Rd|Springfield", "4 Quay St|Northby"]],
  ["12 Mill Rd|Italian|4 Quay St|Thai", []],
  ["12 Mill Rd|Dine In", []],
  ["12 Mill Rd/Suite 4/West Springfield|Italian", ["12 Mill Rd/Suite 4/West Springfield"]],
  ["12 Mill Rd/Open daily", []],
  ["12 Mill Rd|Bell Bakery|4 Quay St|Springfield, MA 01105", ["4 Quay St|Springfield, MA 01105"]],
  ["7 Seas Cafe|12 Mill Rd|Springfield, MA", ["12 Mill Rd|Springfield, MA"]],
  ["Hauptstraße 5|01067 Dresden|Tel. 0351 1234", ["Hauptstraße 5|01067 Dresden"], "DE"],
])("in the lines %s, a click on a street takes %j", (lines, expected, country = "US") => {
  const spans = wholeAddresses(
    new Page("list", `<p>${lines.replaceAll("/", "<br>").replaceAll("|", "</p><p>")}</p>`).visible,
    { name: "Northby", country },
  );
  expect(spans.map(({ start, end }) => lines.slice(start, end))).toEqual(expected);
});
