import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, test, vi } from "vitest";
import { DATABASES } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { listPage, shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

describe.each(DATABASES)("on $kind", ({ kind, skip }) => {
  if (skip) return test.skip("needs PostgreSQL");
  const service = serviceOn(kind);

  /** Has something happen just before the next export reads its second batch. */
  function midway(happen) {
    const { db } = service.context;
    const query = db.query;
    let batches = 0;
    const spy = vi.spyOn(db, "query").mockImplementation(async (sql, params) => {
      if (sql.includes("as last") && ++batches === 2) {
        spy.mockRestore();
        await happen();
      }
      return query(sql, params);
    });
  }

  /** The head and the body of an answer to a client that knows no chunks. */
  async function overOldHttp(path) {
    const { port, host } = new URL(service.url);
    const socket = connect(Number(port), "127.0.0.1");
    socket.write(`GET ${path} HTTP/1.0\r\nhost: ${host}\r\n\r\n`);
    return (await text(socket)).split(/\r\n\r\n(.*)/s);
  }

  test("an export fails if its source is removed midway", async () => {
    await importInto(service, "removed", shops(1200));
    midway(() => service.api.post("/api/sources/removed/remove"));
    await expect(service.api.open("/layers/removed.csv").then((reply) => reply.text())).rejects.toThrow();
  });

  test("an export fails if a crawl takes its volatile values midway, and is whole if the crawl has none", async () => {
    for (const volatile of ["note", undefined]) {
      const site = await service.site(() =>
        listPage(shops(5).map((shop) => ({ ...shop, note: `Visit ${site.log.length}` }))),
      );
      const source = await service.source(site, { volatile });
      await source.crawl();
      await source.crawl();
      const before = await source.features();
      midway(async () => {
        await source.crawl();
        await vi.waitUntil(
          async () =>
            !(await service.context.db.query("select 1 from geoglean_jobs.job where name = 'publishing'")).length,
          30_000,
        );
      });
      if (volatile) await expect(source.features()).rejects.toThrow();
      else expect(await source.features()).toEqual(before);
    }
  });

  test("over HTTP/1.0 an export has its length, or is an error", async () => {
    await importInto(service, "proxied", shops(1200));
    const [head, body] = await overOldHttp("/layers/proxied.csv");
    expect(head.toLowerCase()).toContain(`content-length: ${Buffer.byteLength(body)}`);
    expect(body.trim().split("\n")).toHaveLength(1201);
    midway(() => Promise.reject(new Error("The connection was lost.")));
    expect((await overOldHttp("/layers/proxied.csv"))[0]).toMatch(/^HTTP\/1.1 500/);
  });
});
