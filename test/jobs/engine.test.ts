import { once } from "node:events";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Engine } from "../../server/jobs/engine.ts";
import { fenced } from "../../server/store/db/fenced.ts";
import { JobStore } from "../../server/store/db/job-store.ts";
import { ANY_DATABASE, hasPostgres } from "../support/databases.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE, {}, { empty: true });
const sql = (text) => service.context.db.script(text);

/** An engine with one queue, whose work is to take keys out of `wanted`. */
function engineFor(name, wanted, work, { slots = 4, leaseSeconds = 600 } = {}) {
  const errors = [];
  const queue = { name, slots, wakesOn: [], wanted: async () => [...wanted].map((key) => ({ key })), work };
  const store = new JobStore(service.context.db);
  const engine = new Engine({ store, queues: [queue], leaseSeconds, onError: (error) => errors.push(error.message) });
  onTestFinished(() => engine.stop());
  return { engine, errors };
}

test("of two engines one at a time has a key, and neither works past its slots", async () => {
  const wanted = new Set(Array.from({ length: 60 }, (_, n) => `key ${n}`));
  const [busy, overlaps, mostAtOnce] = [new Set(), [], []];
  for (const _ of [1, 2]) {
    engineFor("sharing", wanted, async ({ key }) => {
      if (busy.has(key)) overlaps.push(key);
      mostAtOnce.push(busy.add(key).size);
      await sql("select pg_sleep(0.005)");
      wanted.delete(key);
      busy.delete(key);
    });
  }
  await vi.waitUntil(() => !wanted.size, PATIENTLY);
  expect(overlaps).toEqual([]);
  expect(Math.max(...mostAtOnce)).toSatisfy((most) => most > 1 && most <= 8);
});

test("a job that fails is reported and tried again", async () => {
  const wanted = new Set(["a"]);
  const { errors } = engineFor("failing", wanted, async ({ key, retryCount }) => {
    if (!retryCount) throw new Error("Not yet");
    wanted.delete(key);
  });
  await vi.waitUntil(() => !wanted.size, PATIENTLY);
  expect(errors).toEqual(["Not yet"]);
});

test("work that gets nowhere slows down", async () => {
  const starts = [];
  engineFor("futile", ["a"], async () => starts.push(Date.now()));
  await vi.waitUntil(() => starts.length > 5, PATIENTLY);
  expect(starts[5] - starts[4]).toBeGreaterThanOrEqual(195);
});

test("health names a queue that has stalled, and recovers", async () => {
  const health = async () => {
    const reply = await fetch(`${service.url}/api/health`);
    return [reply.status, (await reply.json()).error];
  };
  // Its turn at the host lasts until the test ends.
  const site = await service.site(() => new Promise(() => {}));
  await (await service.source(site)).start();
  await vi.waitUntil(() => site.log.length, PATIENTLY);
  expect(await health()).toEqual([200, undefined]);
  await sql("update geoglean_jobs.job set retry_count = 9 where name = 'hosts'");
  expect(await health()).toEqual([503, expect.stringMatching(/"hosts" has stalled: a job keeps failing/)]);
  await sql("delete from geoglean_jobs.job where name = 'hosts'");
  expect(await health()).toEqual([200, undefined]);
});

describe.skipIf(!hasPostgres)("a silent worker", () => {
  test("loses its job, and can then write nothing in any way", async () => {
    const [wanted, jobs] = [new Set(["a"]), []];
    const work = (job) => jobs.push(job) && once(job.signal, "abort");
    engineFor("fencing", wanted, work);
    await vi.waitUntil(() => jobs.length === 1, PATIENTLY);
    const writes = (job) => {
      const db = fenced(service.context.db, job);
      const insert = `insert into hosts (host) values ('fenced ' || gen_random_uuid())`;
      return Promise.allSettled([
        db.query(insert),
        db.query(`with added as (${insert} returning host) select $1::int`, [1]),
        db.script(insert),
        db.transaction((tx) => tx.query(insert)),
      ]).then((all) => all.map(({ reason }) => reason?.message ?? "written"));
    };
    expect(await writes(jobs[0])).toEqual(Array(4).fill("written"));

    await sql("update geoglean_jobs.job set heartbeat_on = now() - interval '1 hour' where name = 'fencing'");
    engineFor("fencing", wanted, work, { leaseSeconds: 1 });
    await vi.waitUntil(() => jobs.length === 2, PATIENTLY);
    expect(await writes(jobs[0])).toEqual(Array(4).fill(expect.stringContaining("taken over")));
    expect(await writes(jobs[1])).toEqual(Array(4).fill("written"));
    expect(await sql("select count(*)::int from hosts where host like 'fenced %'")).toEqual([{ count: 8 }]);
  });
});
