import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { fetchOne } from "../../server/crawl/fetch-one.ts";
import { proxyFor } from "../../server/crawl/proxy.ts";
import { readSettings } from "../../server/model/settings.ts";
import { hasOpenssl, signPrivately } from "../support/authority.ts";
import { runCli } from "../support/cli.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { has } from "../support/needs.ts";
import { listPage, shops, WRAPPER } from "../support/northby.ts";
import { sourceFile, townFolder } from "../support/town-folder.ts";

const hasTinyproxy = has("Tinyproxy", spawnSync("tinyproxy", ["-v"]).status === 0, "Install it.");
const USUAL = { HTTPS_PROXY: "secure:3128", http_proxy: "http://plain:3128" };

test.each([
  ["https://town.example/", USUAL, "http://secure:3128"],
  ["http://town.example/", USUAL, "http://plain:3128"],
  ["https://town.example/", { HTTP_PROXY: "http://plain:3128" }, "http://plain:3128"],
  ["http://town.example/", { HTTPS_PROXY: "http://secure:3128" }, undefined],
  ["https://www.town.example/", { ...USUAL, no_proxy: "other, .town.example" }, undefined],
  ["https://town.example/", { ...USUAL, NO_PROXY: "TOWN.example:443" }, undefined],
  ["https://mytown.example/", { ...USUAL, NO_PROXY: "town.example" }, "http://secure:3128"],
  ["https://192.0.2.7/", { ...USUAL, NO_PROXY: "192.0.2.0/24,::1" }, undefined],
  ["https://town.example/", { ...USUAL, NO_PROXY: "*" }, undefined],
  ["https://town.example/", { ...USUAL, NO_PROXY: "*", GEOGLEAN_PROXY: "http://own:1" }, "http://own:1"],
])("%s under %j goes by %s", (url, env, proxy) => {
  expect(proxyFor(new URL(url), readSettings(env))?.url).toBe(proxy);
});

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** It wants a password, and tunnels only to loopback. */
async function startProxy() {
  const tunnels = [];
  const server = createServer((_, response) => response.writeHead(407).end()).on(
    "connect",
    ({ url, headers }, socket) => {
      socket.on("error", () => {});
      if (headers["proxy-authorization"] !== `Basic ${btoa("clerk:p@ss")}`)
        return socket.end("HTTP/1.1 407 Who\r\n\r\n");
      tunnels.push(url);
      const onward = connect(Number(url.split(":")[1]), "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
      socket.pipe(onward.on("error", () => {})).pipe(socket);
    },
  );
  return { host: await listening(server), tunnels };
}

async function startPrivatelySignedSite(names = undefined) {
  const folder = folderWith({ "shops.json": JSON.stringify(WRAPPER) });
  const { key, cert } = signPrivately(folder, names);
  const server = createSecureServer({ key, cert }, ({ url }, response) =>
    url === "/" ? response.end(listPage(shops(3))) : response.writeHead(404).end(),
  );
  return { url: `https://${await listening(server)}/`, folder };
}

/** Debian's Tinyproxy, which wants a password. Gives its host, and what it has logged. */
async function startTinyproxy() {
  const probe = createServer();
  const host = await listening(probe);
  await once(probe.close(), "close");
  const settings = `Listen 127.0.0.1\nPort ${host.split(":")[1]}\nBasicAuth clerk secret\nLogLevel Info\n`;
  const child = spawn("tinyproxy", ["-d", "-c", join(folderWith({ settings }), "settings")]);
  onTestFinished(() => void child.kill("SIGKILL"));
  let log = "";
  child.stdout.on("data", (text) => {
    log += text;
  });
  await vi.waitUntil(() => log.includes("Accepting connections"), 20_000);
  return { host, log: () => log };
}

test.skipIf(!hasOpenssl || !hasTinyproxy)(
  "a site is crawled through a real proxy, under the office's authority",
  async () => {
    const [proxy, { url, folder }] = [await startTinyproxy(), await startPrivatelySignedSite()];
    const env = {
      GEOGLEAN_PROXY: `http://clerk:secret@${proxy.host}`,
      NODE_EXTRA_CA_CERTS: join(folder, "office.pem"),
    };
    const town = await townFolder(ANY_DATABASE, { "s.json": sourceFile("shops", url) }, env);
    await town.addDoors();
    await town.must("source", "add", "s.json");
    expect(await town.must("crawl", "shops")).toContain("3 records");
    expect(proxy.log()).toContain(`CONNECT ${new URL(url).host}`);

    const wrong = readSettings({ GEOGLEAN_ALLOW_HOSTS: "127.0.0.1", GEOGLEAN_PROXY: `http://clerk:old@${proxy.host}` });
    await expect(fetchOne(url, wrong)).rejects.toThrow("refuses the name and password");
  },
);

test.skipIf(!hasOpenssl)(
  "a name that only the proxy can look up is reached by HTTPS_PROXY once it is allowed",
  async () => {
    // Too long a label for DNS, so no resolver is asked.
    const name = `${"a".repeat(64)}.example`;
    const [proxy, site] = [await startProxy(), await startPrivatelySignedSite(`DNS:${name}`)];
    const url = site.url.replace("127.0.0.1", name);
    const env = {
      HTTPS_PROXY: `http://clerk:p%40ss@${proxy.host}`,
      NODE_EXTRA_CA_CERTS: join(site.folder, "office.pem"),
    };
    await expect(fetchOne(url, readSettings(env))).rejects.toThrow("add the name to GEOGLEAN_ALLOW_HOSTS");
    expect(proxy.tunnels).toEqual([]);
    const { stdout } = await runCli(
      ["extract", url, "--wrapper", join(site.folder, "shops.json"), "--format", "jsonl"],
      {
        env: { ...env, https_proxy: "", GEOGLEAN_ALLOW_HOSTS: name },
      },
    );
    expect(JSON.parse(stdout).records).toHaveLength(3);
  },
);

test.skipIf(!hasOpenssl)("each fault is named, with its cure", async () => {
  const [{ host, tunnels }, { url }] = [await startProxy(), await startPrivatelySignedSite()];
  const faultOf = (page, env) =>
    fetchOne(page, readSettings({ GEOGLEAN_ALLOW_HOSTS: "127.0.0.1", ...env })).catch(({ message }) => message);
  for (const page of [url, url.replace("https", "http")])
    expect(await faultOf(page, { GEOGLEAN_PROXY: `http://${host}` })).toContain(
      "wants a name and a password. Give them in GEOGLEAN_PROXY",
    );
  const refused = await faultOf(url, { GEOGLEAN_PROXY: `http://clerk:hunter2@${host}` });
  expect([refused.includes("refuses the name and password"), refused.includes("hunter2")]).toEqual([true, false]);

  // An allowed intranet host is reached directly, so this is the site's own certificate.
  expect(await faultOf(url, { HTTPS_PROXY: `http://clerk:p%40ss@${host}` })).toContain("NODE_EXTRA_CA_CERTS");
  expect(await faultOf(url, { HTTPS_PROXY: `http://clerk:p%40ss@${host}`, GEOGLEAN_ALLOW_HOSTS: "" })).toContain(
    "private address",
  );
  expect(tunnels).toEqual([]);

  const closed = createServer();
  const gone = await listening(closed);
  closed.close();
  expect(await faultOf(url, { GEOGLEAN_PROXY: `http://${gone}` })).toContain(`the proxy at ${gone} does not answer`);
});
