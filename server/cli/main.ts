#!/usr/bin/env node
import { CommanderError } from "commander";
import { expandWildcards } from "../lib/file-names.ts";
import { printable } from "../lib/printable.ts";
import { codeOf, GeogleanError, messageOf } from "../model/errors.ts";
import { buildProgram } from "./program.ts";

const WRONG_CALL = 2;

// A reader that has seen enough, as `head` has, is no failure. Windows may call that EOF.
process.stdout.on("error", (error) => process.exit(["EPIPE", "EOF"].includes(codeOf(error) ?? "") ? 0 : report(error)));

try {
  await buildProgram().parseAsync(expandWildcards(process.argv.slice(2)), { from: "user" });
} catch (error) {
  process.exitCode = report(error);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode && WRONG_CALL;
  if (process.env.GEOGLEAN_DEBUG) console.error(error);
  if (error instanceof GeogleanError) {
    console.error(`geoglean: ${printable(error.message)}`);
    return error.exitCode;
  }
  console.error(
    `geoglean: unexpected error: ${printable(messageOf(error))}. Set GEOGLEAN_DEBUG=1 to see where it arose.`,
  );
  return 1;
}
