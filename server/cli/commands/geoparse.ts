import type { Command } from "commander";
import { resultOf } from "../../formats/geocoded/geocoded-table.ts";
import { openOne } from "../support/open-pages.ts";
import { gazetteerOf, type ReferenceFlags, withTownFlags } from "../support/reference-flags.ts";
import { write } from "../support/write.ts";

export function addGeoparseCommand(program: Command): void {
  const command = program
    .command("geoparse")
    .description("find the addresses, crossings, postcodes, phones and places in texts and pages")
    .argument("<page...>", "files or URLs holding plain text or HTML");
  withTownFlags(command)
    .option("--reference <file...>", "the town's files, to find more and to geocode what is found")
    .action(run);
}

async function run(files: string[], flags: ReferenceFlags): Promise<void> {
  const { geoparse } = await import("../../geocode/prose/geoparse.ts");
  const gazetteer = flags.reference ? await gazetteerOf(flags) : undefined;
  for (const file of files) {
    const { text } = (await openOne(file)).visible;
    const found = geoparse(text, { country: flags.country, gazetteer });
    const mentions = found.map(({ geocoding, ...mention }) => ({ ...mention, ...(geocoding && resultOf(geocoding)) }));
    await write(`${JSON.stringify({ page: file, mentions })}\n`);
  }
}
