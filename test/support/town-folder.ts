import { join } from "node:path";
import { expect } from "vitest";
import { runCli, startCli } from "./cli.ts";
import { emptyDatabase, migratedDatabase } from "./databases.ts";
import { folderWith } from "./folder.ts";
import { doorsCsv, WRAPPER } from "./northby.ts";

/**
 * A working folder with Northby's doors and a wrapper, in which the command line runs against a new database.
 * With `isEmpty`, the first command has to make it.
 */
export async function townFolder(kind, files = {}, moreEnv = {}, { isEmpty = false } = {}) {
  const cwd = folderWith({ "doors.csv": doorsCsv(), "shops.wrapper.json": WRAPPER, ...files });
  const env = {
    ...(await (isEmpty || moreEnv.DATABASE_URL ? emptyDatabase : migratedDatabase)(kind)),
    GEOGLEAN_ALLOW_HOSTS: "127.0.0.1",
    ...moreEnv,
  };
  const town = {
    env,
    path: (name) => join(cwd, name),
    run: (...args) => runCli(args, { cwd, env }),
    start: (...args) => startCli(args, { cwd, env }),
    /** Runs a command that must succeed, and gives what it printed. */
    async must(...args) {
      const { code, stdout, stderr } = await town.run(...args);
      expect(code, stderr).toBe(0);
      return stdout;
    },
    addDoors: () => town.must("reference", "add", "doors.csv", "--town", "Northby", "--country", "US"),
  };
  return town;
}

export function sourceFile(name, start, keys = {}) {
  return { name, start, wrapper: "shops.wrapper.json", address: ["address"], key: ["name"], delayMs: 0, ...keys };
}
