import { accessSync, constants, openAsBlob } from "node:fs";
import { basename } from "node:path";
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import type { Sent } from "../../contract/sent.ts";
import type { ReferenceReport, ReferenceView } from "../../contract/town.ts";
import { fileError } from "../../lib/files.ts";
import { UsageError } from "../../model/errors.ts";
import { DEFAULT_LINK_SCHEDULE } from "../../model/town/link.ts";
import type { KeptFile } from "../../model/town/reference.ts";
import { fileOf, PARSERS, REFERENCE_ROLES, type Town } from "../../model/town/reference.ts";
import { ALIAS_KINDS } from "../../model/town/town.ts";
import type { ApiClient } from "../support/api-client.ts";
import { followTown } from "../support/follow-town.ts";
import { describeKept, howToRestore } from "../support/kept-copies.ts";
import { mappingOf, type ReferenceFlags, withTownFlags } from "../support/reference-flags.ts";
import { counted, say, show } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";
import { addFromLink, addLinkCommands, describeLink } from "./reference-links.ts";

interface AddFlags extends ReferenceFlags {
  role?: string;
  name?: string;
  columns?: Record<string, string>;
  encoding?: string;
  replace?: boolean;
  keepBoth?: boolean;
  layer?: string;
  schedule?: string;
}

interface TownFlags {
  name?: string;
  region?: string;
  timezone?: string;
  parser?: string;
}

export function addReferenceCommand(program: Command): void {
  const reference = program.command("reference").description("load the town's own address data");
  withTownFlags(
    reference
      .command("add")
      .description("add the town's files, each in place of its stored copy, which is kept")
      .argument(
        "[file...]",
        "address points, street centrelines, parcels, an assessor's table and the like; or one link to them",
      ),
  )
    .option("--role <role>", `what the files hold: ${REFERENCE_ROLES.join(", ")}`)
    .option("--name <name>", "for a set of areas, in place of its file's: zoning gives layers the column area_zoning")
    .option("--columns <pairs>", "the column for each meaning, as in number=HSE,street=NM", columnPairs)
    .option("--encoding <name>", "the files' encoding, if it is not UTF-8, such as windows-1252")
    .option("--replace", "replace the stored copy even with a file that is much smaller, or something else")
    .option("--keep-both", "store such a file beside the stored one, under a numbered name")
    .option("--layer <title>", "for a link that names several layers or files")
    .option("--schedule <cron>", `when a link is read again, or "" for never (default: "${DEFAULT_LINK_SCHEDULE}")`)
    .action(add);
  addLinkCommands(reference);
  reference.command("list").description("show the town, its files and aliases, and the kept copies").action(list);
  reference
    .command("town")
    .description("correct the town's name, state or time zone, or choose its parser")
    .option("--name <name>", "its name; place ids stay as they are")
    .option("--region <name>", 'its state or province, or "" for the one in which its files lie')
    .option("--timezone <zone>", 'such as America/New_York, or "" for the one in which its files lie')
    .addOption(
      new Option("--parser <name>", "with libpostal, every crawl and import also uses node-postal").choices(PARSERS),
    )
    .action(correct);
  reference
    .command("remove")
    .description("remove a stored file, or one layer of it; it is kept, to be put back")
    .argument("<name>", "as `reference list` shows it")
    .action(remove);
  reference
    .command("restore")
    .description("put back a file that was replaced or removed")
    .argument("<name>", "as `reference list` shows it")
    .option("--copy <number>", "which of its kept copies (default: the latest)")
    .action(restore);
  reference
    .command("alias")
    .description("add another name for a street, a place or the town")
    .addArgument(new Argument("<kind>", "what the alias names").choices(ALIAS_KINDS))
    .argument("<alias>", "the name that people use")
    .argument("[means]", "the street, or the place or address, as the town's files have it")
    .option("--remove", "remove the alias")
    .action(alias);
}

