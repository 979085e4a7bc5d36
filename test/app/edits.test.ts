import { setTimeout as sleep } from "node:timers/promises";
import { beforeEach, describe, expect, test } from "vitest";
import { DATABASES } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { doorAt } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const ROWS = [
  { ref: "A", name: "Mill Bakery", address: "12 Mill Rd", kind: "Bakery", rent: "$900" },
  { ref: "B", name: "Quay Cafe", address: "14 Quay St", kind: "cafe", rent: "$1,000" },
  { ref: "C", name: "Dock Cafe", address: "16 Dock St", kind: "Café", rent: "$1,100" },
  { ref: "D", name: "Far Shop", address: "5 Main St, Boston, MA", kind: "Shop", rent: "$1,200" },
];

describe.each(DATABASES.filter(({ skip }) => !skip))("on the $kind database", ({ kind }) => {
  const service = serviceOn(kind);
  let [count, layer] = [0, ""];
  let ids = {};
  const load = (rows = ROWS) => importInto(service, layer, rows, { key: "ref" });
  const get = (path) => service.api.get(`/api/layers/${layer}/${path}`);
  const edit = (change) => service.api.post(`/api/layers/${layer}/edits`, change);
  const undo = ({ id }) => service.api.post(`/api/layers/${layer}/edits/${id}/undo`);
  const features = async (query = "") => (await service.api.get(`/layers/${layer}.geojson?${query}`)).features;
  const atPlace = async (address) => {
    const [place] = await service.api.get(`/api/places?q=${address}`);
    const { occupants = [] } = place?.address === address ? await service.api.get(`/api/places/${place.id}`) : {};
    return occupants.flatMap(({ listings }) => listings.filter((one) => one.layer === layer).map(({ name }) => name));
  };

  /** A column by the records' refs, once the export, the table, the layer's count and its view have agreed on it. */
  async function column(name, query = "") {
    const pairs = (rows) => Object.fromEntries(rows.map((row) => [row.ref, row[name] || null]));
    const exported = pairs((await features(query)).map(({ properties }) => properties));
    expect(pairs((await get(`features?${query}`)).features.map(({ record }) => record))).toEqual(exported);
    if (query) return exported;
    const listed = (await service.api.get("/api/layers")).find((one) => one.name === layer);
    expect(listed.features).toBe(Object.keys(exported).length);
    if (kind === "postgres")
      expect(pairs(await service.context.db.query(`select * from layers.${layer}`))).toEqual(exported);
    return exported;
  }

  beforeEach(async () => {
    layer = `shops${++count}`;
    await load();
    ids = Object.fromEntries((await features()).map(({ id, properties }) => [properties.ref, id]));
  });

  test("a corrected value holds through a run, is flagged when its source changes, and is undone", async () => {
    const made = await edit({ kind: "value", feature: ids.A, field: "Rent", value: "$2,500" });
    expect(made).toMatchObject({ madeBy: "command line", sourceThen: "$900", isFlagged: false });
    expect(await column("rent", "where=rent>2000")).toEqual({ A: "$2,500" });
    expect([await column("rent", "q=2,500"), await column("rent", "q=$900")]).toEqual([{ A: "$2,500" }, {}]);

    expect((await load()).report.changes.changed).toBe(0);
    expect((await get("edits?only=flagged")).total).toBe(0);
    await load(ROWS.with(0, { ...ROWS[0], rent: "$950" }));
    expect((await column("rent")).A).toBe("$2,500");
    expect((await get("edits?only=flagged")).edits).toMatchObject([
      { id: made.id, sourceThen: "$900", sourceNow: "$950" },
    ]);

    await sleep(5);
    const { undoneAt } = await undo(made);
    expect((await column("rent")).A).toBe("$950");
    const just = (time) => `asOf=${new Date(Date.parse(time) - 1).toISOString()}`;
    expect([(await column("rent", just(made.madeAt))).A, (await column("rent", just(undoneAt))).A]).toEqual([
      "$900",
      "$2,500",
    ]);
  });

  test("merged spellings cover later records too", async () => {
    const { suggested } = await get("spellings?field=kind");
    expect(suggested.map((group) => group.map(({ value }) => value))).toEqual([["Café", "cafe"]]);
    await edit({ kind: "merge", field: "kind", spellings: ["cafe"], into: "Café" });
    await edit({ kind: "merge", field: "kind", spellings: ["Café", "Bakery"], into: "It's \\ food" });
    await load([...ROWS, { ...ROWS[1], ref: "E", name: "New Cafe" }]);
    expect(Object.keys(await column("kind", "where=kind=It's \\ food")).sort()).toEqual(["A", "B", "C", "E"]);
    expect((await column("kind")).D).toBe("Shop");
  });

  test("a record is hidden by itself or by a rule, from places too", async () => {
    const one = await edit({ kind: "hide", feature: ids.A });
    await edit({ kind: "hide-where", where: ["geo_reason=outside-town"] });
    await edit({ kind: "hide-where", where: ["kind~caf", "rent>1050"] });
    await load([...ROWS, { ...ROWS[3], ref: "E", name: "Farther Shop" }]);
    expect(await column("name")).toEqual({ B: "Quay Cafe" });
    expect(await atPlace("12 Mill Rd")).toEqual([]);
    expect((await service.api.get("/api/layers")).find(({ name }) => name === layer).hidden).toBe(4);
    expect(JSON.stringify(await service.api.get(`/api/review?in=${layer}`))).not.toContain("Boston");
    await expect(get(`features/${ids.A}`)).rejects.toThrow("no feature");
    await undo(one);
    expect(await atPlace("12 Mill Rd")).toEqual(["Mill Bakery"]);
  });

  test("a corrected address moves its pin, and an added record has one", async () => {
    const moved = await edit({ kind: "value", feature: ids.D, field: "address", value: "50 Kent Ave" });
    const added = await edit({
      kind: "add",
      values: { ref: "Z", name: "Stall", address: "52 Kent Ave", rent: "$7,000" },
    });
    await edit({ kind: "value", feature: added.featureId, field: "name", value: "Fish Stall" });
    await load();
    expect(await column("name")).toMatchObject({ D: "Far Shop", Z: "Fish Stall" });
    const onKent = await features(`bbox=${[doorAt(40, 3), doorAt(61, 3)]}`);
    expect(onKent.map(({ geometry, properties }) => [properties.src_name, geometry.coordinates]).sort()).toEqual([
      ["added by hand", doorAt(52, 3)],
      [layer, doorAt(50, 3)],
    ]);
    expect(await column("rent", "where=rent>5000")).toEqual({ Z: "$7,000" });
    expect([await atPlace("50 Kent Ave"), await atPlace("52 Kent Ave")]).toEqual([["Far Shop"], ["Fish Stall"]]);
    await Promise.all([undo(moved), undo(added)]);
    expect([await get("count"), await column("address")]).toMatchObject([
      { features: 4, pinned: 3 },
      { D: ROWS[3].address },
    ]);
  });

  test("an own column is kept, and edits follow a layer that is renamed", async () => {
    await edit({ kind: "column", name: "status" });
    await edit({ kind: "value", feature: ids.B, field: "status", value: "Visited" });
    await edit({ kind: "value", feature: ids.B, field: "kind", value: "" });
    await service.api.post(`/api/layers/${layer}/rename`, { name: `${layer}b` });
    layer += "b";
    expect(await column("status")).toEqual({ A: null, B: "Visited", C: null, D: null });
    expect((await column("kind")).B).toBe(null);
  });

  if (kind === "embedded") return;

  test("a comparison sees the edited layers", async () => {
    await importInto(service, `${layer}r`, [{ name: "Rye Bakery", address: "12 Mill Rd", licence: "L-1" }]);
    await service.api.post(`/api/comparisons/${layer}/${layer}r`);
    await edit({ kind: "value", feature: ids.A, field: "name", value: "Rye Bakery" });
    await edit({ kind: "hide-where", where: ["name!=Rye Bakery", "ref!=Z"] });
    await edit({ kind: "add", values: { ref: "Z", name: "Stall", address: "52 Kent Ave" } });
    const { items } = await service.api.get(`/api/comparisons/${layer}/${layer}r/findings`);
    expect(items.map(({ name, outcome }) => `${name} ${outcome}`).sort()).toEqual([
      "Rye Bakery licensed",
      "Stall no-match",
    ]);
  });

  test("a record that has no address is added at its coordinates", async () => {
    await edit({ kind: "add", values: { ref: "Z" }, address: "42.30112, -71.09523" });
    expect((await features("where=ref=Z"))[0].geometry.coordinates).toEqual([-71.09523, 42.30112]);
  });

  test("an edit that cannot be made says why", async () => {
    const refusals = [
      [{ kind: "value", feature: ids.A, field: "rent_value", value: "1" }, 'is read from "rent"'],
      [{ kind: "value", feature: ids.A, field: "geo_status", value: "x" }, "no column"],
      [{ kind: "hide", feature: "nonesuch" }, "no feature"],
      [{ kind: "hide-where", where: ["rent>lots"] }, "holds numbers"],
      [{ kind: "column", name: "KIND" }, "already"],
      [{ kind: "column", name: "area_ward" }, "keeps such names"],
      [{ kind: "add", values: { name: " " } }, "at least one value"],
    ];
    for (const [change, message] of refusals) await expect(edit(change)).rejects.toThrow(message);
    expect((await get("edits")).total).toBe(0);
  });
});
