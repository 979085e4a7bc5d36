import { importInto } from "../support/imports.ts";
import { doorAt, shops } from "../support/northby.ts";
import { addAreas } from "../support/wards.ts";

const LAYER = "/api/layers/inventory";
const [A, B] = [doorAt(2, 0), doorAt(9, 1)];
const YARD = { type: "Polygon", coordinates: [[A, [B[0], A[1]], B, A]] };

/** What a town has stored since 0.2.0: areas, shapes, past files, edits, a join, a merged view, cursors and a digest. */
export async function makeInventory(town) {
  const { api } = town;
  const guide = shops(10).map(({ name, address, phone }) => ({ name, address, phone }));
  const licences = guide.map(({ name, address }, n) => ({ DBA: name, Address: address, Licence: `L-${n + 1}` }));
  await addAreas(town);
  await importInto(town, "inventory", guide, { source: "guide", key: "name", asOf: "2025-01-01" });
  await importInto(town, "inventory", licences, { source: "licences", key: "Licence", asOf: "2025-01-02" });
  const cursors = [];
  for (const query of ["", "?merged=yes"]) cursors.push((await api.get(`/layers/inventory.geojson${query}`)).cursor);
  await importInto(town, "inventory", guide.with(0, { ...guide[0], address: "12 Quay St" }), { source: "guide" });
  const yards = {
    type: "FeatureCollection",
    features: [{ type: "Feature", properties: { name: "Yard" }, geometry: YARD }],
  };
  await importInto(town, "yards", JSON.stringify(yards), { file: "yards.geojson" });

  const [one, other, third] = (await api.get("/layers/inventory.geojson?merged=yes")).features;
  await api.post(`${LAYER}/merged/join`, { rows: [one.id, other.id] });
  await api.post(`${LAYER}/edits`, { kind: "value", feature: third.id, field: "phone", value: "617-555-0199" });
  await api.post(`${LAYER}/edits`, { kind: "line-up", source: "licences", field: "Licence", column: "permit" });
  const fees = new FormData();
  fees.append("files", new File(["Licence,Fee\nL-1,$90\nL-2,$120\n"], "fees.csv"));
  await api.post(`${LAYER}/joins`, fees);
  await api.post(`${LAYER}/public`, { fields: ["name", "address"] });
  await api.post("/api/maps", { name: "Inventory", view: "layers=inventory&merged.inventory=yes" });
  await api.post("/api/maps/Inventory/subscriptions", { addresses: ["council@example.org"] });
  return { cursors, contents: await readInventory(api, cursors) };
}

/** A later release may add to each of these, but change none. */
export async function readInventory(api, [cursor, mergedCursor]) {
  const featuresOf = async (path) => (await api.get(`/layers/${path}`)).features;
  const changesOf = async (query) =>
    (await (await api.open(`/layers/inventory/changes.jsonl?${query}`)).text())
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .map(({ id, change }) => ({ id, change }));
  return {
    features: await featuresOf("inventory.geojson"),
    earlier: await featuresOf("inventory.geojson?asOf=2025-06-01"),
    rows: await featuresOf("inventory.geojson?merged=yes"),
    yards: await featuresOf("yards.geojson"),
    changes: await changesOf(`since=${cursor}`),
    mergedChanges: await changesOf(`since=${mergedCursor}&merged=yes`),
    edits: await api.get(`${LAYER}/edits`),
    maps: await api.get("/api/maps"),
    subscriptions: await api.get("/api/maps/Inventory/subscriptions"),
  };
}
