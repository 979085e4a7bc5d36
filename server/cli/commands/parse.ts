import { createInterface } from "node:readline";
import { type Command, Option } from "commander";
import { withCountryFlag } from "../support/reference-flags.ts";
import { write } from "../support/write.ts";

export const parserOption = (): Option =>
  new Option("--parser <name>", "also use libpostal, where node-postal is installed")
    .choices(["builtin", "libpostal"])
    .default("builtin");

export function addParseCommand(program: Command): void {
  withCountryFlag(
    program.command("parse").description("split addresses, one a line on standard input, into their parts"),
  )
    .addOption(parserOption())
    .action(parse);
}

async function parse({ country, parser }: { country?: string; parser: string }): Promise<void> {
  const { parseAddress } = await import("../../address/parse-address.ts");
  const libpostal = parser === "libpostal" ? (await import("../../address/libpostal.ts")).loadLibpostal() : undefined;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    const parts = parseAddress(line, { country });
    await write(`${JSON.stringify(libpostal ? { ...parts, libpostal: libpostal(line) } : parts)}\n`);
  }
}
