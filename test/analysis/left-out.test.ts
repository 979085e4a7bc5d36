import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { backdateRun } from "../../server/store/runs/backdate.ts";
import { areasOf } from "../support/areas.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { importInto } from "../support/imports.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const ask = (query = "") => service.api.get(`/api/statistics/rents.json?field=rent${query}`);
const download = async (table) =>
  parse(await (await service.api.open(`/api/statistics/rents.csv?field=rent&table=${table}`)).text(), {
    columns: true,
    bom: true,
  });

beforeAll(async () => {
  const wards = areasOf({ Northby: [-71.2, -71], Hill: [-71.0851, -71.08] });
  await service.api.upload("/api/reference", [join(folderWith({ "wards.geojson": wards }), "wards.geojson")], {});
  const rents = [
    ...Array.from({ length: 40 }, (_, n) => `$${2000 + n * 10}/mo`),
    "$600/week",
    "$180/night",
    "Call",
    "$99,999",
  ];
  const rows = [
    ...rents.map((rent, n) => ({ address: `${n + 1} Mill Rd`, unit: "1", rent })),
    ...Array.from({ length: 8 }, (_, n) => ({ address: "160 Quay St", unit: `${n + 1}`, rent: `$${9000 + n * 100}` })),
  ];
  const { id } = await importInto(service, "rents", rows, { address: "address" });
  await backdateRun(service.context.db, id, new Date("2025-12-31T20:00-05:00"));
});

test("an evening's crawl is in the town's month", async () => {
  const { periods, timezone } = await ask("&asOf=2025-12-31");
  expect([timezone, periods]).toMatchObject(["America/New_York", [{ month: "2025-12", units: 52, converted: 1 }]]);
});

test("a dear neighbourhood inside another area has its row, and each row says what it leaves out", async () => {
  const rows = (await download("figures")).filter(({ month }) => month === "2025-12");
  expect(rows).toMatchObject([
    { area: "Whole layer", count: "49", per: "month", time_zone: "America/New_York" },
    { area: "Hill", count: "8", median: "9350", left_out_outliers: "0" },
    { area: "Northby", count: "49", left_out_outliers: "1", left_out_other_terms: "1", left_out_no_value: "1" },
  ]);
});

test("every unit that is left out is listed with its reason", async () => {
  expect(Object.fromEntries((await download("left-out")).map(({ written, why }) => [written, why]))).toEqual({
    "$99,999": expect.stringContaining("outside"),
    "$180/night": "it is priced per night",
    Call: "it gives no one number",
  });
});
