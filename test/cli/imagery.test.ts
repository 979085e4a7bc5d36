import { expect, test } from "vitest";
import { announceServer } from "../../server/cli/support/data-folder.ts";
import { RED, sheet } from "../imagery/geotiffs.ts";
import { ogcService, wmsCapabilities } from "../imagery/services.ts";
import { runCli } from "../support/cli.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const cwd = folderWith({
  "flight/a.tif": sheet(() => RED).bytes,
  "flight/b.tif": sheet(() => RED, { shift: 1 }).bytes,
  "flight/index.shp": "",
  "photo.jp2": "",
});

function imagery(...args) {
  announceServer(service.context.dataFolder, service);
  return runCli(["imagery", ...args], { cwd, env: { GEOGLEAN_DATA: service.context.dataFolder } });
}

test("a folder of GeoTIFFs and a service are added, listed and removed", async () => {
  const added = await imagery("add", "flight", "--name", "2024", "--attribution", "Town of Northby");
  expect(added).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^2024 +orthophoto +2 GeoTIFFs, 2 m a pixel.*Town of Northby/),
  });
  const site = await service.site(ogcService("WMS", wmsCapabilities({ layers: ["a", "b"] })));
  expect((await imagery("add", site.url, "--layer", "b", "--max-zoom", "17")).code).toBe(0);
  expect((await imagery("remove", "2024")).code).toBe(0);
  expect((await imagery("list")).stdout).toMatch(/^Flight b +wms .*to zoom 17 +Kent & Co\nUSGS +preset.*\n$/);
});

test.each([
  [["missing.tif"], "no such file"],
  [["photo.jp2"], "not a GeoTIFF"],
  [["flight", "--layer", "a"], "--layer does not go with GeoTIFFs"],
])("adding %j is a wrong call", async (args, message) => {
  expect(await imagery("add", ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
