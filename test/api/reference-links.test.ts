import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { announceServer } from "../../server/cli/support/data-folder.ts";
import { readSetting } from "../../server/store/db/settings.ts";
import { runCli } from "../support/cli.ts";
import { addressPoints, arcgis, permits, SERVICES } from "../support/data-services.ts";
import { DATABASES } from "../support/databases.ts";
import { doorAt, doorsCsv, TOWN } from "../support/northby.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const LAYER = "/arcgis/rest/services/Permits/FeatureServer/0";
const FILE = "Permits.geojson";
const TOKEN = "t0ken-of-the-county";

describe.each(DATABASES)("the town's files from a link, on $kind", ({ kind, skip }) => {
  describe.skipIf(skip)("served", () => {
    const service = serviceOn(kind, { GEOGLEAN_SECRET_GIS: TOKEN }, { empty: true });
    const view = () => service.api.get("/api/reference");
    const counts = async () => (await view()).layers.map(({ entryCount }) => entryCount);
    const refresh = (more = {}) => service.api.post("/api/reference/links/refresh", { name: FILE, ...more });
    const add = (data, more = {}) =>
      service.api.post("/api/reference/links", { data, delayMs: 0, town: TOWN.name, country: TOWN.country, ...more });
    async function linked(answer, path = LAYER, more = {}) {
      for (const { name } of (await view()).layers) await service.api.post("/api/reference/remove", { name });
      expect((await view()).links).toEqual([]);
      const site = await service.site(answer);
      return { site, added: await add(site.url + path, more) };
    }

    test.each([[{ isMercator: true }], [{ canPage: false }]])("an ArcGIS layer gives every door (%j)", async (how) => {
      const { added } = await linked(arcgis({ rows: addressPoints(23) }, how));
      expect(added.layers).toMatchObject([{ name: FILE, role: "doors", entryCount: 23 }]);
      expect(added.links).toMatchObject([{ file: FILE, schedule: "0 2 * * *", outcome: "loaded" }]);
      const { features } = await service.api.get("/api/geocode?q=23 Mill Rd");
      expect(features[0].geometry.coordinates).toEqual(doorAt(23, 0).map((axis) => expect.closeTo(axis, 6)));
    });

    test.each(SERVICES.filter(({ name }) => /Socrata|Opendatasoft|OGC|WFS/.test(name)))(
      "$name gives every door",
      async ({ serve, link }) => {
        await linked(serve({ rows: permits(23) }), link, { mapping: '{"role": "doors"}' });
        expect(await counts()).toEqual([23]);
      },
    );

    test("a read that fails, is short or is empty changes nothing, and says so without the token", async () => {
      const table = { rows: addressPoints(23) };
      let trouble = () => undefined;
      const answer = (request) => trouble(request.path) ?? arcgis(table, { token: TOKEN })(request);
      await linked(answer, `${LAYER}?token=${TOKEN}`);
      const revision = await readSetting(service.context.db, "referenceRevision");
      for (const [when, reply, message] of [
        ["resultOffset=12", { status: 500 }, "answered 500"],
        ["resultOffset=12", { json: { error: { code: 500, message: `Bad ${TOKEN}` } } }, "error 500"],
        ["returnCountOnly", { json: { count: 24 } }, "counts 24 rows, but 23 were read"],
        ["query", { json: { count: 0, features: [] } }, "no rows"],
      ]) {
        trouble = (path) => (path.includes(when) ? reply : undefined);
        expect(await refresh()).toMatchObject({ outcome: "failed", message: expect.stringContaining(message) });
        expect(JSON.stringify([await view(), await service.api.get("/api/audit")])).not.toContain(TOKEN);
      }
      expect(await readSetting(service.context.db, "referenceRevision")).toBe(revision);
      expect(await counts()).toEqual([23]);
    });

    test("a refresh that loses many doors is held, and only the loss that was shown is accepted", async () => {
      const table = { rows: addressPoints(40) };
      await linked(arcgis(table, { pageSize: 100 }));
      table.rows = addressPoints(39);
      expect((await refresh()).outcome).toBe("loaded");
      table.rows = addressPoints(35);
      expect(await refresh()).toMatchObject({ outcome: "held", message: expect.stringContaining("4 of the 39 rows") });
      table.rows = addressPoints(5);
      expect((await refresh({ accept: true })).outcome).toBe("held");
      expect(await counts()).toEqual([39]);
      expect((await refresh({ accept: true })).outcome).toBe("loaded");
      expect(await counts()).toEqual([5]);
    });

    test("a schedule loads a new copy, and passes over one that is the same", async () => {
      const table = { rows: addressPoints(9) };
      await linked(arcgis(table));
      const { db, background } = service.context;
      background.keepSchedules();
      const fallDue = () => db.query("update reference_links set scheduled_until = now() - interval '2 days'");
      table.rows = addressPoints(12);
      await fallDue();
      await expect.poll(counts, PATIENTLY).toEqual([12]);
      const isSettled = "select from reference_links where scheduled_until > now() - interval '1 day'";
      await expect.poll(() => db.query(isSettled), PATIENTLY).toHaveLength(1);
      const revision = await readSetting(db, "referenceRevision");
      await fallDue();
      await expect.poll(async () => (await view()).links[0].outcome, PATIENTLY).toBe("unchanged");
      expect(await readSetting(db, "referenceRevision")).toBe(revision);
      expect(
        (await service.api.post("/api/reference/links/schedule", { name: FILE, schedule: null })).schedule,
      ).toBeNull();
    });

    test("a file keeps its name when its link's changes, and a layer that was removed stays so", async () => {
      let [month, lots] = ["01", 50];
      const zip = () => ({
        "doors.csv": Buffer.from(
          doorsCsv()
            .split("\n", lots + 1)
            .join("\n"),
        ),
        "parks.csv": Buffer.from("lon,lat,name\n-71.09,42.301,Quarry Park\n"),
      });
      const page = () => `<html><a href="/town-2026-${month}.zip">Addresses</a></html>`;
      await linked(({ path }) => (path.endsWith(".zip") ? { body: Buffer.from(zipSync(zip())) } : page()), "/gis");
      await service.api.post("/api/reference/remove", { name: "town-2026-01.zip#parks.csv" });
      [month, lots] = ["02", 60];
      expect((await refresh({ name: "town-2026-01.zip" })).outcome).toBe("loaded");
      expect((await view()).layers).toMatchObject([{ name: "town-2026-01.zip#doors.csv", entryCount: 60 }]);
    });

    if (kind === "postgres") {
      test("the commands choose a layer, exit 3 for a held copy, and unlink", async () => {
        const table = { rows: addressPoints(6), layers: ["Signs", "Permits"].map((name, id) => ({ id, name })) };
        const path = `${LAYER.slice(0, -2)}?token=\${GEOGLEAN_SECRET_GIS}`;
        const { site, added } = await linked(arcgis(table, { token: TOKEN }), path);
        expect(added).toEqual({ choices: ["Signs", "Permits"] });
        announceServer(service.context.dataFolder, service);
        const reference = (...args) =>
          runCli(["reference", ...args], { env: { GEOGLEAN_DATA: service.context.dataFolder } });
        expect(await reference("add", site.url + path, "--layer", "permits", "--schedule", "")).toMatchObject({
          code: 0,
          stdout: expect.stringMatching(/6 rows of doors.*only when asked/s),
        });
        table.rows = addressPoints(2);
        expect(await reference("refresh", FILE)).toMatchObject({
          code: 3,
          stderr: expect.stringContaining("--accept"),
        });
        expect((await reference("unlink", FILE)).code).toBe(0);
        expect(await view()).toMatchObject({ links: [], layers: [{ entryCount: 6 }] });
      });
    }
  });
});
