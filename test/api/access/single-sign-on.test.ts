import { once } from "node:events";
import { createServer, request } from "node:http";
import { CookieJar } from "tough-cookie";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startServer } from "../../../server/api/server.ts";
import { examineMachine } from "../../../server/app/doctor/examine-machine.ts";
import { ApiClient } from "../../../server/cli/support/api-client.ts";
import { readSettings } from "../../../server/model/settings.ts";
import { PASSWORD, postJson, signIn } from "../../support/accounts.ts";
import { hasBrowser } from "../../support/browser.ts";
import { ANY_DATABASE, migratedDatabase } from "../../support/databases.ts";
import { CLIENT, startProvider } from "../../support/provider.ts";
import { openApp, wcagViolations } from "../../support/screens.ts";
import { startSite } from "../../support/site.ts";

const people = {
  planner: { preferred_username: "planner@example.org", groups: ["Staff", "GIS"] },
  namesake: { preferred_username: "Admin", groups: ["Staff"] },
  chief: { preferred_username: "chief", roles: ["Geoglean.Admin"] },
  outsider: { preferred_username: "outsider", groups: ["Parks"] },
  joiner: { preferred_username: "joiner", hasgroups: true },
};
const log = [];
let base, env, provider, server, api;

beforeAll(async () => {
  const probe = await startSite(() => undefined);
  await probe.close();
  base = `${probe.url}/gis`;
  provider = await startProvider(`${base}/api/session/sso/callback`, people);
  const database = await migratedDatabase(ANY_DATABASE);
  const start = (settings, port) =>
    startServer({
      dataFolder: database.GEOGLEAN_DATA,
      settings,
      port,
      host: "127.0.0.1",
      log: (line) => log.push(line),
    });
  const first = await start(readSettings(database), 0);
  await new ApiClient(first).post("/api/users", { name: "admin", password: PASSWORD });
  await first.close();
  env = {
    ...database,
    ...CLIENT,
    GEOGLEAN_BASE_URL: base,
    GEOGLEAN_OIDC_ISSUER: provider.url,
    GEOGLEAN_OIDC_ADMINS: "Geoglean.Admin",
    GEOGLEAN_OIDC_EDITORS: "GIS",
    GEOGLEAN_OIDC_VIEWERS: "Staff",
  };
  server = await start(readSettings(env), Number(new URL(base).port));
  api = new ApiClient(server);
});
afterAll(async () => {
  provider?.close();
  await server?.close();
});

/** For this test, as if the server had been started with these. */
function changeSettings(changes) {
  const { settings } = server.context;
  server.context.settings = readSettings({ ...env, ...changes });
  onTestFinished(() => void Object.assign(server.context, { settings }));
}

/** Follows redirects with cookies of its own, as far as the app's page or the address that `stopsAt` picks. */
function browser() {
  const jar = new CookieJar();
  async function send(url, init) {
    const reply = await fetch(url, { ...init, redirect: "manual", headers: { cookie: jar.getCookieStringSync(url) } });
    for (const cookie of reply.headers.getSetCookie()) jar.setCookieSync(cookie, url);
    return reply;
  }
  async function follow(url, user, stopsAt = /^$/) {
    if (stopsAt.test(url) || (url.startsWith(base) && !url.includes("/api/"))) return url;
    const reply = await send(url, url.includes("/interaction/") && { method: "POST", body: `user=${user}` });
    return follow(new URL(reply.headers.get("location"), url).href, user, stopsAt);
  }
  return {
    follow,
    signOn: (user, to = "/", stopsAt = undefined) =>
      follow(`${base}/api/session/sso?${new URLSearchParams({ to })}`, user, stopsAt),
    caller: async () => (await send(`${base}/api/session`)).json(),
  };
}

test.each([
  ["planner", "", { name: "planner@example.org", role: "editor" }],
  ["chief", "", { name: "chief", role: "admin" }],
  ["namesake", "", { name: "Admin (2)", role: "viewer" }],
  ["outsider", "?sso=no-role", { kind: "visitor" }],
  ["joiner", "?sso=too-many-groups", { kind: "visitor" }],
  ["nobody", "?sso=denied", { kind: "visitor" }],
])("%s comes back to /sources%s as %j", async (user, query, caller) => {
  const own = browser();
  expect(await own.signOn(user, "/sources")).toBe(`${base}/sources${query}`);
  expect(await own.caller()).toMatchObject(caller);
});

test("the role follows the groups at each sign-in, in sessions that are open too", async () => {
  people.mover = { preferred_username: "mover", groups: ["GIS"] };
  const first = browser();
  await first.signOn("mover");
  const [{ hours }] = await server.context.db.query(
    `select round(extract(epoch from max(expires_at) - now()) / 3600)::int as hours
     from sessions join accounts on id = account_id where name = 'mover'`,
  );
  expect(hours).toBe(12);
  people.mover.groups = ["Staff"];
  await browser().signOn("mover");
  expect((await first.caller()).role).toBe("viewer");
  people.mover.groups = ["Parks"];
  await browser().signOn("mover");
  expect((await first.caller()).kind).toBe("visitor");
  expect(log.at(-1)).toBe("mover has no role, and was refused. The provider gave the groups Parks.");
  expect((await api.get("/api/audit?q=mover")).map(({ details }) => details.role)).toEqual([
    "none",
    "viewer",
    "editor",
  ]);
});

