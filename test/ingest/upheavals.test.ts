import { expect, test } from "vitest";
import { raiseOverdueAlerts } from "../../server/app/alerts/health.ts";
import { startDueRuns } from "../../server/app/background/schedules.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { learnFrom, listPage, pagedAnswer, shops, WRAPPER } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const healthOf = ({ name }) => service.api.get(`/api/sources/${name}`);
const kindsOf = async (source) => (await source.alerts()).map(({ kind }) => kind);
const publish = async ({ id }) => service.ended((await service.api.post(`/api/runs/${id}/publish`)).id);

async function crawled(records, keys) {
  const site = await service.site(pagedAnswer(records));
  const source = await service.source(site, keys);
  await source.crawl();
  const show = (now) => {
    site.answer = pagedAnswer(now);
    return source.crawl();
  };
  return { ...source, site, show };
}

test("a file of something else is held, and the layer's own columns are remembered after it", async () => {
  await importInto(service, "licences", shops(10), { key: "phone" });
  const dogs = shops(10, 20).map(({ name, address }) => ({ owner: name, dog: "Rex", address }));
  const held = await importInto(service, "licences", dogs);
  expect([held.status, held.report.reasons]).toEqual(["held", [expect.stringContaining('"name", "phone", "note"')]]);
  expect(JSON.stringify(await service.api.get("/layers/licences.geojson"))).not.toContain("Rex");

  const again = await service.ended((await service.api.post("/api/sources/licences/replay")).id);
  expect(again).toMatchObject({ status: "published", report: { changes: { added: 0, gone: 0 } } });
  expect(await healthOf({ name: "licences" })).toMatchObject({ state: "held", lastRun: { id: held.id } });
  await service.api.post(`/api/runs/${held.id}/discard`);
  expect((await healthOf({ name: "licences" })).state).toBe("good");
  expect(await importInto(service, "licences", shops(10))).toMatchObject({
    status: "published",
    settings: { key: ["phone"] },
  });
});

test("a field that a person has just taken out holds no run", async () => {
  const source = await crawled(shops(10));
  const fewer = shops(3).map(({ name, address }) => ({ name, address }));
  await source.change({ wrapper: learnFrom(listPage(shops(6)), fewer) });
  expect((await source.crawl()).status).toBe("published");
});

test("a run that moves most pins far is held, until the list has done so twice in a row", async () => {
  const parked = (day) => shops(10).map((one, n) => ({ ...one, address: `${n + 1 + (day % 2) * 100} Mill Rd` }));
  const source = await crawled(parked(0));
  for (const day of [1, 2]) {
    const held = await source.show(parked(day));
    expect(held.report.reasons).toEqual(["10 of 10 pins would move by more than 200 m."]);
    await publish(held);
  }
  expect((await source.show(parked(3))).status).toBe("published");
});

test("a list that loses a tenth a run is shrinking, with one alert, until a person accepts it", async () => {
  const source = await crawled(shops(100));
  for (const count of [90, 81, 73, 66, 59]) expect((await source.show(shops(count))).status).toBe("published");
  expect(await healthOf(source)).toMatchObject({ state: "shrinking", decline: { from: 100, to: 59 } });
  expect(await kindsOf(source)).toEqual(["shrinking"]);
  expect((await service.api.post(`/api/sources/${source.name}/accept`)).state).toBe("good");
});

test("incomplete runs are the source's state, with one alert, and say what was not seen", async () => {
  const source = await crawled(shops(45));
  source.site.answer = (request) => (request.path === "/3" ? { status: 403 } : pagedAnswer(shops(45))(request));
  for (const _ of [1, 2]) expect((await source.crawl()).report.unseen).toEqual({ missed: 0, unread: 5 });
  expect([(await healthOf(source)).state, await kindsOf(source)]).toEqual(["incomplete", ["incomplete"]]);

  const run = await source.show(shops(42));
  expect([(await healthOf(source)).state, run.report.unseen]).toEqual(["good", { missed: 3, unread: 0 }]);
  const unseen = await service.api.get(`/api/runs/${run.id}/unseen`);
  expect(unseen.map(({ record }) => record.name).sort()).toEqual(["Shop 42", "Shop 43", "Shop 44"]);
});

test("discarding a held crawl, or reading older pages again, does not make a broken source good", async () => {
  const source = await crawled(shops(20), { repair: false });
  await service.api.post(`/api/runs/${(await source.show(shops(3))).id}/discard`);
  await source.crawl("replay");
  expect((await healthOf(source)).state).toBe("discarded");
  await source.show(shops(20));
  expect((await healthOf(source)).state).toBe("good");
});

test("a new schedule counts from now, in the town's zone, and removing it ends a pause", async () => {
  const source = await crawled(shops(3));
  await service.context.db.query(
    `with old as (update sources set schedule_since = now() - interval '9 days', scheduled_until = now() - interval '9 days'
       where name = $1 returning id)
     update runs set observed_at = now() - interval '9 days', finished_at = now() - interval '9 days'
     where source_id = (select id from old)`,
    [source.name],
  );
  const health = await source.change({ schedule: "0 3 * * *" });
  await startDueRuns(service.context, new Date());
  await raiseOverdueAlerts(service.context);
  expect([(await healthOf(source)).state, await kindsOf(source)]).toEqual(["good", []]);
  expect(new Date(health.nextRunAt).toLocaleTimeString("en-GB", { timeZone: "America/New_York" })).toBe("03:00:00");

  await service.api.post(`/api/sources/${source.name}/pause`);
  expect(await source.change({ schedule: undefined })).toMatchObject({ paused: false, state: "good" });
});

test("the night on which the clocks go forward has its one run", async () => {
  const source = await crawled(shops(3), { schedule: "30 2 * * *" });
  await service.context.db.query("update sources set scheduled_until = '2027-03-14T00:00Z' where name = $1", [
    source.name,
  ]);
  const counts = [];
  for (const now of ["06:59:50", "07:00:10", "07:30:10"]) {
    await Promise.all([1, 2].map(() => startDueRuns(service.context, new Date(`2027-03-14T${now}Z`))));
    const runs = await service.api.get(`/api/sources/${source.name}/runs`);
    await service.ended(runs[0].id);
    counts.push(runs.filter(({ trigger }) => trigger === "schedule").length);
  }
  expect(counts).toEqual([0, 1, 1]);
});

test("a day is the town's day", async () => {
  const source = await crawled(shops(3));
  const evening = "2026-07-01T00:00:00Z";
  await service.context.db.query(
    `with dated as (update runs set finished_at = $2 where source_id = (select id from sources where name = $1) returning id)
     update feature_versions set first_seen = $2 where from_run in (select id from dated)`,
    [source.name, evening],
  );
  const counts = [
    "asOf=2026-06-29",
    "asOf=2026-06-30",
    "where=src_first_seen=2026-06-30",
    "where=src_first_seen>=2026-07-01",
  ];
  expect(await Promise.all(counts.map(async (query) => (await source.features(`?${query}`)).length))).toEqual([
    0, 3, 3, 0,
  ]);
  const items = await service.api.get(`/ogc/collections/${source.name}/items?asOf=2026-06-30`);
  expect(items.numberMatched).toBe(3);
});

test("a wrapper that a person has just taught is held if it finds less, and is not repaired back", async () => {
  const everyLine = learnFrom(
    listPage(shops(6)),
    shops(3).map(({ address }) => ({ address })),
  );
  const source = await crawled(shops(6), { wrapper: everyLine, key: undefined });
  await source.change({ wrapper: WRAPPER });
  expect(await source.crawl()).toMatchObject({ status: "held", trigger: "manual", repairRunId: null });
});
