// Makes the manual's pictures from a new demo. Usage: npm run screenshots [-- NAME...]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import sharp from "sharp";
import { findChromium } from "../../server/crawl/find-chromium.ts";
import { packageFile } from "../../server/lib/files.ts";
import { PERMITS } from "../../server/sample/permit-service.ts";
import { BUSINESSES } from "../../server/sample/sites/businesses.ts";
import { mapAddress, runCli, startCli } from "../support/cli.ts";
import { csvOf } from "../support/imports.ts";
import { tryAddress } from "../support/town-steps.ts";

const ADMIN = { name: "admin", password: "a sample password" };
const DRAWING_MS = 2500;
const LOADING = '.mantine-Loader-root:visible, .maplibregl-map:not([aria-busy="false"])';
const env = { GEOGLEAN_DATA: mkdtempSync(join(tmpdir(), "geoglean-pictures-")) };
const demo = startCli(["demo", "--port", "0"], { env });
const url = await mapAddress(demo);
const get = async (path) => (await fetch(url + path)).json();
const { features } = await get("/layers/businesses.geojson");
const office = features.find(({ properties }) => properties.address.includes("Suite"));

const mapAtRest = (page) => page.locator('.maplibregl-map[aria-busy="false"]').waitFor();

/** Each leaves its screen as the picture shows it. `accounts` is last, since it closes the server. */
const SCREENS = {
  async map(page) {
    const [lon, lat] = office.geometry.coordinates;
    await page.goto(`${url}/?layer=businesses&feature=${office.id}#15.2/${lat}/${lon}`);
  },
  async table(page) {
    await page.goto(`${url}/?layers=rentals&layer=rentals&table=all&colour.rentals=rent&sort=-rent`);
  },
  async changes(page) {
    await page.goto(`${url}/?layers=rentals&layer=rentals`);
    await page.getByRole("button", { name: "Changes" }).click();
    await page.getByRole("button", { name: /^\d+ Gone/ }).click();
  },
  async teach(page) {
    await page.goto(`${url}/teach`);
    await page.getByLabel("Address of the page").fill(new URL(".", office.properties.src_url).href);
    await page.keyboard.press("Enter");
    const { name, address, category } = BUSINESSES[0];
    for (const text of [name, address, category]) {
      await page.locator('.teach-page[aria-busy="false"]').waitFor();
      await page.frameLocator(".teach-page iframe").getByText(text, { exact: true }).first().click();
      await page.locator('.teach-guide[aria-busy="false"]').waitFor();
    }
  },
  async documents(page) {
    await page.goto(`${url}/teach`);
    await page.getByLabel("Address of the page").fill(new URL("/zoning-cases/", office.properties.src_url).href);
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Read the documents" }).click();
    const offer = page.locator(".mantine-Card-root", { hasText: "Public notice" });
    await offer.getByRole("button").click();
    await page.locator('.teach-guide[aria-busy="false"]').waitFor();
  },
  async digest(page) {
    await runCli(["map", "save", "Zoning cases", "layers=zoning-cases"], { env });
    await runCli(["map", "subscribe", "Zoning cases", "council@example.org", "--private"], { env });
    await page.setViewportSize({ width: 600, height: 640 });
    await page.goto(`${url}/api/maps/Zoning cases/sample?address=council@example.org`);
  },
  async link(page) {
    await page.goto(`${url}/teach`);
    await page.getByLabel("Address of the page").fill(new URL(PERMITS.path, office.properties.src_url).href);
    await page.keyboard.press("Enter");
    await page.getByRole("table").waitFor();
  },
  async sources(page) {
    for (let crawls = 0; crawls < 3; crawls++) await runCli(["crawl", "food-trucks"], { env });
    await page.goto(`${url}/sources/food-trucks`);
  },
  async abutters(page) {
    await page.goto(`${url}/?layers=&abutters=${encodeURIComponent(`text:${office.properties.geo_address}`)}`);
    await page.getByRole("list", { name: "Parcels" }).waitFor();
    await mapAtRest(page);
  },
  async edits(page) {
    const changes = [
      { kind: "column", name: "status" },
      { kind: "value", feature: office.id, field: "status", value: "Visited" },
      { kind: "value", feature: office.id, field: "category", value: "Offices" },
    ];
    const path = `${url}/api/layers/businesses/edits`;
    const made = [];
    for (const data of changes) made.push(await (await page.request.post(path, { data })).json());
    await page.goto(`${url}/?layers=businesses&layer=businesses&feature=${office.id}`);
    await page.getByText("Edited by").first().waitFor();
    await mapAtRest(page);
    // Later pictures are of the layer as it was.
    return () => Promise.all(made.map(({ id }) => fetch(`${path}/${id}/undo`, { method: "POST" })));
  },
  review: (page) => page.goto(`${url}/review`),
  async town(page) {
    await page.goto(`${url}/town`);
    await tryAddress(page, office.properties.address);
  },
  imagery: (page) => page.goto(`${url}/imagery`),
  place: (page) => page.goto(`${url}/places/${encodeURIComponent(office.properties.geo_place_id)}`),
  async import(page) {
    await page.goto(`${url}/import`);
    await page.locator("input[type=file]").setInputFiles(join(env.GEOGLEAN_DATA, "sample/licence-register.csv"));
    await page.getByRole("table").waitFor();
  },
  comparison: (page) => page.goto(`${url}/analysis?job=register`),
  statistics: (page) => page.goto(`${url}/analysis?job=statistics`),
  async counts(page) {
    await page.goto(`${url}/analysis?job=counts&layer=${PERMITS.name}&areas=wards&by=work`);
    await page.getByRole("table").waitFor();
  },
  async inventory(page) {
    const { name, address } = office.properties;
    const file = join(env.GEOGLEAN_DATA, "permits.csv");
    writeFileSync(
      file,
      csvOf([{ DBA: name.toUpperCase(), Address: address, "Licence No": "B-2041", Status: "Closed" }]),
    );
    await runCli(["import", file, "--layer", "businesses", "--source", "trade-permits"], { env });
    const [row] = (await get("/layers/businesses.geojson?merged=yes&where=src_status=disputed")).features;
    const [lon, lat] = row.geometry.coordinates;
    await page.goto(
      `${url}/?layers=businesses&layer=businesses&merged.businesses=yes&feature=${row.id}#15.2/${lat}/${lon}`,
    );
    await page.getByRole("region", { name: "Its listings" }).waitFor();
  },
  async accounts(page) {
    await runCli(["user", "add", ADMIN.name], { env, stdin: ADMIN.password });
    await runCli(["token", "add", "QGIS"], { env });
    await page.request.post(`${url}/api/session`, { data: ADMIN });
    await page.goto(`${url}/accounts`);
  },
};

const browser = await chromium.launch({ executablePath: findChromium(process.env.GEOGLEAN_CHROMIUM) });
try {
  mkdirSync(packageFile("docs/images"), { recursive: true });
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCREENS)) {
    const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(120_000);
    const afterwards = await SCREENS[name](page);
    await page.waitForLoadState("networkidle");
    await sleep(DRAWING_MS);
    await page.locator(LOADING).first().waitFor({ state: "hidden" });
    await sharp(await page.screenshot())
      .png({ palette: true })
      .toFile(packageFile(`docs/images/${name}.png`));
    if (typeof afterwards === "function") await afterwards();
    await page.close();
  }
} finally {
  await browser.close();
  demo.child.kill();
  await demo.finished;
  rmSync(env.GEOGLEAN_DATA, { recursive: true });
}
