import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { publishPins } from "../../server/ingest/publish/follow-town/publish-pins.ts";
import { pinningOf } from "../../server/store/features/repin.ts";
import { DATABASES } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { importInto } from "../support/imports.ts";
import { doorsCsv, pagedAnswer, shops } from "../support/northby.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

describe.each(DATABASES)("on $kind", ({ kind, skip }) => {
  if (skip) return test.skip("needs PostgreSQL");
  const service = serviceOn(kind);
  const original = doorsCsv().split("\n");

  /** Loads the doors again, so many degrees further north. */
  function moveDoors(degrees, keep = () => true) {
    const rows = original
      .slice(1)
      .filter(keep)
      .map((row) => row.replace(/[^,]+$/, (lat) => (Number(lat) + degrees).toFixed(6)));
    const path = join(folderWith({ "doors.csv": [original[0], ...rows].join("\n") }), "doors.csv");
    return service.api.upload("/api/reference", [path], { replace: "true" });
  }

  /** How far north of where they first stood a layer's pins are, in ten-thousandths of a degree. */
  async function shiftsOf(layer) {
    const { features } = await service.api.get(`/layers/${layer}.geojson`);
    const shiftOf = ({ geometry, properties: { address } }) => {
      const row = original.find((line) => line.startsWith(`${address.replace(" ", ",")},`));
      return geometry && Math.round((geometry.coordinates[1] - Number(row.split(",")[3])) * 1e4);
    };
    return [...new Set(features.map(shiftOf))];
  }

  test("crawled and imported layers follow unasked, with their ids, and with records that were last missed", async () => {
    const site = await service.site(pagedAnswer(shops(12)));
    const source = await service.source(site);
    await source.crawl();
    site.answer = pagedAnswer(shops(11));
    await source.crawl();
    await importInto(service, "file", shops(5));
    const [ids, fetched] = [await source.ids(), site.log.length];

    await moveDoors(1e-4);
    await expect.poll(async () => [await shiftsOf(source.name), await shiftsOf("file")], PATIENTLY).toEqual([[1], [1]]);
    expect([await source.ids(), site.log.length]).toEqual([ids, fetched]);
    const [run] = await service.api.get(`/api/sources/${source.name}/runs`);
    expect(run).toMatchObject({ trigger: "geocode", status: "published", report: { changes: { moved: 12 } } });
    expect((await source.crawl()).report.changes).toEqual({ added: 0, changed: 0, moved: 0, gone: 1 });
  });

  test("files that would lose or move most pins are held, until they are mended or a person agrees", async () => {
    await moveDoors(0);
    await importInto(service, "guarded", shops(20));
    const followed = async () =>
      (await service.api.post("/api/reference/follow")).find(({ source }) => source === "guarded");
    const state = async () => (await service.api.get("/api/sources/guarded")).state;

    await moveDoors(0, (row) => row.includes("Mill Rd"));
    expect((await followed()).report.reasons).toEqual([expect.stringContaining("with a pin fell from 100% to 20%")]);
    expect([await shiftsOf("guarded"), await state()]).toEqual([[0], "held"]);
    await moveDoors(0);
    expect([await followed(), await state()]).toEqual([undefined, "good"]);

    await moveDoors(0.01);
    const held = await followed();
    expect(await service.api.get(`/api/runs/${held.id}/records`)).toHaveLength(20);
    await service.ended((await service.api.post(`/api/runs/${held.id}/publish`)).id);
    expect([await shiftsOf("guarded"), await state()]).toEqual([[100], "good"]);
    await moveDoors(0.01);
    expect(await followed()).toBeUndefined();
  });

  test("new pins that are overtaken halfway are never seen, and do not trouble the next run", async () => {
    await moveDoors(0);
    const site = await service.site(pagedAnswer(shops(600), 600));
    const source = await service.source(site);
    const { sourceId } = await source.crawl();
    const { db } = service.context;
    const before = await source.features();
    const stored = await db.query(
      `select feature_id as id, from_run as "fromRun", query, geocoding from feature_versions where source_id = $1`,
      [sourceId],
    );
    const pins = stored.map((feature) => ({ ...feature, change: "moved", pin: [0, 0] }));
    let steps = 0;
    const job = { after: await pinningOf(db, sourceId), pins, trigger: "review", isCurrent: async () => ++steps < 3 };
    expect([await publishPins(db, job), await source.features()]).toEqual([false, before]);
    expect((await source.crawl()).report.changes).toEqual({ added: 0, changed: 0, moved: 0, gone: 0 });
    expect([(await source.features()).length, await shiftsOf(source.name)]).toEqual([600, [0]]);
    expect(await service.api.get(`/api/sources/${source.name}/runs`)).toHaveLength(2);
  });

  test("a run that the files change under has the pins of one version", async () => {
    await moveDoors(0);
    const site = await service.site(async (request) => {
      if (request.path === "/3") await moveDoors(2e-4);
      return pagedAnswer(shops(80))(request);
    });
    const source = await service.source(site);
    const run = await source.crawl();
    const { features } = await service.api.get(`/layers/${source.name}.geojson?asOf=${run.finishedAt}`);
    expect([features.length, await shiftsOf(source.name)]).toEqual([80, [2]]);
    expect(await service.api.get(`/api/sources/${source.name}/runs`)).toHaveLength(1);
  });
});
