import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { MASK, maskPage, secretsOf, textMasker, withKeysInQuery } from "../../server/model/source/secrets.ts";

const SECRET = "k3y/with+odd&é=";
const NONE = { start: [], headers: {}, cookies: {}, query: {} };
const quote = (name) => `\${GEOGLEAN_SECRET_${name}}`;

test.each([
  ["as it is", SECRET],
  ["in a link", encodeURIComponent(SECRET)],
  ["in a link within a link", encodeURIComponent(encodeURIComponent(SECRET)).toLowerCase()],
  ["in HTML", "k3y&#x2F;with&#43;odd&amp;&#233;="],
  ["in JSON", String.raw`k3y\/with\u002bodd\u0026\u00e9=`],
])("a secret is hidden %s", (_, echo) => {
  expect(maskPage(Buffer.from(`ü ${echo} ü`), [SECRET]).toString()).toBe(`ü ${MASK} ü`);
  expect(textMasker([SECRET])(`ü ${echo} ü`)).toBe(`ü ${MASK} ü`);
});

test.each(["latin1", "utf16le"])("a page in %s keeps its other bytes", (encoding) => {
  expect(maskPage(Buffer.from(`café ${SECRET}!`, encoding), [SECRET])).toEqual(Buffer.from(`café ${MASK}!`, encoding));
});

test("a zipped sitemap is masked, and one with no secret is left as it was", () => {
  expect(gunzipSync(maskPage(gzipSync(`?key=${SECRET}`), [SECRET])).toString()).toBe(`?key=${MASK}`);
  const clean = gzipSync("nothing", { level: 1 });
  expect(maskPage(clean, [SECRET])).toEqual(clean);
});

test.each([
  [{ headers: { Authorization: `Bearer ${quote("A")}` } }, ["alpha"]],
  [{ headers: { Authorization: "Bearer typed", Accept: "application/json" } }, ["Bearer typed", "typed"]],
  [{ query: { apiKey: "open", format: "json", resource: "9f8e7d6c5b4a" } }, ["open"]],
  [{ headers: { "X-App": "9f8e7d6c5b4a" }, body: "keywords=Northby&designation=Pizza" }, ["9f8e7d6c5b4a"]],
  [{ start: ["https://example.org/?key=shops&api_key=AB1234567890cd"] }, ["AB1234567890cd"]],
  [{ cookies: { session: "cookie", lang: "en-US" } }, ["cookie"]],
  [{ body: "q=shops&password=hunter" }, ["hunter"]],
])("the secrets of %j", (keys, expected) => {
  const variables = new Map([
    ["GEOGLEAN_SECRET_A", "alpha"],
    ["GEOGLEAN_SECRET_B", "beta"],
  ]);
  expect(secretsOf({ ...NONE, ...keys }, variables)).toEqual(expected);
});

test("a secret that is a plain word is hidden in a record's links, and not in its address", () => {
  expect(textMasker(["northby"])("12 Mill Rd, Northby /shops?user=northby")).toBe(
    `12 Mill Rd, Northby /shops?user=${MASK}`,
  );
});

test.each([
  ["?page={page}&api_key=AB1234567890cd", "?page={page}", { api_key: "AB1234567890cd" }],
  [`?token=${quote("A")}`, "", { token: quote("A") }],
  ["?key=shops&pageToken=AB1234567890cd", "?key=shops&pageToken=AB1234567890cd", {}],
])("a key in %s moves to the query", (given, kept, query) => {
  const page = "https://example.org/list";
  expect(withKeysInQuery({ ...NONE, start: [page + given] })).toMatchObject({ start: [page + kept], query });
});