async function add(paths: string[], flags: AddFlags, command: Command): Promise<void> {
  const { town, country, role, name, columns, encoding, replace, keepBoth, layer, schedule } = flags;
  const mapping = JSON.stringify(await mappingOf(flags, { role, name, columns, encoding }));
  if (paths.length === 0 && mapping === "{}") throw new UsageError("Name the town's files, or a mapping file.");
  const data = paths.find((path) => /^https?:\/\//i.test(path));
  if (data && paths.length > 1) throw new UsageError("Add a link by itself, with no other link or file.");
  if (!data && (layer ?? schedule) !== undefined) throw new UsageError("--layer and --schedule are for a link.");
  const fields = { town, country, mapping, replace, keepBoth };
  const form = await formOf(data ? [] : paths);
  for (const [field, value] of Object.entries(fields)) if (value) form.set(field, String(value));
  const work = async (api: ApiClient): Promise<void> => {
    const report = data
      ? await addFromLink(api, { ...fields, data, layer, schedule })
      : await api.post<ReferenceReport>("/api/reference", form);
    showLayers(report);
    for (const link of report.links)
      if (report.layers.some((one) => fileOf(one) === link.file)) show(describeLink(link));
    showAliases(report.town);
    for (const message of report.skipped) say(`Left out: ${message}`);
    for (const note of report.notes) say(note);
    for (const file of report.replaced) say(`Replaced ${file}. ${howToRestore("reference", file)}`);
    say(describeTown(report));
  };
  await changeTown(command, work, { creates: paths.length > 0 });
}

/** Makes a change, and then says what it did to the layers. */
function changeTown(
  command: Command,
  change: (api: ApiClient) => Promise<void>,
  options?: { creates: boolean },
): Promise<void> {
  return withApi(command, (api) => change(api).then(() => followTown(api)), options);
}

async function list(_: object, command: Command): Promise<void> {
  const view = await withApi(command, (api) => api.get<ReferenceView>("/api/reference"));
  if (!view.town) return say("The town is not set up yet. Add its address files with `reference add`.");
  show(describeTown(view));
  showLayers(view);
  for (const link of view.links) show(describeLink(link));
  showAliases(view.town);
  for (const kept of view.kept) {
    const rows = kept.layers.map(({ entryCount, role }) => `${counted(entryCount, "row")} of ${role}`);
    show(describeKept(kept, rows.join(", "), view.timezone));
  }
}

async function correct(flags: TownFlags, command: Command): Promise<void> {
  if (Object.keys(flags).length === 0) throw new UsageError("Give --name, --region, --timezone or --parser.");
  await changeTown(command, async (api) =>
    show(describeTown(await api.post<ReferenceView>("/api/reference/town", flags))),
  );
}

function remove(name: string, _: object, command: Command): Promise<void> {
  return changeTown(command, async (api) => {
    const { layers } = await api.post<ReferenceView>("/api/reference/remove", { name });
    say(
      `Removed ${name}. The town's files have ${counted(layers.length, "layer")}. ${howToRestore("reference", name)}`,
    );
  });
}

function restore(name: string, flags: { copy?: string }, command: Command): Promise<void> {
  return changeTown(command, async (api) => {
    const { layers, restored } = await api.post<ReferenceView & { restored: KeptFile }>("/api/reference/restore", {
      name,
      ...flags,
    });
    showLayers({ layers: layers.filter((layer) => fileOf(layer) === restored.name) });
    say(`Put back ${restored.name}.`);
  });
}

async function alias(
  kind: string,
  alias: string,
  means: string | undefined,
  flags: { remove?: boolean },
  command: Command,
): Promise<void> {
  const path = `/api/reference/aliases${flags.remove ? "/remove" : ""}`;
  await changeTown(command, async (api) =>
    showAliases((await api.post<ReferenceView>(path, { kind, alias, means })).town),
  );
}

/** A Shapefile goes with its side files, and a geodatabase's folder as a zip. */
export async function formOf(paths: string[]): Promise<FormData> {
  const { filesOf, mainFiles } = await import("../../formats/read/side-files.ts");
  const { isGeodatabase, MAX_GIS_BYTES } = await import("../../formats/read/read-features.ts");
  const { zipFolder } = await import("../../formats/archives.ts");
  paths.forEach(checkReadable);
  const form = new FormData();
  for (const path of mainFiles(paths).flatMap(filesOf)) {
    const content = isGeodatabase(path) ? new Blob([zipFolder(path, MAX_GIS_BYTES)]) : await openAsBlob(path);
    form.append("files", content, basename(path));
  }
  return form;
}

function checkReadable(path: string): void {
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

export function columnPairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const pairs = text.split(/,(?= *\w+=)/).map((pair) => {
    const [, meaning, column = ""] = /^ *(\w+)=(.*)$/.exec(pair) ?? [];
    if (!meaning) throw new InvalidArgumentError("Give pairs such as number=HSE,street=NM.");
    return [meaning, column.trim()];
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

function describeTown({ town, regions, timezone }: Sent<ReferenceView>): string {
  const parser = town?.parser === "libpostal" ? ", parser libpostal" : "";
  const region = regions.join(" and ") || town?.region;
  return `${[town?.name, region, town?.country].filter(Boolean).join(", ")} (time zone ${timezone}${parser})`;
}

function showLayers({ layers }: Pick<ReferenceView, "layers">): void {
  for (const { name, role, entryCount, columns, rejected, warnings = [] } of layers) {
    show(`${name}: ${counted(entryCount, "row")} of ${role}`);
    for (const [meaning, column] of Object.entries(columns)) show(`  ${meaning}: ${column}`);
    for (const { count, reason, example } of rejected)
      show(`  rejected ${counted(count, "row")}: ${reason} (first at ${example})`);
    for (const warning of warnings) show(`  warning: ${warning}`);
  }
}

function showAliases(town: Town | null): void {
  const { streets = {}, places = {}, towns = [] } = town?.aliases ?? {};
  for (const [alias, name] of Object.entries(streets)) show(`street alias: ${alias} means ${name}`);
  for (const [alias, name] of Object.entries(places)) show(`place alias: ${alias} means ${name}`);
  for (const alias of towns) show(`town alias: ${alias} means ${town?.name}`);
}
