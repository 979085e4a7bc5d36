import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { textLog } from "../../server/cli/support/logs.ts";
import { csvLine } from "../../server/formats/csv-line.ts";
import { saveWhole, writeUserFile } from "../../server/lib/files.ts";
import { messageOf, UnavailableError } from "../../server/model/errors.ts";
import { runCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { listPage, shops, WRAPPER } from "../support/northby.ts";

test.each([
  [{ message: "the queue stopped", queue: "runs" }, "the queue stopped"],
  [{ name: "ErrnoError", errno: 51 }, "name: ErrnoError, errno: 51"],
  ["plain", "plain"],
])("what is thrown has words: %j", (thrown, words) => {
  expect(messageOf(thrown)).toBe(words);
});

test("an error is logged once, with its stack if it was unforeseen", () => {
  const lines = [];
  const log = textLog((line) => lines.push(line));
  for (const _ of [1, 2]) {
    log("A bug.", new TypeError("a bug"));
    log("No database.", new UnavailableError("No database."));
    log("A refusal.");
  }
  expect(lines).toEqual([
    expect.stringMatching(/^A bug\.\n +at .*plumbing\.test/),
    "No database.",
    "A refusal.",
    "A refusal.",
  ]);
});

test.each([
  ["a\u0000b\u001b[2Jc\u0085", "a\uFFFDb\uFFFD[2Jc\uFFFD\n"],
  ["one\r\ntwo\tthree", '"one\r\ntwo\tthree"\n'],
  ["\r=1+1", `"'\n=1+1"\n`],
])("control characters stay out of CSV: %j", (cell, line) => {
  expect(csvLine([cell])).toBe(line);
});

test.each([
  ["at once", 0o600, writeUserFile],
  ["as a stream", 0o664, (path, text) => saveWhole(Readable.from([text]), path)],
])("a file written over %s keeps its mode, and a link to it", async (_, mode, write) => {
  const folder = folderWith({ "list.csv": "old" });
  const [file, link] = [join(folder, "list.csv"), join(folder, "link.csv")];
  chmodSync(file, mode);
  symlinkSync(file, link);
  await write(link, "new");
  expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual(["new", mode]);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
});

test.each([
  ["examples.json", "learn", "examples.json"],
  ["./list.html", "learn", "examples.json"],
  ["list.html", "learn", "--auto", "list.html"],
  ["wrapper.json", "repair", "wrapper.json", "list.html"],
  ["list.html", "repair", "wrapper.json", "list.html"],
])("%s is not written over by %s %s", async (output, ...args) => {
  const examples = { pages: [{ file: "list.html", records: shops(2) }] };
  const cwd = folderWith({ "list.html": listPage(shops(6)), "examples.json": examples, "wrapper.json": WRAPPER });
  const before = readFileSync(join(cwd, output));
  const refusal = { code: 2, stderr: expect.stringContaining("is read by this command") };
  expect(await runCli([...args, "-o", output], { cwd })).toMatchObject(refusal);
  expect(readFileSync(join(cwd, output))).toEqual(before);
});
