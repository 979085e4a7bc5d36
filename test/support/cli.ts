import { spawn } from "node:child_process";
import { once } from "node:events";
import { packageFile } from "../../server/lib/files.ts";
import { QUICK_START } from "./quick-start.ts";

/** Starts the built command line. It sees no database or data folder but the ones that the test names. */
export function startCli(args, { env = {}, cwd = undefined } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(DATABASE_URL|GEOGLEAN_.*)$/.test(name));
  // A benchmark runs it as users do.
  const flags = process.env.VITEST ? QUICK_START : [];
  const child = spawn(process.execPath, [...flags, packageFile("dist/cli/main.js"), ...args], {
    env: { ...Object.fromEntries(inherited), ...env },
    cwd,
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const finished = once(child, "close").then(([code]) => ({ code, ...output }));
  return { child, output, finished };
}

/** Runs the built command line to its end, and gives `{code, stdout, stderr}`. */
export function runCli(args, { stdin = "", ...options } = {}) {
  const { child, finished } = startCli(args, options);
  child.stdin.on("error", () => {}).end(stdin);
  return finished;
}

/** Waits for `serve` or `demo` to print the map's address. */
export function mapAddress({ child, output, finished }) {
  return new Promise((resolve, reject) => {
    child.stdout.on(
      "data",
      () => /http\S+(?=\/ )/.test(output.stdout) && resolve(/http\S+(?=\/ )/.exec(output.stdout)[0]),
    );
    finished.then(({ stderr }) => reject(new Error(`It ended without an address: ${stderr}`)));
  });
}
