import { type Command, Option } from "commander";
import type { Geocoder } from "../../app/geocoding/geocode-table.ts";
import type { GeocodeJson } from "../../contract/geocoding.ts";
import type { ReferenceView } from "../../contract/town.ts";
import type { GeocodedFormat } from "../../formats/geocoded/write-geocoded.ts";
import { UsageError } from "../../model/errors.ts";
import { ALL_TABLES, describeAccount } from "../../model/source/file-account.ts";
import { type Geocoding, MAX_ADDRESS_LENGTH } from "../../model/town/geocoding.ts";
import type { ApiClient } from "../support/api-client.ts";
import { explain, Tally } from "../support/geocode-report.ts";
import { checkStoredFlags, gazetteerOf, type ReferenceFlags, withTownFlags } from "../support/reference-flags.ts";
import { say, show } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";
import { write } from "../support/write.ts";
import { parserOption } from "./parse.ts";

interface Flags extends ReferenceFlags {
  column?: string[];
  format: GeocodedFormat;
  encoding?: string;
  table?: string;
  explain?: string;
  parser: string;
}

export function addGeocodeCommand(program: Command): void {
  const command = program
    .command("geocode")
    .description("geocode a table of addresses, or explain the result for one")
    .argument("[table]", "a CSV file or a workbook, or - for CSV on standard input")
    .option(
      "--column <name>",
      "the address's column; repeat it for an address in several",
      (name, all: string[] = []) => [...all, name],
    )
    .addOption(
      new Option("--format <format>", "the output's format").choices(["csv", "jsonl", "geojson"]).default("csv"),
    )
    .option("--encoding <name>", "the table's encoding, if it is not UTF-8, such as windows-1252")
    .option("--table <name>", "one sheet of a workbook that has several")
    .addOption(
      new Option("--all-tables", "every sheet that has the same columns")
        .conflicts("table")
        .implies({ table: ALL_TABLES }),
    )
    .option("--explain <text>", "geocode one address and show the evidence")
    .addOption(parserOption());
  withTownFlags(command)
    .option("--reference <file...>", "read these files in place of the town's stored files")
    .action(run);
}

async function run(table: string | undefined, flags: Flags, command: Command): Promise<void> {
  if ((table === undefined) === (flags.explain === undefined)) {
    throw new UsageError("Name a table, or give one address with --explain. Put the table before --reference.");
  }
  const work = async (geocoder: Geocoder): Promise<void> => {
    if (table !== undefined) return writeTable(table, geocoder, flags);
    for (const geocoding of await geocoder.geocodeAll([flags.explain ?? ""])) show(explain(geocoding));
  };
  const parse = flags.parser === "libpostal" ? (await import("../../address/libpostal.ts")).loadLibpostal() : undefined;
  if (!flags.reference) {
    checkStoredFlags(flags);
    return withApi(command, async (api) => work(await storedGeocoder(api, flags.parser)));
  }
  const gazetteer = await gazetteerOf(flags);
  const { geocode } = await import("../../geocode/geocode.ts");
  return work({
    country: gazetteer.town.country,
    hasParcels: gazetteer.lots.all.length > 0,
    geocodeAll: async (texts) => texts.map((text) => geocode(gazetteer, text, { parse })),
  });
}

async function storedGeocoder(api: ApiClient, parser: string): Promise<Geocoder> {
  const { town, layers } = await api.get<ReferenceView>("/api/reference");
  if (!town)
    throw new UsageError(
      "The town is not set up yet. Add its address files with `reference add`, or name them with --reference.",
    );
  const { geocodingOf } = await import("../../app/geocoding/geocode-json.ts");
  return {
    country: town.country,
    hasParcels: layers.some(({ role }) => role === "parcels"),
    async geocodeAll(texts): Promise<Geocoding[]> {
      // Enough for the server to see that an address is too long, and no more.
      const queries = texts.map((text) => text.slice(0, MAX_ADDRESS_LENGTH + 1));
      return (await api.post<GeocodeJson[]>("/api/geocode", { queries, parser })).map(geocodingOf);
    },
  };
}

async function writeTable(path: string, geocoder: Geocoder, { column = [], format, ...flags }: Flags): Promise<void> {
  const { geocodeTable, openAddressTable } = await import("../../app/geocoding/geocode-table.ts");
  const { geocodedWriter } = await import("../../formats/geocoded/write-geocoded.ts");
  const table = await openAddressTable(path, geocoder.country, {
    columns: column,
    encoding: flags.encoding,
    table: flags.table,
  });
  const { addressColumns, batches } = await geocodeTable(table, geocoder, column);
  if (column.length === 0)
    say(`The address is taken from: ${addressColumns.join(", ")}. To change that, use --column.`);
  const writer = geocodedWriter(format, table.columns, geocoder.hasParcels);
  const tally = new Tally();
  await write(writer.start);
  for await (const batch of batches) {
    await write(writer.rows(batch));
    tally.add(batch.map(({ geocoding }) => geocoding));
  }
  await write(writer.end);
  for (const sentence of describeAccount(table.account)) say(sentence);
  say(tally.summary());
}
