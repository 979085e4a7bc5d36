import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { backdateRun } from "../../server/store/runs/backdate.ts";
import { areasOf } from "../support/areas.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { importInto } from "../support/imports.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const BORDER = -71.08995;
const MONTHS = ["2025-01", "2025-02", "2025-04"];
const flat = fc.record({
  door: fc.integer({ min: 1, max: 200 }),
  bedrooms: fc.integer({ min: 1, max: 2 }),
  rent: fc.integer({ min: 1000, max: 2000 }),
});
/** Each month, sixty distinct flats. Those past the town's last door have no pin. */
const OFFERS = MONTHS.map((month, seed) =>
  fc
    .sample(fc.noBias(flat), { seed, numRuns: 60 })
    .map((one, n) => ({ ...one, month, unit: `${seed + 1}${n}`, door: n < 3 ? 0 : one.door })),
);
const areaOf = ({ door }) => (door ? (door <= 100 ? "West" : "East") : "Not located");
const ask = (query = "") => service.api.get(`/api/statistics/rents.json?field=rent&groupBy=bedrooms${query}`);

async function addMonth(offers, at) {
  const rows = offers.map(({ door, unit, bedrooms, rent }) => ({
    ref: `R${unit}`,
    address: door ? `${door} Mill Rd` : `${unit} Lost Ln`,
    unit,
    bedrooms,
    rent: `$${rent.toLocaleString("en")}`,
  }));
  const reposts = rows.slice(10, 20).map((row) => ({ ...row, ref: `${row.ref}-again` }));
  const slip = { ref: `S${at}`, address: "7 Quay St", unit: "1", bedrooms: 1, rent: "$150,000" };
  const { id } = await importInto(service, "rents", [...rows, ...reposts, slip], { key: "ref", address: "address" });
  await backdateRun(service.context.db, id, new Date(`${at}-15T12:00Z`));
}

beforeAll(async () => {
  const wards = areasOf({ West: [-71.2, BORDER], East: [BORDER, -71] });
  await service.api.upload("/api/reference", [join(folderWith({ "wards.geojson": wards }), "wards.geojson")], {});
  for (const [n, offers] of OFFERS.entries()) await addMonth(offers, MONTHS[n]);
});

test("every figure agrees with SQL's own percentiles over the distinct flats", async () => {
  const offers = OFFERS.flat().map((one) => ({ ...one, area: areaOf(one) }));
  const rows = await service.context.db.query(
    `select month, coalesce(area, 'Whole layer') as area, bedrooms as "group", count(*)::int,
       percentile_cont(array[0.25, 0.5, 0.75]) within group (order by rent) as quartiles
     from json_to_recordset($1) as (month text, area text, bedrooms text, rent float8)
     group by month, cube (area, bedrooms)`,
    [JSON.stringify(offers)],
  );
  const keyed = (all, value) =>
    Object.fromEntries(all.map((one) => [`${one.month} ${one.area} ${one.group}`, value(one)]));
  const { figures, outliers } = await ask();
  expect(keyed(figures, ({ count, q1, median, q3 }) => [count, q1, median, q3])).toEqual(
    keyed(rows, ({ count, quartiles }) => [count, ...(count < 5 ? [null, null, null] : quartiles)]),
  );
  expect(outliers.map(({ month, value }) => [month, value])).toEqual(MONTHS.map((month) => [month, 150_000]));
});

test("a month with no crawl is marked", async () => {
  expect((await ask()).periods.slice(0, 4).map(({ coverage }) => coverage)).toEqual(["full", "full", "none", "full"]);
});

test("an as-of time gives the same figures after more has come in", async () => {
  const before = await ask();
  await importInto(
    service,
    "rents",
    OFFERS[0].map(({ unit }) => ({ ref: unit, address: "9 Mill Rd", unit, bedrooms: 3, rent: "$900" })),
    { key: "ref", address: "address" },
  );
  expect((await ask()).figures).not.toEqual(before.figures);
  expect(await ask(`&asOf=${before.asOf}`)).toEqual(before);
});
