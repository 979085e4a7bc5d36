import { createInterface } from "node:readline";
import { type Command, Option } from "commander";
import { MAX_ADDRESS_LENGTH } from "../../model/town/geocoding.ts";
import { PARSERS } from "../../model/town/reference.ts";
import { withCountryFlag } from "../support/reference-flags.ts";
import { write } from "../support/write.ts";

export const parserOption = (): Option =>
  new Option("--parser <name>", "also use libpostal, where node-postal is installed")
    .choices(PARSERS)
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
  const input = process.stdin.pipe((await import("../../page/decode.ts")).decodingStream());
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    const parts =
      line.length > MAX_ADDRESS_LENGTH
        ? { reason: "too-long" }
        : { ...parseAddress(line, { country }), libpostal: libpostal?.(line) };
    await write(`${JSON.stringify(parts)}\n`);
  }
}
