import { join } from "node:path";
import { areasOf } from "./areas.ts";
import { folderWith } from "./folder.ts";
import { doorAt, shops } from "./northby.ts";
import { startSite } from "./site.ts";

const CATEGORIES = ["Health", "Café", "Trades"];
export const ODD_NAMES = ["=1+1", "Bell\bring <b>bold ]]> & Co", 'São "João", 東京'];
export const LONG_NOTE = "é".repeat(400);

/**
 * Listings with what breaks a GIS: accents, a field that only number 50 has, a first decimal far down, codes with a
 * leading zero, names that a Shapefile cuts alike, and every hundredth address out of town. Number `n` has `ref` `Rn`.
 */
export function awkwardListings(count) {
  return shops(count).map(({ address }, n) => ({
    name: ODD_NAMES[n - 1] ?? `Épicerie ${n}`,
    ref: `R${n}`,
    address: n % 100 ? address : `${n + 1} Nowhere Blvd`,
    category: CATEGORIES[n % 3],
    price: n === count - 1 ? "$1,500.50" : `$${1000 + n}`,
    opened: `2026-03-${String(1 + (n % 28)).padStart(2, "0")}`,
    postcode: "02101",
    tags: n % 2 ? ["step-free", "late"] : ["late"],
    match_score: `a${n}`,
    match_score_raw: `b${n}`,
    note: n === 7 ? LONG_NOTE : `note ${n}`,
    ...(n === 50 ? { licence: "L-50" } : {}),
  }));
}

export function pinOfListing(n) {
  return n % 100 ? doorAt((n % 200) + 1, n % 5) : undefined;
}

const FIELDS = Object.keys(awkwardListings(51)[50]).map((name) => ({
  name,
  paths: [`$.${name}`],
  list: name === "tags",
}));
const WRAPPER = { version: 1, json: { path: "$.items[*]", fields: FIELDS, minFields: 1 }, examples: [] };

/** Crawls listings into a layer. `crawlAgain` publishes others in their place. */
export async function publishListings(service, name, listings) {
  const site = await startSite(() => ({ json: { items: listings } }));
  const source = await service.source(site, { name, wrapper: WRAPPER, key: "ref" });
  async function crawlAgain(items) {
    site.answer = ({ path }) => (path === "/1" ? { json: { items } } : undefined);
    const run = await source.crawl();
    if (run.status !== "published") throw new Error(`The run is ${run.status}: ${run.report?.reasons}`);
    return run;
  }
  return { ...source, run: await crawlAgain(listings), crawlAgain, close: site.close };
}

/** Doors 1 to 100 of every street are in Île Ouest, and the rest in Eastside. */
export function addDistricts(service) {
  const districts = areasOf({ "Île Ouest": [-71.11, -71.08995], Eastside: [-71.08995, -71.07] });
  const folder = folderWith({ "districts.geojson": districts });
  return service.api.upload("/api/reference", [join(folder, "districts.geojson")], { town: "Northby", country: "US" });
}
