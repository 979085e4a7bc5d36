import { type Command, InvalidArgumentError } from "commander";
import type { Gazetteer } from "../../geocode/index/gazetteer.ts";
import { UsageError } from "../../model/errors.ts";
import type { Mapping } from "../../reference/mapping.ts";
import { say } from "./say.ts";

export interface ReferenceFlags {
  town?: string;
  country?: string;
  region?: string;
  crs?: string;
  mapping?: string;
  reference?: string[];
}

export function withCountryFlag(command: Command): Command {
  return command.option("--country <code>", "the country's two-letter code", (code) => {
    if (/^[a-z]{2}$/i.test(code)) return code.toUpperCase().replace("UK", "GB");
    throw new InvalidArgumentError("Give a two-letter code, such as US or BR.");
  });
}

/** The flags that say how to read a town's files. */
export function withTownFlags(command: Command): Command {
  return withCountryFlag(command.option("--town <name>", "the town's name"))
    .option("--region <name>", "its state or province (default: the one in which its files lie)")
    .option("--crs <code>", "the coordinate system of files that declare none, such as EPSG:2249")
    .option("--mapping <file>", "a YAML or JSON file of roles, columns and aliases");
}

/** The mapping file, with the flags laid over it. */
export async function mappingOf({ mapping: path, region, crs }: ReferenceFlags, more: object = {}): Promise<Mapping> {
  const flags = Object.fromEntries(Object.entries({ region, crs, ...more }).filter(([, value]) => value !== undefined));
  if (!path && Object.keys(flags).length === 0) return {};
  const { checkMapping, readMapping } = await import("../../reference/mapping.ts");
  return { ...(path ? readMapping(path) : {}), ...checkMapping(flags, "The command line") };
}

export function checkStoredFlags(flags: ReferenceFlags): void {
  const unused = (["town", "country", "region", "crs", "mapping"] as const).find((flag) => flags[flag]);
  if (unused) throw new UsageError(`--${unused} goes with --reference. Leave it out to use the stored reference.`);
}

/** The gazetteer of the files that `--reference` names. No database is opened. */
export async function gazetteerOf(flags: ReferenceFlags): Promise<Gazetteer> {
  const { town: name, country, reference = [] } = flags;
  if (!name || !country)
    throw new UsageError("With --reference, name the town with --town and its country with --country.");
  const { readReference } = await import("../../reference/read-reference.ts");
  const { buildGazetteer } = await import("../../geocode/index/gazetteer.ts");
  const { checkAliases } = await import("../../geocode/check-aliases.ts");
  const { checkRegion } = await import("../../geocode/index/whereabouts/regions.ts");
  const { region, aliases, ...overrides } = await mappingOf(flags);
  const town = { name, country, region, aliases };
  checkRegion(town);
  const layers = await readReference(reference, {
    ...overrides,
    town,
    onSkipped: (message) => say(`Left out: ${message}`),
  });
  for (const { name, role, entries, rejected, warnings = [] } of layers) {
    const faults = rejected.map(({ count, reason }) => `; ${count} rejected: ${reason}`).join("");
    say(`${name}: ${role}, ${entries.length.toLocaleString("en")} read${faults}`);
    for (const warning of warnings) say(`${name}: ${warning}`);
  }
  const { checkOwners } = await import("../../geocode/abutters/check-owners.ts");
  for (const note of checkOwners(layers)) say(note);
  const gazetteer = buildGazetteer({ town, layers });
  checkAliases(gazetteer, aliases);
  return gazetteer;
}
