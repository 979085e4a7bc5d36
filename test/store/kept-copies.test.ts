import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { putImagery, retireImagery } from "../../server/store/town/imagery.ts";
import { runCli } from "../support/cli.ts";
import { DATABASES, emptyDatabase } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { doorsCsv, TOWN } from "../support/northby.ts";
import { withTown } from "../support/town-history.ts";

const FLIGHT = {
  name: "Flight",
  id: "one",
  attribution: "",
  kind: "orthophoto",
  maxZoom: 15,
  bounds: [-72, 42, -71, 43],
  fileCount: 1,
  pixelMetres: 1,
  tileBytes: 4,
};
const TILE = "imagery/one/15/1/2.webp";

describe.each(DATABASES)("a backup of $kind", ({ kind, skip }) => {
  test.skipIf(skip)("holds what was removed, which can be put back after a restore", async () => {
    const [from, to] = [await emptyDatabase(kind), await emptyDatabase(kind)];
    const cwd = folderWith({ "doors.csv": doorsCsv() });
    await withTown(from, async ({ api, context: { db, dataFolder } }) => {
      await api.upload("/api/reference", [join(cwd, "doors.csv")], { town: TOWN.name, country: TOWN.country });
      await api.post("/api/reference/remove", { name: "doors.csv" });
      mkdirSync(join(dataFolder, TILE, ".."), { recursive: true });
      writeFileSync(join(dataFolder, TILE), "tile");
      await putImagery(db, FLIGHT);
      await retireImagery(db, FLIGHT.name);
      writeFileSync(
        join(cwd, "town.tar.gz"),
        Buffer.from(await (await api.open("/api/backup", { method: "POST" })).arrayBuffer()),
      );
    });
    expect(await runCli(["restore", "town.tar.gz"], { cwd, env: to })).toMatchObject({ code: 0 });
    await withTown(to, async ({ api, context: { dataFolder } }) => {
      expect((await api.post("/api/reference/restore", { name: "doors.csv" })).layers).toMatchObject([
        { entryCount: 1000 },
      ]);
      expect((await api.post("/api/imagery/restore", { name: "Flight" })).imagery[0].name).toBe("Flight");
      expect(readFileSync(join(dataFolder, TILE), "utf8")).toBe("tile");
    });
  });
});
