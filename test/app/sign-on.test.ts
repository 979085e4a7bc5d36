import { expect, test } from "vitest";
import { hasTooManyGroups, personOf } from "../../server/app/sign-on/person.ts";
import { readSettings } from "../../server/model/settings.ts";

const ID = "0a1b2c3d-0000-4000-8000-00000000abcd";
const ENV = {
  GEOGLEAN_BASE_URL: "https://gis.example.org",
  GEOGLEAN_OIDC_ISSUER: "https://sso.example.org",
  GEOGLEAN_OIDC_CLIENT_ID: "id",
  GEOGLEAN_OIDC_CLIENT_SECRET: "secret",
  GEOGLEAN_OIDC_ADMINS: ID.toUpperCase(),
  GEOGLEAN_OIDC_EDITORS: "GIS Staff, Editor",
  GEOGLEAN_OIDC_VIEWERS: "Everyone",
};
const OVERAGE = { _claim_names: { groups: "src1" }, _claim_sources: { src1: { endpoint: "https://graph.example" } } };
const person = (claims, env) => personOf({ iss: "i", sub: "s", ...claims }, readSettings({ ...ENV, ...env }));

test.each([
  [{ groups: ["Everyone", ID] }, "admin"],
  [{ groups: ["Everyone"], roles: ["Editor"] }, "editor"],
  [{ groups: "GIS Staff" }, "editor"],
  [{ groups: ["GIS", "Staff", "gis staff", { name: "Editor" }] }, undefined],
  [{ email: "Everyone" }, undefined],
  [OVERAGE, undefined],
  [{ ...OVERAGE, roles: ["Editor"] }, "editor"],
  [{ realm_access: { roles: ["Editor"] }, groups: [ID] }, "editor", "realm_access.roles"],
  [{ "https://example.org/groups": ["Everyone"] }, "viewer", "https://example.org/groups"],
])("%j has the role %s", (claims, role, GEOGLEAN_OIDC_CLAIMS = undefined) => {
  expect(person(claims, { GEOGLEAN_OIDC_CLAIMS }).role).toBe(role);
});

test("groups that were left out are told from none", () => {
  expect([OVERAGE, { hasgroups: true }, { groups: [] }].map(hasTooManyGroups)).toEqual([true, true, false]);
});

test.each([
  [{ preferred_username: "o'neil@example.org", email: "other@example.org" }, "o'neil@example.org"],
  [{ preferred_username: "", email: "clerk@example.org" }, "clerk@example.org"],
  [{ preferred_username: "command line" }, "command_line"],
  [{ upn: "TOWN\\clerk" }, "TOWN_clerk"],
  [{}, "s"],
])("%j is named %s", (claims, name) => {
  expect(person(claims).name).toBe(name);
});

test.each([
  [{ GEOGLEAN_OIDC_ISSUER: "http://sso.example.org" }, /must be an https URL/],
  [{ GEOGLEAN_OIDC_ISSUER: "https://login.microsoftonline.com/common/v2.0" }, /your own tenant/],
  [{ GEOGLEAN_BASE_URL: "" }, /GEOGLEAN_BASE_URL" must be set/],
  [{ GEOGLEAN_OIDC_CLIENT_SECRET: "" }, /CLIENT_SECRET" must be set/],
  [{ GEOGLEAN_OIDC_ADMINS: "", GEOGLEAN_OIDC_EDITORS: " , ", GEOGLEAN_OIDC_VIEWERS: "" }, /admins' groups/],
])("%j is refused", (env, message) => {
  expect(() => readSettings({ ...ENV, ...env })).toThrow(message);
});
