import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { OUTCOME_NAMES } from "../../server/model/analysis/outcomes.ts";
import { PLANTED } from "../../server/sample/register.ts";
import { BUSINESSES } from "../../server/sample/sites/businesses.ts";
import { hasBrowser } from "../support/browser.ts";
import { mapAddress, runCli, startCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { coloursOn, downloaded, openApp, wcagViolations } from "../support/screens.ts";
import { PATIENTLY } from "../support/service.ts";
import { fileOf } from "../support/town-steps.ts";

const env = { GEOGLEAN_DATA: folderWith() };
let [demo, url] = [undefined, undefined];

async function start() {
  demo = startCli(["demo", "--port", "0"], { env });
  url = await mapAddress(demo);
}
const get = async (path) => (await fetch(url + path)).json();
const features = async (layer) => (await get(`/layers/${layer}.geojson`)).features;

beforeAll(start);
afterAll(async () => {
  demo.child.kill("SIGKILL");
  await demo.finished;
});

test("every sample site is crawled whole, and only what is in town has a pin", async () => {
  const counts = Object.fromEntries(
    (await get("/api/layers")).map((layer) => [layer.name, [layer.pinned, layer.features]]),
  );
  expect(counts).toMatchObject({
    businesses: [96, 96],
    "food-inspections": [34, 34],
    "community-groups": [29, 32],
    "issued-permits": [130, 130],
    "food-trucks": [12, 12],
    rentals: [189, 197],
    "public-notices": [14, 15],
    "zoning-cases": [19, 19],
    "road-works": [8, 8],
  });
  const unpinned = (await features("community-groups")).filter((feature) => !feature.geometry);
  expect(unpinned.map(({ properties }) => properties.where).sort()).toEqual([
    "120 Main Street, Southwick, MA 01077",
    "9 Lighthouse Terrace",
    "Online, by video call",
  ]);
});

test.skipIf(!hasBrowser)(
  "pins are drawn over synthetic imagery; one is clicked, and its layer downloaded",
  async () => {
    const businesses = await features("businesses");
    const { properties, geometry } = businesses.find((feature) => !feature.properties.address.includes("Suite"));
    const page = await openApp(`${url}/?layers=businesses#16/${geometry.coordinates.toReversed().join("/")}`);
    const hosts = new Set();
    page.on("request", (request) => request.url().startsWith("http") && hosts.add(new URL(request.url()).origin));
    await expect.poll(async () => (await coloursOn(page)).pins, PATIENTLY).toBeGreaterThan(1000);
    await expect.poll(async () => (await coloursOn(page)).green, PATIENTLY).toBeGreaterThan(0.1);
    expect(await page.getByText("Synthetic imagery").isVisible()).toBe(true);

    await page.locator("canvas").click();
    await page.getByRole("complementary", { name: "Details" }).getByText(properties.name).first().waitFor();
    await page.getByRole("button", { name: /^Export( Businesses)?$/ }).click();
    const file = await downloaded(page, page.getByRole("button", { name: "Download" }));
    expect([file.name, JSON.parse(file.text).features]).toEqual(["businesses.geojson", businesses]);

    await page.getByRole("button", { name: "Close the details" }).click();
    await page.getByRole("checkbox", { name: "Businesses", exact: true }).uncheck();
    await expect.poll(async () => (await coloursOn(page)).pins, PATIENTLY).toBe(0);
    expect([...hosts]).toEqual([url]);
  },
);

test("the comparison finds every planted case, and accuses no licensed business", async () => {
  const { items } = await get("/api/comparisons/businesses/business-licences/findings?limit=1000");
  const expected = BUSINESSES.map((business) => [business.name, PLANTED.get(business)?.outcome ?? "licensed"]);
  expect(Object.fromEntries(items.map(({ name, outcome }) => [name, outcome]))).toEqual(Object.fromEntries(expected));
  expect(new Set(items.map(({ outcome }) => outcome))).toEqual(new Set(OUTCOME_NAMES));
  expect(JSON.stringify(items)).not.toMatch(/illegal/i);
});

test.each([
  [["compare", "businesses", "business-licences"], /No match found +4/],
  [["stats", "rentals", "--field", "rent", "--group-by", "bedrooms"], /Town Center.*not crawled/is],
  [["place", "186 Market Street"], /Anvil Books/],
])("the manual's job %j works on the command line", async (args, words) => {
  const { code, stdout, stderr } = await runCli(args, { env });
  expect([code, stdout + stderr]).toEqual([0, expect.stringMatching(words)]);
});

describe.skipIf(!hasBrowser)("the Analyse screens", () => {
  test("a finding is dismissed and left out of the worklist, and its place can be split", async () => {
    const page = await openApp(`${url}/analysis?job=register&outcome=no-match`);
    const finding = page.getByRole("region", { name: "The finding" });
    const name = await finding.getByRole("heading").first().innerText();
    expect(await wcagViolations(page)).toEqual([]);
    await finding.getByLabel("Note").fill("Moved away");
    await finding.getByRole("button", { name: "Dismiss" }).click();
    await page.getByText("3 to review").first().waitFor();
    await page.getByRole("button", { name: "Worklist" }).click();
    const { text } = await downloaded(page, page.getByRole("menuitem", { name: "CSV" }));
    expect([text.match(/No match found/g).length, text.includes(`,${name},`)]).toEqual([3, false]);

    await page.getByRole("tab", { name: "Statistics by area" }).click();
    await page.getByText("Not crawled", { exact: true }).first().waitFor();
    await page
      .getByRole("table", { name: /^Figures for/ })
      .getByText("Not located")
      .waitFor();
    expect(await wcagViolations(page)).toEqual([]);

    await page.getByRole("tab", { name: "Places" }).click();
    await page.getByRole("link", { name: "186 Market Street" }).click();
    const cards = page.getByRole("article", { name: "Anvil Books" });
    await cards.getByRole("button", { name: "Split off" }).first().click();
    await expect.poll(() => cards.count(), PATIENTLY).toBe(2);
    expect(await wcagViolations(page)).toEqual([]);
  });

  test("an uploaded table becomes a layer", async () => {
    const page = await openApp(`${url}/import`);
    const table = "Permit;Where;ZIP\n007;186 Market St;01399\n008;9 Lighthouse Terrace;01399\n";
    await page.locator("input[type=file]").setInputFiles(fileOf("Permits.csv", table));
    await page.getByText("1 of these 2").waitFor();
    expect(await wcagViolations(page)).toEqual([]);
    await page.getByRole("button", { name: "Import 2 rows" }).click();
    await page.getByText("With no pin", { exact: true }).waitFor();
    expect((await features("permits"))[0].properties).toMatchObject({ Permit: "007", geo_status: "matched" });
    await page.goto(`${url}/accounts`);
    await page.getByRole("heading", { name: "Accounts" }).waitFor();
    expect(await wcagViolations(page)).toEqual([]);
  });
});

test("the changing site changes, and its ids outlive its redesign", async () => {
  const ids = async () => new Map((await features("food-trucks")).map(({ id, properties }) => [properties.name, id]));
  const crawl = () => runCli(["crawl", "food-trucks"], { env });
  expect((await crawl()).stdout).toContain("1 added, 1 changed, 1 moved, 0 gone");
  expect((await crawl()).stdout).toContain("1 added, 1 changed, 1 moved, 1 gone");
  const before = await ids();
  expect(await crawl()).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Trying a repaired pattern"),
    stdout: expect.stringContaining("1 added, 1 changed, 1 moved, 1 gone"),
  });
  expect([...(await ids())].filter(([name, id]) => before.get(name) === id)).toHaveLength(12);
  expect(await get("/api/sources/food-trucks/wrappers")).toMatchObject([
    { origin: "given" },
    { origin: "repaired", current: true },
  ]);
});

test("a second start reuses the data", async () => {
  const before = await features("businesses");
  demo.child.kill("SIGINT");
  expect((await demo.finished).code).toBe(0);
  await start();
  expect(demo.output.stderr).not.toContain("Learning");
  expect(await features("businesses")).toEqual(before);
});