test("an answer counts once, in the browser that asked, and leads to no other site", async () => {
  const [own, other] = [browser(), browser()];
  const asked = new URL(await own.signOn("planner", "/", /\/auth\?/));
  expect([...asked.searchParams.keys()]).toEqual(expect.arrayContaining(["state", "nonce", "code_challenge"]));
  const answer = await own.follow(asked.href, "planner", /callback\?/);
  expect(await other.follow(answer)).toBe(`${base}/?sso=expired`);

  const othersAnswer = new URL(await other.signOn("outsider", "/", /callback\?/));
  othersAnswer.searchParams.set(
    "code",
    new URL(await browser().signOn("chief", "/", /callback\?/)).searchParams.get("code"),
  );
  expect([await other.follow(othersAnswer.href), (await other.caller()).kind]).toEqual([
    `${base}/?sso=failed`,
    "visitor",
  ]);

  expect([await own.follow(answer), await own.follow(answer)]).toEqual([`${base}/`, `${base}/?sso=expired`]);
  expect(await browser().signOn("planner", "@example.org")).toBe(`${base}/`);
});

test("a provider's account has no password or role of its own, and is not the admin that must stay", async () => {
  await browser().signOn("chief");
  await expect(api.post("/api/users/chief/password", { password: PASSWORD })).rejects.toThrow("no password here");
  await expect(api.post("/api/users/chief/role", { role: "viewer" })).rejects.toThrow("follows their groups");
  await expect(api.post("/api/users/admin/remove")).rejects.toThrow("no admin who has a password");
  expect((await postJson(`${base}/api/session`, { name: "chief", password: "" })).status).toBe(401);
});

test("a provider is reached through the office's proxy, and asked for groups that its token lacks", async () => {
  const thin = await startProvider(`${base}/api/session/sso/callback`, people, { thin: true });
  const paths = [];
  const proxy = createServer((incoming, response) => {
    const { pathname } = new URL(incoming.url);
    paths.push(pathname);
    const { method, headers } = incoming;
    const answer = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    incoming.pipe(request(thin.url + pathname, { method, headers }, answer));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void [thin.close(), proxy.close().closeAllConnections()]);
  changeSettings({ GEOGLEAN_OIDC_ISSUER: thin.url, GEOGLEAN_PROXY: `http://127.0.0.1:${proxy.address().port}` });
  const own = browser();
  await own.signOn("planner");
  // The same subject at another issuer is another person.
  expect(await own.caller()).toMatchObject({ name: "planner@example.org (2)", role: "editor" });
  expect(paths).toEqual(["/.well-known/openid-configuration", "/token", "/me"]);
});

test("a wrong secret is named in the log", async () => {
  changeSettings({ GEOGLEAN_OIDC_CLIENT_SECRET: "expired" });
  expect(await browser().signOn("planner")).toBe(`${base}/?sso=failed`);
  expect(log.at(-1)).toContain("Check GEOGLEAN_OIDC_CLIENT_SECRET");
});

test("while the provider is down, doctor says so and the local admin signs in", async () => {
  const gone = await startSite(() => undefined);
  await gone.close();
  changeSettings({ GEOGLEAN_OIDC_ISSUER: gone.url });
  expect(await browser().signOn("planner")).toBe(`${base}/?sso=unreachable`);
  expect((await fetch(`${base}/api/users`, { headers: await signIn(base, "admin") })).status).toBe(200);
  expect((await examineMachine(server.context.settings, env.GEOGLEAN_DATA)).at(-1)).toMatchObject({
    subject: "Single sign-on",
    level: "problem",
    text: expect.stringContaining("the connection was refused"),
  });
});

test.skipIf(!hasBrowser)("in a browser, by keyboard, at a deep link and again when the sign-in ends", async () => {
  const page = await openApp(`${base}/accounts`);
  const button = page.getByRole("button", { name: "Use your office account" });
  async function signOnAs(user) {
    await button.and(page.locator(":focus")).waitFor();
    await page.keyboard.press("Enter");
    await page.getByLabel("User", { exact: true }).fill(user);
    await page.keyboard.press("Enter");
  }
  await signOnAs("outsider");
  await page.getByText("none of the groups that may use geoglean").waitFor();
  expect(await wcagViolations(page)).toEqual([]);
  await page.context().clearCookies();
  await signOnAs("chief");
  await page.getByRole("row", { name: /^chief.*Office account/ }).waitFor();
  expect([page.url(), await wcagViolations(page)]).toEqual([`${base}/accounts`, []]);

  await page.getByRole("button", { name: "Add a person" }).click();
  const form = page.getByRole("dialog", { name: "Add a person" });
  await form.getByLabel("Name").fill("half-typed");
  await form.getByRole("textbox", { name: "Password" }).fill(PASSWORD);
  await server.context.db.query("delete from sessions");
  await page.keyboard.press("Enter");
  await button.waitFor();
  await button.click();
  await button.waitFor({ state: "detached" });
  expect(await form.getByLabel("Name").inputValue()).toBe("half-typed");
});
