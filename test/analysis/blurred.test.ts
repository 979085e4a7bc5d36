import { beforeAll, expect, test } from "vitest";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { doorAt } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const REGISTER = [
  { licence: "STR-101", address: "10 Mill Rd", status: "Active" },
  { licence: "STR-102", address: "14 Mill Rd", status: "Active" },
  { licence: "STR-103", address: "18 Mill Rd", status: "Expired" },
  { licence: "STR-104", address: "100 Dock St", status: "Active" },
];
// Doors are 8 m apart, and points are off by up to 150 m.
const CASES = [
  ["its number is in the circle", [20, 0], "STR-101", "licensed", []],
  ["its number in the circle has lapsed", [20, 0], "STR-103", "expired", []],
  ["it has no number, and rows are in the circle", [20, 0], "", "cannot-tell", ["STR-101", "STR-102", "STR-103"]],
  ["its number is just outside the circle", [120, 4], "STR-104", "cannot-tell", ["STR-104"]],
  ["its number is far away", [100, 1], "STR-101", "number-elsewhere", []],
  ["no row is in the circle", [170, 1], "", "no-match", []],
];
const LISTINGS = CASES.map(([title, door, licence]) => {
  const [longitude, latitude] = doorAt(...door);
  return { title, licence, bedrooms: 1, longitude, latitude };
});
const properties = async (layer) =>
  (await service.api.get(`/layers/${layer}.geojson`)).features.map((one) => one.properties);

let findings = [];
beforeAll(async () => {
  await importInto(service, "register", REGISTER);
  await importInto(service, "stays", LISTINGS, { blurMetres: 150, key: "title" });
  await service.api.post("/api/comparisons/stays/register");
  findings = (await service.api.get("/api/comparisons/stays/register/findings")).items;
});

test.each(CASES)("%s", (title, _door, _licence, outcome, candidates) => {
  const { match, nearMisses, ...finding } = findings.find(({ name }) => name === title);
  expect(finding.outcome).toBe(outcome);
  if (candidates.length) expect([match, ...nearMisses].map(({ licence }) => licence).sort()).toEqual(candidates);
});

test("a blurred pin stands on a door, and is given neither it nor its place", async () => {
  const expected = {
    geo_status: "matched",
    geo_precision: "blurred",
    geo_blur_m: 150,
    geo_address: "",
    geo_place_id: null,
  };
  expect(await properties("stays")).toMatchObject(CASES.map(() => expected));
  expect((await service.api.get("/api/places")).flatMap(({ layers }) => layers)).not.toContain("stays");
});

test("the setting holds for the next file until it is taken back, and a whole address outranks the point", async () => {
  const [longitude, latitude] = doorAt(20, 0);
  const rows = ["12 Mill Rd", "Mill Rd", "Old Town", "14 Mill Rd"].map((address) => ({
    name: address,
    address,
    longitude,
    latitude,
  }));
  const precisions = async (fields) => {
    await importInto(service, "flats", rows, { address: "address", ...fields });
    return Object.fromEntries((await properties("flats")).map((one) => [one.name, one.geo_precision]));
  };
  const blurred = { "12 Mill Rd": "door", "14 Mill Rd": "door", "Mill Rd": "blurred", "Old Town": "blurred" };
  expect(await precisions({ blurMetres: 150 })).toEqual(blurred);
  expect(await precisions()).toEqual(blurred);
  expect(Object.values(await precisions({ blurMetres: 0 }))).not.toContain("blurred");
});
