import { describe, expect, test } from "vitest";
import { NeedsPersonError } from "../../server/model/errors.ts";
import { DATABASES } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { learnFrom, listPage, pagedAnswer, shops, WRAPPER } from "../support/northby.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

describe.each(DATABASES)("on $kind", ({ kind, skip }) => {
  if (skip) return test.skip("needs PostgreSQL");
  const service = serviceOn(kind);
  const open = ({ name }) => service.api.get(`/api/sources/${name}/definition`);
  const edit = ({ name }, { revision }, changes, replace) =>
    service.api.post(`/api/sources/${name}/settings`, { revision, changes, replace });
  const added = async (keys) => service.source(await service.site(pagedAnswer(shops(5))), keys);

  test("two open forms keep each other's changes, and ask where both changed one setting", async () => {
    const source = await added();
    const opened = await open(source);
    await edit(source, opened, [{ path: "gate.records", from: 0.3, to: 0.1 }]);
    await edit(source, opened, [{ path: "gate.fill", from: 0.3, to: 0.2 }]);
    const clash = [{ path: "gate.records", from: 0.3, to: 0.4 }];
    await expect(edit(source, opened, clash)).rejects.toThrow(NeedsPersonError);
    expect((await open(source)).definition.gate).toMatchObject({ records: 0.1, fill: 0.2 });
    await edit(source, opened, clash, true);
    const [entry] = await service.api.get("/api/audit");
    expect(entry).toMatchObject({
      action: "Change a source",
      details: { name: source.name, "gate.records": "0.1 → 0.4" },
    });
  });

  test("an open form neither revives a removed source nor changes a later namesake", async () => {
    const source = await added();
    const opened = await open(source);
    const save = () => edit(source, opened, [{ path: "maxPages", from: 5000, to: 9 }], true);
    await service.api.post(`/api/sources/${source.name}/remove`);
    await expect(save()).rejects.toThrow("was removed");
    await source.change({});
    await expect(save()).rejects.toThrow("was removed");
  });

  test("saving leaves a crawl running, and asking for a crawl replaces one that reads in an old way", async () => {
    const gates = [];
    const site = await service.site(async (request) => {
      if (request.path === "/2") await new Promise((open) => gates.push(open));
      return pagedAnswer(shops(30))(request);
    });
    const source = await service.source(site);
    const held = async (count) => expect.poll(() => gates.length, PATIENTLY).toBe(count);
    const first = await source.start();
    await held(1);
    await source.change({ schedule: "0 3 * * *", volatile: "note" });
    gates[0]();
    expect((await service.ended(first.id)).status).toBe("published");

    const second = await source.start();
    await held(2);
    await source.change({ delayMs: 1 });
    expect((await source.start()).id).toBe(second.id);
    await source.change({ key: "phone" });
    site.answer = pagedAnswer(shops(30));
    const third = await source.start();
    gates[1]();
    expect([(await service.ended(second.id)).status, (await service.ended(third.id)).status]).toEqual([
      "cancelled",
      "published",
    ]);
  });

  test("another site under a used name waits for a person, and what it replaced can be put back", async () => {
    const source = await added({ schedule: "0 3 * * *" });
    const before = (await open(source)).definition;
    const other = { name: source.name, start: `${(await service.site(() => "")).url}/1`, wrapper: WRAPPER };
    const otherList = {
      ...other,
      start: before.start[0].replace(/1$/, "dogs"),
      wrapper: learnFrom(
        listPage(shops(6)),
        shops(3).map(({ name }) => ({ dog: name })),
      ),
    };
    for (const slip of [other, otherList]) {
      await expect(service.api.post("/api/sources", slip)).rejects.toThrow(NeedsPersonError);
    }
    expect((await open(source)).definition).toEqual(before);
    await service.api.post("/api/sources?replace=true", otherList);
    expect((await open(source)).fields).toEqual(["dog"]);
    await service.api.post(`/api/sources/${source.name}/restore`);
    expect((await open(source)).definition).toEqual(before);
    expect(await service.api.get(`/api/sources/${source.name}/earlier`)).toHaveLength(2);
  });

  test("a file replaces its namesake in a layer of two, and a stranger is asked about", async () => {
    await importInto(service, "wards", shops(5), { file: "north.csv" });
    await importInto(service, "wards", shops(5, 10), { file: "south.csv", source: "south" });
    expect(await importInto(service, "wards", shops(6, 10), { file: "South.csv" })).toMatchObject({ source: "south" });
    await expect(importInto(service, "other", shops(5), { source: "south" })).rejects.toThrow(NeedsPersonError);
    await service.api.post("/api/layers/wards/rename", { name: "districts" });
    await expect(importInto(service, "districts", shops(5), { file: "east.csv" })).rejects.toThrow("south (South.csv)");
    expect((await service.api.get("/api/layers/districts/count")).features).toBe(11);
  });
});
