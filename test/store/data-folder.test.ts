import { execFile } from "node:child_process";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../server/lib/files.ts";
import { backUpIfDue } from "../../server/store/backup/daily-backups.ts";
import { restore } from "../../server/store/backup/restore.ts";
import { openDatabase, withDatabase } from "../../server/store/db/open.ts";
import { ownFolder } from "../../server/store/db/own-folder.ts";
import { mapAddress } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { CLOSELY, PATIENTLY } from "../support/service.ts";
import { townFolder } from "../support/town-folder.ts";

const modeOf = (path) => statSync(path).mode & 0o7777;

test("a command waits for a server that is starting, which closes its folder and backs it up", async () => {
  const town = await townFolder("embedded", {}, {}, { isEmpty: true });
  const folder = town.env.GEOGLEAN_DATA;
  chmodSync(folder, 0o755);
  const server = town.start("serve", "--port", "0");
  onTestFinished(() => server.child.kill() && server.finished);
  const address = mapAddress(server);
  await expect.poll(() => readdirSync(folder), CLOSELY).toContain("owner.lock");
  expect(await town.run("status")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Waiting for the server"),
  });
  await address;
  expect(await town.run("serve", "--port", "0")).toMatchObject({ code: 1, stderr: expect.stringContaining("in use") });
  expect(modeOf(folder)).toBe(0o700);
  await expect
    .poll(() => readdirSync(join(folder, "backups")), PATIENTLY)
    .toEqual([expect.stringMatching(/^daily.*gz$/)]);
});

test("a folder that is everybody's stays so, and what is kept in it is closed", () => {
  const folder = folderWith();
  mkdirSync(join(folder, "database"), { mode: 0o755 });
  chmodSync(folder, 0o1777);
  ownFolder(folder);
  expect([modeOf(folder), modeOf(join(folder, "database"))]).toEqual([0o1777, 0o700]);
});

test("each commit on the embedded database syncs the log to disk", async () => {
  // The thread loads the spy before anything else, and tells of each file that it syncs.
  const spy = `
    const fs = require("node:fs"), sync = fs.fsyncSync;
    fs.fsyncSync = (fd) => { sync(fd); fs.writeSync(1, "synced " + fs.fstatSync(fd).size + "\\n"); };
    require("node:module").syncBuiltinESMExports();`;
  const program = `
    const { writeSync } = await import("node:fs");
    const { openEmbedded } = await import(process.argv[2]);
    const db = await openEmbedded(process.argv[3]);
    await db.script("create table notes (n int)");
    for (const n of [1, 2, 3]) {
      writeSync(1, "commit\\n");
      await db.query("insert into notes values ($1)", [n]);
    }
    writeSync(1, "commit\\n");
    await db.close();`;
  const folder = folderWith({ "spy.cjs": spy, "program.mjs": program });
  const args = [join(folder, "program.mjs"), packageFile("dist/store/db/embedded/open.js"), folder];
  const env = { NODE_OPTIONS: `--require ${join(folder, "spy.cjs")}` };
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  const logBytes = 16 * 1024 * 1024;
  expect(stdout.split("commit\n").slice(1, -1)).toEqual(Array(3).fill(`synced ${logBytes}\n`));
});

test("daily backups are few and of bounded size, and restoring one leaves the imagery", async () => {
  const dataFolder = folderWith();
  const backups = join(dataFolder, "backups");
  const db = await openDatabase(dataFolder);
  await db.query("insert into hosts values ('kept')");
  for (const folder of [backups, join(dataFolder, "imagery")]) mkdirSync(folder);
  writeFileSync(join(dataFolder, "imagery", "tile"), "tile");
  writeFileSync(join(backups, "before-upgrade-1Z.tar.gz"), "");
  writeFileSync(join(backups, "daily-1Z.tar.gz.9.part"), "");
  const daily = () =>
    readdirSync(backups)
      .filter((name) => name.startsWith("daily"))
      .map((name) => join(backups, name));
  async function nextDay() {
    for (const path of daily()) utimesSync(path, new Date(), new Date(statSync(path).mtimeMs - 86_400_001));
    for (const _ of [1, 2]) await backUpIfDue(db, dataFolder);
    return daily().length;
  }
  expect([await nextDay(), await nextDay(), await nextDay(), await nextDay()]).toEqual([1, 2, 3, 3]);
  truncateSync(daily()[2], 2 ** 31);
  expect(await nextDay()).toBe(1);
  expect(readdirSync(backups)).toContain("before-upgrade-1Z.tar.gz");

  await db.query("delete from hosts");
  await db.close();
  await restore({ file: daily()[0], dataFolder, force: true, log: () => {} });
  const hosts = await withDatabase(dataFolder, undefined, (again) => again.query("select host from hosts"));
  expect([hosts, readFileSync(join(dataFolder, "imagery", "tile"), "utf8")]).toEqual([[{ host: "kept" }], "tile"]);
});
