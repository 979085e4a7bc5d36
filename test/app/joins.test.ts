import { beforeEach, describe, expect, test } from "vitest";
import { openLayer } from "../../server/app/layers/open-layer.ts";
import { columnsOf } from "../../server/model/layer/layer-columns.ts";
import { DATABASES } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { serviceOn } from "../support/service.ts";

const SHOPS = [
  { ref: "007", name: "Mill Bakery", address: "12 Mill Rd" },
  { ref: "B 2", name: "Quay Cafe", address: "14 Quay St" },
  { ref: "C3", name: "Dock Cafe", address: "16 Dock St" },
];
const FEES = 'Licence;Name;Fee\n7;"O\'Neil {x}";$900\nb  2;Quay Ltd;$10,000\nZ9;Gone Ltd;$5\n;No Number;$6\n';

describe.each(DATABASES.filter(({ skip }) => !skip))("on the $kind database", ({ kind }) => {
  const service = serviceOn(kind);
  let [count, layer] = [0, ""];
  const load = (rows = SHOPS) => importInto(service, layer, rows, { key: "ref" });
  function formOf(csv, fields) {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.set(name, value);
    if (csv) form.append("files", new File([csv], "fees.csv"));
    return form;
  }
  const join = (csv, fields = {}, route = "") =>
    service.api.post(`/api/layers/${layer}/joins${route}`, formOf(csv, fields));
  async function column(name, query = "") {
    const { features } = await service.api.get(`/layers/${layer}.geojson?${query}`);
    return Object.fromEntries(features.map(({ properties }) => [properties.ref, properties[name]]));
  }
  beforeEach(async () => {
    layer = `shops${++count}`;
    await load();
  });

  test("the shared column is found, keys agree however they were typed, and the rest are reported", async () => {
    const preview = await join(FEES, {}, "/preview");
    expect(await column("Fee")).toEqual({});
    expect(preview).toMatchObject({
      on: { field: "ref", theirField: "Licence" },
      added: [{ from: "Name", name: "joined_Name" }, { name: "Fee" }],
      features: { total: 3, alone: 1, examples: [{ name: "Dock Cafe", key: "C3" }] },
      rows: {
        total: 4,
        alone: 2,
        examples: [
          { id: "3", key: "Z9" },
          { id: "4", reason: "It has no Licence" },
        ],
      },
    });
    const csv = await fetch(`${service.url}/api/layers/${layer}/joins/unpartnered`, {
      method: "POST",
      body: formOf(FEES, {}),
    });
    expect(
      (await csv.text())
        .trim()
        .split(/\r?\n/)
        .slice(1)
        .map((line) => line.split(",")[2]),
    ).toEqual(["Gone Ltd", "No Number", "Dock Cafe"]);
    await join(FEES);
    expect(await column("joined_Name")).toEqual({ "007": "O'Neil {x}", "B 2": "Quay Ltd", C3: null });
    expect(await column("Fee_value", `where=${encodeURIComponent("Fee_value>1000")}`)).toEqual({ "B 2": 10_000 });
  });

  test("a join holds through a new import, follows corrections, starts private and can be undone", async () => {
    const { edit } = await join(FEES, { columns: "fee" });
    await load([...SHOPS, { ref: "Z9", name: "New Shop", address: "18 Dock St" }]);
    const { features } = await service.api.get(`/api/layers/${layer}/features`);
    const correct = (ref, field, value) =>
      service.api.post(`/api/layers/${layer}/edits`, {
        kind: "value",
        field,
        value,
        feature: features.find(({ record }) => record.ref === ref).id,
      });
    await correct("C3", "ref", "7");
    await correct("B 2", "Fee", "$1");
    expect(await column("Fee_value")).toEqual({ "007": 900, 7: 900, "B 2": 1, Z9: 5 });
    const granted = await service.api.post(`/api/layers/${layer}/public`, {});
    expect(granted.privateFields).toContain("Fee");
    const outsider = { db: service.context.db, onlyLayers: [layer], grants: { [layer]: granted.fields } };
    expect(columnsOf(await openLayer(outsider, layer)).filter(({ key }) => key.startsWith("Fee"))).toEqual([]);
    await service.api.post(`/api/layers/${layer}/edits/${edit}/undo`);
    expect(await column("Fee")).toEqual({});
  });

  test("by place, a file's or a layer's rows at one address are all kept", async () => {
    const permits = [
      ["Roof", "12 Mill Road"],
      ["Sign", "12 mill rd"],
      ["Shed", "9 Nowhere Blvd"],
    ];
    const report = await join(`work,site\n${permits.join("\n")}`, { by: "place", columns: "work" });
    expect(report.rows).toMatchObject({
      alone: 1,
      examples: [{ name: "Shed", reason: "It is not located at an address" }],
    });
    expect([(await column("work"))["007"], await column("joined_rows_value")]).toEqual([
      ["Roof", "Sign"],
      { "007": 2, "B 2": null, C3: null },
    ]);
    await importInto(service, `${layer}-checks`, [{ grade: "A", address: "14 Quay Street" }]);
    await join(undefined, { with: `${layer}-checks`, by: "place", columns: "grade" });
    expect(await column("grade")).toEqual({ "007": null, "B 2": "A", C3: null });
  });

  test("a join that pairs nothing, or names no column, is refused", async () => {
    await expect(join("code,x\nQ,1\nR,2\n")).rejects.toThrow(/Nothing in fees.csv found a partner/);
    await expect(join(FEES, { theirField: "Number" })).rejects.toThrow(/no column "Number".*Licence, Name, Fee/);
  });
});
