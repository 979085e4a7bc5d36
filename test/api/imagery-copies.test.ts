import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test } from "vitest";
import { titleOfFiles } from "../../server/app/imagery/naming.ts";
import { announceServer } from "../../server/cli/support/data-folder.ts";
import { GREEN, pixelAt, RED, seenAs, sheet } from "../imagery/geotiffs.ts";
import { PICTURE } from "../imagery/services.ts";
import { runCli } from "../support/cli.ts";
import { DATABASES } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { serviceOn } from "../support/service.ts";

test.each([
  [["a/spring 2024.tif"], "spring 2024"],
  [["ortho_2025_b4.tif", "ortho_2025_a1.tif"], "ortho_2025"],
  [["19TCG285900.tif", "19TCG270900.tif"], "19TCG270900"],
])("%j is named %s", (paths, title) => expect(titleOfFiles(paths)).toBe(title));

describe.each(DATABASES)("imagery on $kind", ({ kind, skip }) => {
  describe.skipIf(skip)("served", () => {
    const service = serviceOn(kind);
    const view = () => service.api.get("/api/imagery");
    const names = async () => (await view()).imagery.map(({ name }) => name);
    const add = (url, more = {}) => service.api.post("/api/imagery/services", { url, ...more });
    const opensWith = async () => (await service.api.get("/api/map")).imagery?.name;
    afterEach(async () => {
      for (const name of await names()) if (name !== "USGS") await service.api.post("/api/imagery/remove", { name });
    });

    test("orthophotos are named after their files, and a slip is asked about and undone", async () => {
      const red = sheet(() => RED);
      const cwd = folderWith({
        "north/ortho.tif": red.bytes,
        "south/ortho.tif": sheet(() => GREEN, { shift: 1 }).bytes,
      });
      announceServer(service.context.dataFolder, service);
      const imagery = (...args) =>
        runCli(["imagery", ...args], { cwd, env: { GEOGLEAN_DATA: service.context.dataFolder } });
      await imagery("add", "north/ortho.tif");
      await imagery("add", "south/ortho.tif");
      expect(await names()).toEqual(["ortho (2)", "ortho", "USGS"]);
      const slip = ["add", "south/ortho.tif", "--name", "ortho"];
      expect(await imagery(...slip)).toMatchObject({
        code: 3,
        stderr: expect.stringMatching(/cover \d% of the stored/),
      });
      expect((await imagery(...slip, "--replace")).stderr).toContain("geoglean imagery restore ortho");
      expect((await imagery("restore", "ortho")).code).toBe(0);
      const read = async ({ z, x, y }) =>
        Buffer.from(await (await service.api.open(`/imagery/ortho/${z}/${x}/${y}`)).arrayBuffer());
      expect(seenAs(await pixelAt(red.at(20, 20), 15, read), RED)).toEqual(RED);

      // Later copies push the old tiles off the disk in the end.
      const site = await service.site(() => PICTURE);
      const folders = () => readdirSync(join(service.context.dataFolder, "imagery"));
      expect(folders()).toHaveLength(3);
      for (const year of [1, 2, 3, 4]) await add(`${site.url}/${year}/{z}/{x}/{y}`, { name: "ortho", replace: true });
      expect([(await view()).kept.length, folders().length]).toEqual([3, 1]);
    });

    test("a service replaces its own older copy, and no other", async () => {
      const [site, other] = [await service.site(() => PICTURE), await service.site(() => PICTURE)];
      await add(`${site.url}/2024/{z}/{x}/{y}?key=a`, { attribution: "Kent County" });
      await add(`${site.url}/2025/{z}/{x}/{y}`);
      expect(await add(`${site.url}/2024/{z}/{x}/{y}?key=b`)).toEqual({ name: "127.0.0.1", replaced: true });
      expect((await view()).imagery).toMatchObject([{ attribution: "Kent County" }, { name: "127.0.0.1 (2)" }, {}]);
      await expect(add(`${other.url}/{z}/{x}/{y}`, { name: "127.0.0.1" })).rejects.toMatchObject({ exitCode: 3 });
      expect(JSON.stringify(await view())).not.toContain("key=");
    });

    test("no map opens with a service that gives no picture", async () => {
      let isUp = false;
      const site = await service.site(({ path }) => (isUp || path.startsWith("/good") ? PICTURE : undefined));
      await add(`${site.url}/good/{z}/{x}/{y}`, { name: "Good" });
      await expect(add(`${site.url}/bad/{z}/{x}/{y}`, { name: "Good" })).rejects.toMatchObject({ exitCode: 3 });
      await add(`${site.url}/bad/{z}/{x}/{y}`, { name: "Bad" });
      expect(await opensWith()).toBe("Good");
      await expect(service.api.post("/api/imagery/change", { name: "Bad", default: true })).rejects.toThrow(
        "still gives no picture",
      );
      for (const name of ["Good", "USGS"]) await service.api.post("/api/imagery/remove", { name });
      expect(await opensWith()).toBeUndefined();
      isUp = true;
      await service.api.post("/api/imagery/change", { name: "Bad", default: true });
      expect(await opensWith()).toBe("Bad");
    });
  });
});
