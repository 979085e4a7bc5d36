import { join } from "node:path";
import { expect, test } from "vitest";
import { checkOwners } from "../../server/geocode/abutters/check-owners.ts";
import { listAbutters } from "../../server/geocode/abutters/list-abutters.ts";
import { buildGazetteer } from "../../server/geocode/index/gazetteer.ts";
import { readReference } from "../../server/reference/read-reference.ts";
import { lot } from "../geocode/grid.ts";
import { folderWith } from "../support/folder.ts";

const town = { name: "Northby", country: "US" };

/** Squares in a row, side by side unless there is a gap. */
const row = (all, gap = 0) => ({
  type: "FeatureCollection",
  features: all.map((properties, n) => ({
    type: "Feature",
    properties,
    geometry: lot("", n * 20, 0, n * 20 + 20 - gap, 20).geometry,
  })),
});
const three = (make, gap = 0) => row([1, 2, 3].map(make), gap);

function read(files, options = {}) {
  const folder = folderWith(files);
  return readReference(
    Object.keys(files).map((name) => join(folder, name)),
    { town, ...options },
  );
}

test.each([
  ["export.geojson", three((n) => ({ MAP: 13, LOT: n, ML: `13-${n}`, LOC_ID: `F_76_29${n}` })), "13-1"],
  ["export.geojson", three((n) => ({ OBJECTID: n, APN: `013-00${n}-000` })), "013-001-000"],
  ["export.geojson", three((n) => ({ LOC_ID: `F_76_29${n}`, MAP_PAR_ID: `13_${n}` })), "13_1"],
  ["export.geojson", three((n) => ({ Block: 3512, Lot: n })), "3512-1"],
  ["export.geojson", three((n) => ({ Map: 13, Parcel: n, GIS_ID: `X${n}0001` })), "13-1"],
  ["tax_parcels.geojson", three((n) => ({ FID: n, REF: `R4-${n}` }), 5), "R4-1"],
  ["export.geojson", row(Array.from({ length: 200 }, (_, n) => ({ KEY: `7/${n + 1}` }))), "7/1"],
])("%s is parcels, in case %#", async (name, content, id) => {
  const [{ role, entries }] = await read({ [name]: content });
  expect([role, entries[0].attributes.parcel]).toEqual(["parcels", id]);
});

test.each([
  ["buildings.geojson", three((n) => ({ PIN: `13-${n}`, ADDRESS: `${n} Mill Rd` })), "doors"],
  ["export.geojson", three((n) => ({ PIN: `13-${n}`, ADDRESS: `${n} Mill Rd` }), 5), "doors"],
  ["parcels.geojson", three((n) => ({ OBJECTID: n, ADDRESS: `${n} Mill Rd` })), "doors"],
  ["wards.geojson", three((n) => ({ ID: `1-${n}`, NAME: ["North End", "Centre", "South End"][n - 1] })), "districts"],
])("%s is no parcels, in case %#", async (name, content, role) => {
  expect(await read({ [name]: content })).toMatchObject([{ role }]);
});

test("roads, water and rows with no id are counted, and an open ring is closed", async () => {
  const ids = ["13-1", "ROAD", "---", "--R1", "000-000", "13-WATER", "", "13-2", "13-3"];
  const content = row(ids.map((ML) => ({ ML, POLY_TYPE: ML === "13-2" ? "PRIV_ROW" : "FEE" })));
  content.features.at(-1).geometry.coordinates[0].pop();
  const [{ entries, rejected }] = await read({ "parcels.geojson": content });
  expect(entries.map(({ attributes }) => attributes.parcel)).toEqual(["13-1", "13-3"]);
  expect(rejected.map(({ count }) => count)).toEqual([6, 1]);
});

const PARCELS = three((n) => ({ MAP_PAR_ID: `13-${n}`, LOC_ID: `F_76_29${n}` }));
const LABEL = ["Roe Jane", "9 Far Rd", "Southby, NH 03301"];
const labelOf = (layers) => {
  const [{ owners }] = listAbutters(
    buildGazetteer({ town, layers }),
    { text: "Map 13 Lot 1" },
    { withOwners: true },
  ).abutters;
  return owners.flatMap(({ name, mailingAddress }) => [name, ...mailingAddress]);
};

test.each([
  "Parcel ID,Owner,Mailing Address,City,State,Zip\n013-0002,Roe Jane,9 Far Rd,Southby,NH,3301",
  "Map;Lot;Name;Address;Town;State;ZIP Code\n13;2;Roe Jane;9 Far Rd;Southby;NH;03301",
  "PROP_ID,LOC_ID,SITE_ADDR,CITY,ZIP,OWNER1,OWN_ADDR,OWN_CITY,OWN_STATE,OWN_ZIP,OWN_CO\n77,F_76_292,4 Mill Rd,Northby,02101,Roe Jane,9 Far Rd,Southby,NH,03301,USA",
  "MBL,Location,Previous Owner,Owner Name,Owner Email,Mail Addr 1,Mail City,Mail St,Mail Zip\n13/2,4 Mill Rd,Old Trust,Roe Jane,j@example.org,9 Far Rd,Southby,NH,03301",
  'Key,Taxpayer,Billing Address,Billing Address 2\n13-2,Roe Jane,9 Far Rd,"Southby, NH 03301"',
  "Assessor's roll\n\nmap/lot,owner first name,owner last name,owner address,owner city,owner state,owner zip\n13-2,Roe,Jane,9 Far Rd,Southby,NH,03301",
])("the assessor's table %j gives a label", async (table) => {
  expect(labelOf(await read({ "parcels.geojson": PARCELS, "roll.csv": table }))).toEqual(LABEL);
});

test("a parcel file's own owners give labels, and their addresses are no doors", async () => {
  const layers = await read({
    "parcels.geojson": three((n) => ({
      PIN: `13-${n}`,
      SITUS: `${n} Mill Rd`,
      OWNER: "Roe Jane",
      ADDRESS: "9 Far Rd",
      CITY: "Southby",
      STATE: "NH",
      ZIP: "03301",
    })),
  });
  expect(labelOf(layers)).toEqual(LABEL);
  expect(buildGazetteer({ town, layers }).streets.all.map(({ label }) => label)).toEqual(["Mill Rd"]);
});

test("a table with no mailing address is warned of, one that fits in part is told of, and another town's is refused", async () => {
  const withRoll = (rows) => read({ "parcels.geojson": PARCELS, "roll.csv": `Parcel,Owner\n${rows}` });
  const layers = await withRoll("13-1,Roe Jane\n99-9,Doe Trust");
  expect(layers[1].warnings).toEqual([expect.stringContaining("no labels")]);
  expect(checkOwners(layers)).toEqual([expect.stringMatching(/1 of the 3 lots\. 1 of its rows .* 99-9/)]);
  const foreign = await withRoll("98-1,Roe Jane\n99-9,Doe Trust");
  expect(() => checkOwners(foreign)).toThrow(/look like 98-1, and the lots' like 13-2/);
});

test("a parcel file that was stored as doors is read as parcels when it is added again", async () => {
  const stored = [{ name: "parcels.geojson", role: "doors", columns: { address: "ADDRESS" }, rejected: [] }];
  const files = { "parcels.geojson": three((n) => ({ PIN: `13-${n}`, ADDRESS: `${n} Mill Rd` })) };
  expect(await read(files, { stored })).toMatchObject([{ role: "parcels", columns: { address: "ADDRESS" } }]);
  expect(await read(files, { stored: [{ ...stored[0], said: { role: "doors" } }] })).toMatchObject([{ role: "doors" }]);
});
