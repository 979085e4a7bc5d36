#!/usr/bin/env node
import { CommanderError } from "commander";
import { printable } from "../lib/printable.ts";
import { codeOf, GeogleanError, messageOf } from "../model/errors.ts";
import { buildProgram } from "./program.ts";

const WRONG_CALL = 2;

// A reader that has seen enough, as `head` has, is no failure.
process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 0 : report(error)));

try {
  await buildProgram().parseAsync();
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
