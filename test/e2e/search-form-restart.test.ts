import { expect, onTestFinished, test } from "vitest";
import { mapAddress } from "../support/cli.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { shops } from "../support/northby.ts";
import { PAGERS, searchSite } from "../support/search-site.ts";
import { PATIENTLY } from "../support/service.ts";
import { startSite } from "../support/site.ts";
import { sourceFile, townFolder } from "../support/town-folder.ts";

test("a search that is killed at its fourth page goes on in another process", { timeout: 180_000 }, async () => {
  let [server, isKilled] = [undefined, false];
  const falter = ({ at }) => {
    if (at !== 4 || isKilled) return;
    isKilled = server.child.kill("SIGKILL");
  };
  const site = await startSite(
    searchSite({ byZip: { 1: shops(17), 2: shops(7, 17) }, pager: PAGERS["Page$N and …"], falter }),
  );
  onTestFinished(site.close);
  const form = { fields: { c$kind: "ph" }, each: { c$zip: [1, 2] } };
  const file = { ...sourceFile("shops", `${site.url}/find.aspx`), form };
  const town = await townFolder(ANY_DATABASE, { "s.json": file }, { GEOGLEAN_LEASE_SECONDS: "2" });
  function serve() {
    server = town.start("serve", "--port", "0");
    return mapAddress(server);
  }
  onTestFinished(() => server.child.kill("SIGKILL"));
  await serve();
  await town.addDoors();
  await town.must("source", "add", "s.json");
  const crawling = town.start("crawl", "shops");
  await expect.poll(() => server.child.signalCode, PATIENTLY).toBe("SIGKILL");
  crawling.child.kill("SIGKILL");
  const url = await serve();
  const lastRun = async () => (await (await fetch(`${url}/api/sources/shops`)).json()).lastRun;
  await expect
    .poll(lastRun, PATIENTLY)
    .toMatchObject({ status: "published", report: { complete: true, figures: { records: 24 } } });
});
