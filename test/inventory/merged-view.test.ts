import { beforeAll, describe, expect, test } from "vitest";
import { worldX, worldY } from "../../server/formats/tiles/vector-tile.ts";
import { addEveryRole } from "../support/accounts.ts";
import { ANY_DATABASE, DATABASES } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { doorAt, shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

/** So many that stay as they are, that no change to the others holds a run. */
const STEADY = shops(20, 100).map(({ name, address, phone }, n) => ({
  name: `${name} ${"x".repeat(n)}`,
  address,
  phone,
}));
const directory = (...rows) => [...rows.map(([name, address, phone]) => ({ name, address, phone })), ...STEADY];
const register = (...rows) =>
  [...rows, ...STEADY.map(({ name, address }, n) => [`${900 + n}`, name, address, "Active", "$1"])].map(
    ([licence, DBA, Address, Status, Fee]) => ({ "Licence No": licence, DBA, Address, Status, Fee }),
  );

/** Ids are random, and may have any digits in them. */
const withoutIds = (text) => text.replace(/\b[\da-f]{20}\b/g, "");

function inventory(service, layer) {
  const api = (path) => `/api/layers/${layer}${path}`;
  const load = async (source, rows, asOf) => {
    const run = await importInto(service, layer, rows, { source: `${layer}-${source}`, ...(asOf && { asOf }) });
    expect(run.status).toBe("published");
  };
  const rows = async (query = "") => {
    const { features } = await service.api.get(`/layers/${layer}.geojson?merged=yes${query}`);
    const own = features.filter(({ properties }) => !/^shop/i.test(properties.name));
    return Object.fromEntries(
      own.map(({ id, geometry, properties }) => [properties.name, { id, geometry, ...properties }]),
    );
  };
  return {
    api,
    load,
    rows,
    get: (path) => service.api.get(api(path)),
    post: (path, body) => service.api.post(api(path), body),
  };
}

describe.each(DATABASES.filter(({ skip }) => !skip))("on $kind", ({ kind }) => {
  const service = serviceOn(kind);
  const { load, rows, get, post } = inventory(service, "shops");
  let first;

  beforeAll(async () => {
    await load(
      "guide",
      directory(
        ["Fable Owl Pizza", "12 Mill Rd", "617-555-0101"],
        ["Quay Books", "3 Quay St", "617-555-0102"],
        ["Kent Cafe", "8 Kent Ave", "617-555-0103"],
      ),
      "2025-01-01",
    );
    await load(
      "licences",
      register(
        ["1", "FABLE OWL PIZZA", "12 MILL ROAD", "Active", "$1,200"],
        ["2", "QUAY BOOKS", "3 QUAY ST", "Active", "$80"],
        ["3", "KENT CAFE", "8 KENT AVE", "Active", "$90"],
        ["4", "DOCK NAILS", "5 DOCK ST", "Active", "$70"],
      ),
      "2025-01-02",
    );
    await load(
      "guide",
      directory(
        ["Fable Owl Pizzeria", "12 Mill Rd", "617-555-0101"],
        ["Quay Books", "40 Alder St", "617-555-0102"],
        ["Kent Cafe", "8 Kent Ave", "617-555-0103"],
      ),
      "2025-04-01",
    );
    await load(
      "licences",
      register(
        ["1", "FABLE OWL PIZZA", "12 MILL ROAD", "Active", "$1,200"],
        ["2", "QUAY BOOKS", "3 QUAY ST", "Active", "$80"],
        ["3", "KENT CAFE", "8 KENT AVE", "Closed", "$90"],
        ["4", "DOCK NAILS", "5 DOCK ST", "Closed", "$70"],
      ),
      "2025-04-02",
    );
    first = await rows();
  });

  test("each business has one row, with its freshest values, its sources and where they disagree", async () => {
    expect(Object.keys(first).sort()).toEqual(["Fable Owl Pizzeria", "Kent Cafe", "Quay Books"]);
    expect(first["Fable Owl Pizzeria"]).toMatchObject({
      ...{ phone: "617-555-0101", licence: "1", Fee_value: 1200, src_status: "open" },
      ...{ src_name: "shops-guide; shops-licences", src_last_seen: expect.stringMatching(/^2025-04-02/) },
      src_conflicts: "name: Fable Owl Pizzeria (shops-guide) or FABLE OWL PIZZA (shops-licences)",
    });
    expect(first["Quay Books"]).toMatchObject({ address: "40 Alder St", geometry: { coordinates: doorAt(40, 1) } });
    expect(first["Kent Cafe"]).toMatchObject({ src_status: "disputed", status: "Closed" });
    expect(await get("/merged")).toMatchObject({ features: 23, listings: 47, closed: 1, disputed: 1 });
  });

  test("an earlier date has the same ids, and reading it leaves the present as it was", async () => {
    const then = await rows("&asOf=2025-02-01");
    expect(then["Fable Owl Pizza"].id).toBe(first["Fable Owl Pizzeria"].id);
    expect(then["Quay Books"]).toMatchObject({ id: first["Quay Books"].id, address: "3 Quay St" });
    expect(then["DOCK NAILS"].src_status).toBe("open");
    expect(Object.keys(await rows("&asOf=2025-04-01"))).toHaveLength(4);
    expect([await rows(), await rows("&asOf=2025-02-01")]).toEqual([first, then]);
  });

  test("filters, the table, counts, tiles and OGC read the same rows", async () => {
    expect(Object.keys(await rows("&where=Fee_value>100&q=owl"))).toEqual(["Fable Owl Pizzeria"]);
    expect(await get("/count?merged=yes&where=src_status=disputed")).toMatchObject({ features: 1 });
    const { features } = await get("/features?merged=yes&sort=Fee&descending=yes&limit=1");
    expect(features[0]).toMatchObject({ id: first["Fable Owl Pizzeria"].id, facts: { status: "open" } });
    const { figures } = await service.api.get("/api/counts/shops.json?merged=yes&by=src_status");
    expect(figures.map(({ category, records }) => [category, records])).toContainEqual(["open", 22]);
    const [lon, lat] = doorAt(40, 1);
    const tile = await service.api.open(
      `/tiles/shops/19/${Math.floor(worldX(lon) * 2 ** 19)}/${Math.floor(worldY(lat) * 2 ** 19)}.pbf?merged=yes`,
    );
    expect(await tile.text()).toContain(first["Quay Books"].id);
    const page = await service.api.get("/ogc/collections/shops/items?merged=yes&limit=20");
    const next = new URL(page.links.find(({ rel }) => rel === "next").href);
    expect((await service.api.get(next.pathname + next.search)).features).toHaveLength(3);
  });

  test("the addresses that have emptied come with their dates and evidence", async () => {
    expect(await get("/merged/vacant.json")).toMatchObject([
      {
        address: "5 Dock St",
        since: "2025-04-02",
        evidence: ['shops-licences: has the status "Closed", by 2025-04-02'],
      },
      {
        address: "3 Quay St",
        since: "2025-04-01",
        name: "Quay Books",
        evidence: expect.arrayContaining(["moved to 40 Alder St"]),
      },
    ]);
  });

  test("correcting the name of a business that has moved does not part it from its past", async () => {
    const { id } = first["Quay Books"];
    const last = await post("/edits", { kind: "value", feature: id, field: "name", value: "Harbour Reads" });
    expect(Object.values(await rows("&q=harbour"))).toMatchObject([{ id, address: "40 Alder St" }]);
    await post(`/edits/${last.id}/undo`);
    expect((await get("/edits?only=standing")).total).toBe(0);
  });

  test("a split and a join across places keep the ids, and undo each other", async () => {
    const { id } = first["Quay Books"];
    const { listings } = await get(`/merged/rows/${id}`);
    await post(`/merged/rows/${id}/split`, {
      listings: [listings.find(({ address }) => address === "40 Alder St").id],
    });
    const split = await rows();
    expect(split["QUAY BOOKS"]).toMatchObject({ id, address: "3 QUAY ST" });
    expect(await get("/merged/suggestions")).toEqual([]);
    expect(await post("/merged/join", { rows: [split["Quay Books"].id, id] })).toMatchObject({ id });
    expect(await rows()).toEqual(first);
  });

  test("ids outlive the source that they began with, whose values go with it", async () => {
    await service.api.post("/api/sources/shops-guide/remove");
    const left = await rows();
    expect([left["FABLE OWL PIZZA"].id, left["QUAY BOOKS"].id]).toEqual([
      first["Fable Owl Pizzeria"].id,
      first["Quay Books"].id,
    ]);
    expect(withoutIds(JSON.stringify([left, await rows("&asOf=2025-02-01")]))).not.toMatch(/555|guide/);
    expect(await service.context.db.query("select from merged_rows r where r::text like '%617-555%'")).toEqual([]);
    await service.api.post("/api/layers/shops/rename", { name: "stores" });
    expect(await inventory(service, "stores").rows()).toEqual(left);
  });
});

describe("with edits and a grant", () => {
  const service = serviceOn(ANY_DATABASE);
  const { api, load, rows, get, post } = inventory(service, "cafes");
  const featureOf = async (source, words) =>
    (await get(`/features?q=${words}&where=src_name=cafes-${source}`)).features[0].id;
  let callers;

  beforeAll(async () => {
    await load(
      "guide",
      directory(["Kent Cafe", "8 Kent Ave", "617-555-0103"], ["Mill Tea", "2 Mill Rd", "617-555-0104"]),
    );
    const listed = (name, street, tel, state) => ({ Sign: name, street, tel, status: state });
    await load("survey", [
      listed("Kent Cafe", "8 Kent Ave", "617-555-0999", "Revoked"),
      listed("Mill Tea", "2 Mill Rd", "", "Open"),
    ]);
    callers = await addEveryRole(service);
  });

  test("a field that is lined up by hand is merged by, until that is undone", async () => {
    expect((await get("/merged/fields")).find(({ field }) => field === "Sign")).toMatchObject({ column: "Sign" });
    const { id } = await post("/edits", { kind: "line-up", source: "cafes-survey", field: "sign", column: "Name" });
    expect((await rows())["Mill Tea"].src_name).toBe("cafes-guide; cafes-survey");
    await post(`/edits/${id}/undo`);
    expect((await rows())["Mill Tea"].src_name).toBe("cafes-guide");
    await post("/edits", { kind: "line-up", source: "cafes-survey", field: "Sign", column: "name" });
    await expect(
      post("/edits", { kind: "line-up", source: "cafes-guide", field: "Sign", column: "name" }),
    ).rejects.toThrow(/Sign/);
  });

  test("a private field gives an outsider neither a value, a disagreement nor a closure", async () => {
    expect((await rows())["Kent Cafe"]).toMatchObject({ phone: "617-555-0999", src_status: "disputed" });
    await post("/public", { fields: ["name", "Sign", "address", "street", "phone"] });
    const { id } = (await rows())["Kent Cafe"];
    const read = async (path) => (await fetch(service.url + path)).text();
    const texts = await Promise.all(
      [
        "/layers/cafes.csv?merged=yes",
        api(`/merged/rows/${id}`),
        api("/merged"),
        api(`/features/${id}?merged=yes`),
      ].map(read),
    );
    expect(texts[0]).toMatch(new RegExp(`${id}.*Kent Cafe.*617-555-0103.*open`));
    expect(texts[1]).toContain("cafes-survey");
    expect(withoutIds(texts.join())).not.toMatch(/0999|Revoked|"disputed"[^:]|,disputed/);
    expect((await fetch(service.url + api("/merged/vacant.json"))).status).toBe(401);
    const joining = { method: "POST", headers: callers.viewer };
    expect((await fetch(service.url + api("/merged/join"), joining)).status).toBe(403);
  });

  test("an edit that names a merged row is made on its listings", async () => {
    const { id } = (await rows())["Mill Tea"];
    await post("/edits", { kind: "value", feature: id, field: "Address", value: "4 Mill Rd" });
    expect((await rows())["Mill Tea"]).toMatchObject({ id, geometry: { coordinates: doorAt(4, 0) } });
    await load(
      "guide",
      directory(["Kent Cafe", "8 Kent Ave", "617-555-0103"], ["Mill Tea Rooms", "4 Mill Rd", "617-555-0104"]),
    );
    await post("/edits", { kind: "hide", feature: id });
    expect([await get("/merged/vacant.json"), (await get("/merged")).closed]).toEqual([[], 0]);
    expect([Object.keys(await rows()), await get("/count?q=tea")]).toMatchObject([["Kent Cafe"], { features: 0 }]);
  });

  test("a hidden row stays out when its business is listed again elsewhere", async () => {
    await load(
      "guide",
      directory(["Kent Cafe", "8 Kent Ave", "617-555-0103"], ["Mill Tea House", "9 Dock St", "617-555-0104"]),
    );
    expect(Object.keys(await rows())).toEqual(["Kent Cafe"]);
  });

  test("an edit to a row is refused where a listing has the column in parts", async () => {
    const split = inventory(service, "parted");
    await split.load("guide", [{ name: "Kent Cafe", address: "8 Kent Ave" }]);
    await split.load("licences", [{ DBA: "KENT CAFE", "Street Number": "8", "Street Name": "Kent Ave" }]);
    const { id } = (await split.rows())["Kent Cafe"];
    const change = { kind: "value", feature: id, field: "address", value: "10 Kent Ave" };
    await expect(split.post("/edits", change)).rejects.toThrow(/several fields \(Street Number, Street Name\)/);
    expect((await split.get("/edits")).total).toBe(0);
  });

  test("a correction outranks a fresher value, and a hidden record leaves no trace", async () => {
    await post("/edits", {
      kind: "value",
      feature: await featureOf("guide", "kent cafe"),
      field: "phone",
      value: "617-555-0777",
    });
    await post("/edits", { kind: "hide-where", where: ["status=Revoked"] });
    await post("/edits", { kind: "add", values: { name: "Stall", address: "30 Mill Rd" } });
    expect(await rows()).toMatchObject({
      "Kent Cafe": { phone: "617-555-0777", src_status: "open", src_name: "cafes-guide", src_dropped: null },
      Stall: { src_name: "added by hand", geometry: { coordinates: doorAt(30, 0) } },
    });
  });
});
