import { beforeAll, expect, test, vi } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { arcgis, permits } from "../support/data-services.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { openApp, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);

beforeAll(() => service.api.post("/api/imagery/remove", { name: "USGS" }));

test.skipIf(!hasBrowser)("a pasted link becomes a scheduled layer with no other typing", async () => {
  const layers = ["Permits", "Signs"].map((name, id) => ({ id, name }));
  const site = await service.site(arcgis({ rows: permits(23), layers }));
  const page = await openApp(`${service.url}/teach`);
  await page.getByLabel("Address of the page").fill(`${site.url}/arcgis/rest/services/Permits/FeatureServer`);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Permits" }).click();
  await page.getByRole("heading", { name: "23 rows" }).waitFor();
  await page.getByRole("cell", { name: "Permit 7" }).waitFor();
  expect(await wcagViolations(page)).toEqual([]);
  await page.getByRole("button", { name: "Save and run" }).dblclick();
  await page.waitForURL("**/sources/Permits");
  const read = () => service.api.get("/api/sources/Permits");
  await vi.waitUntil(async () => (await read()).state === "good", PATIENTLY);
  expect(await read()).toMatchObject({ schedule: "0 3 * * *", features: 23, pinned: 23 });
  expect(await service.api.get("/api/sources/Permits/runs")).toHaveLength(1);
});
