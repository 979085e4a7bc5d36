import { expect, test } from "vitest";
import { looksPersonal } from "../../server/model/layer/grant.ts";

test.each([
  ...[
    "Owner Name",
    "applicant",
    "PHONE_2",
    "Tel.",
    "E-mail",
    "Mailing Address",
    "contact",
    "Last name",
    "DOB",
    "Proprietário",
  ].map((name) => [name, "", true]),
  ...["name", "address", "Town", "website", "Residential units", "hotel", "category", "licence_no"].map((name) => [
    name,
    "",
    false,
  ]),
  ["notes", "Ring Jo on (617) 555-0100", true],
  ["notes", "jo@example.org", true],
  ["notes", "Parcel 013-0023-0001, 2026-03-31", false],
])("%s, holding %j: %s", (name, value, isPersonal) => expect(looksPersonal(name, [value])).toBe(isPersonal));
