import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { PASSWORD } from "../support/accounts.ts";
import { hasBrowser } from "../support/browser.ts";
import { runCli } from "../support/cli.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { has } from "../support/needs.ts";
import { openApp, signInAs } from "../support/screens.ts";
import { PATIENTLY } from "../support/service.ts";
import { townFolder } from "../support/town-folder.ts";

const hasOpenssl = has("openssl", spawnSync("openssl", ["version"]).status === 0, "Install it.");

function selfSigned() {
  const cwd = folderWith();
  const command = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 -keyout key -out cert";
  spawnSync("openssl", command.split(" "), { cwd });
  return { key: readFileSync(join(cwd, "key")), cert: readFileSync(join(cwd, "cert")) };
}

test.skipIf(!hasBrowser || !hasOpenssl)(
  "behind a TLS proxy that adds no headers, a person signs in with a secure cookie, makes a change and signs out",
  async () => {
    let direct;
    const proxy = createServer(selfSigned(), (incoming, response) => {
      const headers = { ...incoming.headers, host: "app:4326" };
      const onward = request(direct + incoming.url, { method: incoming.method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      );
      incoming.pipe(onward.on("error", () => response.destroy()));
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close().closeAllConnections());
    const base = `https://127.0.0.1:${proxy.address().port}`;
    const town = await townFolder(ANY_DATABASE, {}, { GEOGLEAN_BASE_URL: base });
    expect(await runCli(["user", "add", "admin"], { env: town.env, stdin: PASSWORD })).toMatchObject({ code: 0 });
    const server = town.start("serve", "--port", "0");
    onTestFinished(() => server.child.kill() && server.finished);
    await vi.waitUntil(() => (server.output.stdout + server.output.stderr).includes(`${base}/`), PATIENTLY);
    direct = JSON.parse(readFileSync(join(town.env.GEOGLEAN_DATA, "server.json"), "utf8")).url;

    const page = await openApp(`${base}/accounts?tab=tokens`, undefined, { ignoreHTTPSErrors: true });
    await signInAs(page, "admin");
    expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true, sameSite: "Lax" }]);
    await page.reload();
    await page.getByRole("button", { name: "Make a token" }).click();
    await page.getByLabel("Name").fill("QGIS");
    await page.getByRole("button", { name: "Make", exact: true }).click();
    expect(await page.getByLabel("Address for QGIS").inputValue()).toContain(`${base}/token/`);

    await page.getByRole("tab", { name: "People" }).click();
    expect(await page.getByLabel("Role of admin").isDisabled(), "the last admin cannot be demoted").toBe(true);

    await page.getByRole("button", { name: "Account: admin" }).click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await page.getByText("An admin can give you an account").waitFor();
  },
);
