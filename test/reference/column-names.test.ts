import { expect, test } from "vitest";
import { guessAddressColumns } from "../../server/ingest/kinds/table/address-columns.ts";
import { roleOf } from "../../server/model/layer/field-roles.ts";
import { readColumnName } from "../../server/model/town/column-names.ts";

test.each([
  ["postcode", "ZIP|Zip Code|zip5|POSTAL_COD|Post_Code|postalCode|Código Postal|CEP|PLZ|ZCTA5CE20|SITEZIP|ZIPL|L_ZIP"],
  ["town", "City|CITY_NAME|SITUSCITY|MUNICIPALI|Inc_Muni|Post_Comm|POST_TOWN|addressLocality|A3_L|Owner City"],
  ["district", "Bairro|NOME_BAIRRO|NEIGHBORHO|Nbrhd_Comm|DEPENDENT_LOCALITY|District"],
  ["region", "State|PROVINCE|UF|A1"],
  ["unit", "Unit|Apt No.|UNITID|Complemento|Address Line 2|SUB_BUILDING_NAME"],
  [undefined, "POSTCODE_TYPE|ZIP4|Ethnicity|Capacity|RealEstate|Community Garden|Report|Hotel|Opportunity|Downtown"],
])("%s: %s", (meaning, names) => {
  expect(names.split("|").filter((name) => readColumnName(name)?.meaning !== meaning)).toEqual([]);
});

test.each(["ZIP", "Site Zip Code", "postal_code", "Código Postal", "CP"])(
  "%s is a postcode to every reader",
  (name) => {
    const { columns } = guessAddressColumns(["Address", name], [{ Address: "12 Mill Rd", [name]: "02130" }], "US");
    expect([columns, roleOf(name)]).toEqual([["Address", name], "postcode"]);
  },
);

test("a table's site is pinned, and the note names both addresses", () => {
  const row = { "Applicant Address": "9 Far St", "Work Location": "12 Mill Rd" };
  expect(guessAddressColumns(Object.keys(row), [row], "US")).toMatchObject({
    columns: ["Work Location"],
    notes: [expect.stringMatching(/Work Location.*Applicant Address/)],
  });
});
