import { expect, test } from "vitest";
import { PASSWORD } from "../support/accounts.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const WORDS = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf"];

/** Each of these columns has a value in one row, and no two in the same. */
function importSparse(layer, count, columns) {
  const rows = shops(count).map(({ name, address }, n) => ({
    name,
    address,
    ...(columns[n] && { [columns[n]]: "x" }),
  }));
  return importInto(service, layer, rows, { file: `${layer}.csv` });
}

const filledIn = ({ features }) =>
  WORDS.filter((key) => features.some(({ properties }) => typeof properties[key] === "string"));
const firstFive = (layer) => service.api.get(`/ogc/collections/${layer}/items?limit=5`);

test.each([40, 900])(
  "among %i features, five rare columns are in the first five, and paging loses none",
  async (count) => {
    const layer = `sparse-${count}`;
    await importSparse(layer, count, WORDS.slice(0, 5));
    let page = await firstFive(layer);
    expect(filledIn(page)).toEqual(WORDS.slice(0, 5));
    expect(await service.api.get(`/api/layers/${layer}/arcgis`)).toEqual({ columns: [], isMixed: false });

    const [byLinks, exported] = [page.features, (await service.api.get(`/layers/${layer}.geojson`)).features];
    const next = page.links.find(({ rel }) => rel === "next").href.replace("limit=5", "limit=1000");
    page = await (await fetch(next)).json();
    const byOffset = await service.api.get(`/ogc/collections/${layer}/items?offset=5`);
    expect(byOffset.features).toEqual(page.features);
    const byId = (features) => Object.fromEntries(features.map((feature) => [feature.id, feature]));
    expect([byLinks.length + page.features.length, byId([...byLinks, ...page.features])]).toEqual([
      count,
      byId(exported),
    ]);
  },
);

test("what five features cannot show is named, and the whole collection has it, with lists as text", async () => {
  const features = WORDS.map((key, n) => ({
    type: "Feature",
    geometry: { type: "Point", coordinates: [-71.09, 42.3 + n / 1000] },
    properties: { name: `Place ${n}`, [key]: ["a", "b"] },
  }));
  await importInto(service, "wide", { type: "FeatureCollection", features }, { file: "wide.geojson" });
  const [shown, { columns }] = [filledIn(await firstFive("wide")), await service.api.get("/api/layers/wide/arcgis")];
  expect([shown.length, [...shown, ...columns].sort()]).toEqual([5, WORDS]);
  const { links } = await service.api.get("/ogc/collections/wide");
  expect(filledIn(await (await fetch(links.find(({ rel }) => rel === "enclosure").href)).json())).toEqual(WORDS);
});

test("the order tells a visitor nothing of a private field", async () => {
  await importSparse("secretive", 300, WORDS.slice(0, 3));
  await service.api.post("/api/layers/secretive/public", { fields: ["name", "address"] });
  await service.api.post("/api/users", { name: "admin", password: PASSWORD });
  const path = "/ogc/collections/secretive/items?limit=300";
  const [own, visitors] = [await service.api.get(path), await (await fetch(service.url + path)).json()];
  const isById = ({ features }) => features.every(({ id }, at) => !at || features[at - 1].id < id);
  expect([isById(own), isById(visitors), visitors.features.length]).toEqual([false, true, 300]);
});
