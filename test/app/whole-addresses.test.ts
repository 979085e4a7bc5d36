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
  ["Hall Lane/Ormskirk/L40 5UF/United Kingdom/+44 1695 50000", ["Hall Lane/Ormskirk/L40 5UF/United Kingdom"]],
  ["Ace Ltd/70 Long Pu Road/Suzhou 215021/China/Tel. 0512 1234 567", ["70 Long Pu Road/Suzhou 215021/China"]],
  ["PO Box 696/Aiken, SC 29802/Open daily", ["PO Box 696/Aiken, SC 29802"]],
  [
    "Mill House/12 Mill Rd/Salem, MA 01970/USA",
    ["12 Mill Rd/Salem, MA 01970/USA", "Mill House/12 Mill Rd/Salem, MA 01970/USA"],
  ],
  ["1 Mill Rd/Salem, MA 01970/4 Quay St/Lynn, MA 01901", ["1 Mill Rd/Salem, MA 01970", "4 Quay St/Lynn, MA 01901"]],
  ["8 Mill Rd/Suite 280-290/Las Vegas, NV 89123", ["8 Mill Rd/Suite 280-290/Las Vegas, NV 89123"]],
  ["809 m² Grundstück|Füchtorf (48336)", []],
  ["Hauptstraße 5|01067 Dresden|Tel. 0351 1234", ["Hauptstraße 5|01067 Dresden"], "DE"],
])("in the lines %s, a click on a street takes %j", (lines, expected, country = "US") => {
  const spans = wholeAddresses(
    new Page("list", `<p>${lines.replaceAll("/", "<br>").replaceAll("|", "</p><p>")}</p>`).visible,
    { name: "Northby", country },
  );
  expect(spans.map(({ start, end }) => lines.slice(start, end))).toEqual(expected);
});
