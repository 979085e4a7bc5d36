import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { bearer, PASSWORD, postJson, signIn } from "../support/accounts.ts";
import { hasBrowser } from "../support/browser.ts";
import { runCli } from "../support/cli.ts";
import { hasPostgres } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { pagedAnswer, shops } from "../support/northby.ts";
import { runSql } from "../support/postgres.ts";
import { openApp } from "../support/screens.ts";
import { PATIENTLY } from "../support/service.ts";
import { startSite } from "../support/site.ts";
import { sourceFile, townFolder } from "../support/town-folder.ts";

test.each([
  [["serve"], { GEOGLEAN_LEASE_SECONDS: "soon" }, /GEOGLEAN_LEASE_SECONDS" must be a number/],
  [["serve", "--host", "0.0.0.0"], {}, /no account yet.*geoglean user add/],
])("%j with %j stops before it makes anything", async (args, env, message) => {
  const data = join(folderWith(), "data");
  const { code, stderr } = await runCli([...args, "--port", "0", "--data", data], { env });
  expect([code, stderr, existsSync(data)]).toEqual([2, expect.stringMatching(message), false]);
});

describe.skipIf(!hasPostgres)("a server behind a proxy, under a path", () => {
  let site, town, server, proxy, base, direct, token;
  let stripsPath = true;
  const strays = [];
  const logLines = () => server.output.stderr.split("\n").slice(0, -1).map(JSON.parse);

  function forward(incoming, response) {
    if (!incoming.url.startsWith("/gis")) return strays.push(incoming.url) && response.writeHead(404).end();
    const path = stripsPath ? incoming.url.slice("/gis".length) : incoming.url;
    const headers = { ...incoming.headers, host: "app:4326", "x-forwarded-for": "203.0.113.9" };
    const onward = request(direct + path, { method: incoming.method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(onward.on("error", () => response.destroy()));
  }

  beforeAll(async () => {
    site = await startSite(pagedAnswer(shops(40), 10));
    proxy = createServer(forward);
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    base = `http://127.0.0.1:${proxy.address().port}/gis`;
    const env = { GEOGLEAN_BASE_URL: base, GEOGLEAN_LOG_FORMAT: "json", GEOGLEAN_LOG_FORMATT: "json" };
    town = await townFolder("postgres", { "s.json": sourceFile("shops", `${site.url}/1`) }, env);
    expect(await runCli(["user", "add", "admin"], { env: town.env, stdin: `${PASSWORD}\r\n` })).toMatchObject({
      code: 0,
    });
    server = town.start("serve", "--port", "0");
    await vi.waitUntil(() => server.output.stderr.includes(`The map is at ${base}/`), PATIENTLY);
    direct = (await import(join(town.env.GEOGLEAN_DATA, "server.json"))).url;
    await town.addDoors();
    await town.must("source", "add", "s.json");
    await town.must("crawl", "shops");
    token = (await town.must("token", "add", "QGIS")).trim();
  });
  afterAll(async () => {
    server?.child.kill("SIGKILL");
    proxy?.close().closeAllConnections();
    await site?.close();
  });

  test.each([true, false])("links lead back through it (it takes the path off: %s)", async (strips) => {
    stripsPath = strips;
    const headers = await signIn(base, "admin");
    const read = async (url) => (await fetch(url, { headers })).text();
    const paths = ["/ogc", "/ogc/collections/shops/items?limit=2", "/tiles/shops.json", "/layers/shops.atom"];
    for (const path of [...paths, "/api/openapi.json"]) {
      const text = await read(base + path);
      expect([path, text.includes(base), text.includes("app:4326")]).toEqual([path, true, false]);
    }
    expect(await read(`${base}/sources/shops`)).toContain('<base href="/gis/">');
  });

  test.skipIf(!hasBrowser)("a browser signs in at a deep link, and asks for nothing outside the path", async () => {
    const page = await openApp(`${base}/sources/shops`);
    await page.getByLabel("Name").fill("admin");
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "shops" }).waitFor();
    const tile = page.waitForResponse((reply) => reply.url().includes("/tiles/shops/") && reply.status() === 200);
    await page.getByRole("navigation").getByRole("link", { name: "Map" }).click();
    await tile;
    expect(page.url().startsWith(`${base}/`)).toBe(true);
    expect((await page.context().cookies()).map(({ path }) => path)).toEqual(["/gis"]);
    expect(strays).toEqual([]);
  });

  test("the log is JSON, with each caller's own address and no token or query", async () => {
    await fetch(`${base}/token/${token}/api/layers/shops/count?q=private+words`);
    const request = { path: "/api/layers/shops/count", status: 200, actor: "token QGIS", address: "203.0.113.9" };
    await expect.poll(logLines, PATIENTLY).toContainEqual(expect.objectContaining({ level: "info", ...request }));
    expect(logLines()[0]).toMatchObject({ level: "warn", msg: expect.stringContaining("GEOGLEAN_LOG_FORMATT") });
    expect(server.output.stderr).not.toMatch(new RegExp(`${token}|private`));
  });

  test("doctor asks the running server, and names what to fix", async () => {
    const { code, stdout } = await town.run("doctor", "--json");
    const found = Object.fromEntries(JSON.parse(stdout).map(({ subject, level, text }) => [subject, [level, text]]));
    expect(code).toBe(0);
    expect(found).toMatchObject({
      Settings: ["warning", expect.stringMatching(/GEOGLEAN_LOG_FORMATT.*not https/)],
      Database: ["ok", expect.stringContaining("with PostGIS")],
      Reference: ["ok", "1,000 entries."],
    });
  });

  test("asked to stop, it finishes a request under way, and the next process finishes its crawl", async () => {
    const answer = pagedAnswer(shops(50), 10);
    site.log.length = 0;
    site.answer = (asked) => (asked.path === "/3" ? new Promise(() => {}) : answer(asked));
    await postJson(`${base}/api/sources/shops/crawl`, {}, await signIn(base, "admin"));
    await expect.poll(site.paths, PATIENTLY).toContain("/3");
    const headers = { ...bearer(token), "content-type": "application/json", expect: "100-continue" };
    const slow = request(`${direct}/api/geocode`, { method: "POST", headers });
    await once(slow, "continue");

    server.child.kill("SIGTERM");
    await expect.poll(() => fetch(`${direct}/api/health`).catch(() => "refused"), PATIENTLY).toBe("refused");
    const [reply] = await once(slow.end('{"queries": ["1 Mill Rd"]}'), "response");
    expect([reply.resume().statusCode, (await server.finished).code]).toEqual([200, 0]);
    expect(await runSql(town.env.DATABASE_URL, "select * from geoglean_jobs.job where state = 'active'")).toEqual([]);

    site.answer = answer;
    expect(await town.must("crawl", "shops")).toContain("50 records");
    expect(site.paths()).toEqual(["/1", "/2", "/3", "/3", "/4", "/5"]);
  });

  test("a database from a newer release is refused, and left as it is", async () => {
    const sql = (text) => runSql(town.env.DATABASE_URL, text);
    await sql("insert into schema_version (version) values (9999)");
    const state = () =>
      sql("select (select count(*) from features) as features, * from schema_version order by version");
    const before = await state();
    expect(await town.run("serve", "--port", "0")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("written by a newer geoglean"),
    });
    expect(await state()).toEqual(before);
  });
});
