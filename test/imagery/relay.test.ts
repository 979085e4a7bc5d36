import { expect, onTestFinished, test } from "vitest";
import { ImageryRelay } from "../../server/app/imagery/relay.ts";
import { readSettings } from "../../server/model/settings.ts";
import { startSite } from "../support/site.ts";
import { PICTURE } from "./services.ts";

async function relayTo(answer) {
  const site = await startSite(answer);
  const relay = new ImageryRelay(readSettings({ GEOGLEAN_ALLOW_HOSTS: new URL(site.url).host }));
  onTestFinished(() => Promise.all([site.close(), relay.close()]));
  return {
    site,
    tile: (x) => relay.tile({ kind: "xyz", template: `${site.url}/{z}/{x}/{y}`, maxZoom: 20 }, { z: 5, x, y: 0 }),
  };
}

test("a redirect to a private host that is not allowed is not followed", async () => {
  const other = await startSite(() => PICTURE);
  onTestFinished(other.close);
  const { tile } = await relayTo(() => ({ status: 302, headers: { location: other.url } }));
  await expect(tile(0)).rejects.toThrow("GEOGLEAN_ALLOW_HOSTS");
  expect(other.log).toEqual([]);
});

test("a host that has stopped answering is not asked for every tile", async () => {
  const { site, tile } = await relayTo((_, response) => response.destroy());
  for (const x of [0, 1, 2]) await expect(tile(x)).rejects.toThrow("Cannot reach");
  expect(site.log).toHaveLength(1);
});
