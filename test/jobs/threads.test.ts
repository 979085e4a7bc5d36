import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { ThreadPool } from "../../server/jobs/threads/pool.ts";
import { packageFile } from "../../server/lib/files.ts";
import { InputError, UnavailableError } from "../../server/model/errors.ts";
import { lend } from "../../server/store/db/lend.ts";
import { openDatabase } from "../../server/store/db/open.ts";
import { ANY_DATABASE, emptyDatabase } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";

const built = (path) => JSON.stringify(pathToFileURL(packageFile(`dist/${path}`)).href);
const TASKS = `
  import { defineTask } from ${built("jobs/threads/task.js")};
  import { InputError } from ${built("model/errors.js")};
  import { borrow } from ${built("store/db/lend.js")};
  const write = (ask, then) =>
    borrow(ask).transaction(async (tx) => { await tx.query("insert into marks values (1)"); then(); });
  let count = 0;
  const tasks = {
    echo: (_, value) => value,
    count: () => ++count,
    wait: (ask) => ask("wait"),
    spin() { for (;;); },
    hoard() { for (const all = []; ; ) all.push(new Array(1e5).fill(all.length)); },
    refuse() { throw new InputError("No.", [{ path: "a", message: "Not that." }]); },
    commit: (ask) => write(ask, () => {}),
    fail: (ask) => write(ask, tasks.refuse),
    hang: (ask) => write(ask, tasks.spin),
  };
  for (const [name, work] of Object.entries(tasks)) defineTask(import.meta.url, { name }, work);`;

function runner(threads) {
  const module = pathToFileURL(join(folderWith({ "tasks.mjs": TASKS }), "tasks.mjs")).href;
  const pool = new ThreadPool({ threads, memoryMb: 64 });
  return (name, { args = [], services = {}, limitSeconds = 120 } = {}) =>
    pool.run({ module, name, doing: "The job", limitSeconds }, args, services);
}

describe.each([2, "one lasting"])("with threads: %s", (threads) => {
  const run = runner(threads);

  test("values and errors arrive as they were", async () => {
    const value = { bytes: Buffer.from("é"), at: new Date(0), seen: new Set([1]) };
    expect(await run("echo", { args: [value] })).toStrictEqual(value);
    const error = await run("refuse").catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error).toMatchObject({ message: "No.", exitCode: 2, faults: [{ path: "a", message: "Not that." }] });
  });

  test("a task past a limit is refused by name, and the next one runs", async () => {
    await expect(run("spin", { limitSeconds: 0.2 })).rejects.toThrow("The job took longer than the limit of 0.2 s.");
    await expect(run("hoard")).rejects.toThrow("The job needs more memory than the limit of 64 MB.");
    expect(await run("echo", { args: [1] })).toBe(1);
  });
});

test("tasks share the lasting thread, and one that is cut off by another's overrun may be tried again", async () => {
  const run = runner("one lasting");
  const waiting = run("wait", { services: { wait: () => new Promise(() => {}) } }).catch((error) => error);
  expect([await run("count"), await run("count")]).toEqual([1, 2]);
  await expect(run("spin", { limitSeconds: 0.2 })).rejects.toThrow("longer");
  expect(await waiting).toBeInstanceOf(UnavailableError);
});

test("a borrowed transaction commits, and is rolled back if its task fails or is stopped", async () => {
  const { GEOGLEAN_DATA, DATABASE_URL } = await emptyDatabase(ANY_DATABASE);
  const [db, run] = [await openDatabase(GEOGLEAN_DATA, DATABASE_URL), runner(1)];
  const task = (name, limitSeconds) => lend(db, (services) => run(name, { services, limitSeconds }));
  try {
    await db.script("create table marks (n int)");
    await task("commit");
    await expect(task("fail")).rejects.toThrow("No.");
    await expect(task("hang", 1)).rejects.toThrow("longer");
    // This waits for any transaction that is still open.
    await db.script("alter table marks add column more int");
    expect(await db.query("select n from marks")).toEqual([{ n: 1 }]);
  } finally {
    await db.close();
  }
});
