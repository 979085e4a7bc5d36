import { extname } from "node:path";
import { type Command, Option } from "commander";
import type { AbutterList } from "../../contract/abutters.ts";
import type { MapSetup } from "../../contract/town.ts";
import type { AbutterFile } from "../../formats/abutters/abutter-files.ts";
import { dayIn } from "../../lib/day-in.ts";
import { refuseToOverwrite, writeUserFile } from "../../lib/files.ts";
import { UsageError } from "../../model/errors.ts";
import { LABEL_SHEETS, type LabelSheet, subjectNameOf, usualLabelSheet } from "../../model/town/abutter-notice.ts";
import type { Abutter } from "../../model/town/abutters.ts";
import { checkStoredFlags, gazetteerOf, type ReferenceFlags, withTownFlags } from "../support/reference-flags.ts";
import { counted, say } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";
import { write } from "../support/write.ts";

interface Flags extends ReferenceFlags {
  within?: string;
  add?: string[];
  drop?: string[];
  layer?: string;
  format?: Format;
  sheet?: LabelSheet;
  output?: string;
}

interface Listed {
  list: AbutterList;
  country?: string;
}

const FORMATS = ["csv", "xlsx", "jsonl", "labels"] as const;
type Format = (typeof FORMATS)[number];

export function addAbuttersCommand(program: Command): void {
  const each = (id: string, all: string[] = []): string[] => [...all, id];
  const command = program
    .command("abutters")
    .description("list the parcels within a distance of a lot's boundary, with their owners")
    .argument("<text>", "an address, a lot or a stretch of street, or several; with --layer, a feature's id")
    .option("--within <distance>", "such as 300ft or 100m (default: 300ft in the US, and 100m elsewhere)")
    .option("--layer <name>", "the layer whose feature is the subject")
    .option("--add <parcel>", "put this lot on the list; repeat it for several", each)
    .option("--drop <parcel>", "take this lot off the list; repeat it for several", each)
    .addOption(
      new Option("--format <format>", "by default, the output's ending, or csv; labels is a PDF").choices(FORMATS),
    )
    .addOption(
      new Option(
        "--sheet <avery>",
        "the labels' sheet (default: 5160 in the US and Canada, and L7160 elsewhere)",
      ).choices(LABEL_SHEETS),
    )
    .option("-o, --output <file>", "write to this file, not standard output");
  withTownFlags(command)
    .option("--reference <file...>", "read these files in place of the town's stored files")
    .action(run);
}

async function run(text: string, flags: Flags, command: Command): Promise<void> {
  const { output, reference = [] } = flags;
  const ending = extname(output ?? "")
    .slice(1)
    .toLowerCase();
  const format = flags.format ?? FORMATS.find((name) => endingOf(name) === ending) ?? "csv";
  if (!output && process.stdout.isTTY && (format === "xlsx" || format === "labels"))
    throw new UsageError("This format is not text. Name a file with -o.");
  if (output) refuseToOverwrite(output, reference);
  const { list, country } = flags.reference ? await fromFiles(text, flags) : await fromStore(text, flags, command);
  const { content, note } = await fileOf(list, format, flags.sheet ?? usualLabelSheet(country));
  if (output) writeUserFile(output, content);
  else await write(content);
  for (const sentence of [describe(list), note ?? [], output ? `Wrote ${output}.` : []].flat()) say(sentence);
}

async function fileOf(list: AbutterList, format: Format, sheet: LabelSheet): Promise<AbutterFile> {
  const ending = endingOf(format);
  if (ending === "jsonl") return { content: list.abutters.map((one) => `${JSON.stringify(lineOf(one))}\n`).join("") };
  const { ABUTTER_FILES } = await import("../../formats/abutters/abutter-files.ts");
  return ABUTTER_FILES[ending].write(list, sheet);
}

function endingOf(format: Format): Exclude<Format, "labels"> | "pdf" {
  return format === "labels" ? "pdf" : format;
}

async function fromFiles(text: string, flags: Flags): Promise<Listed> {
  if (flags.layer) throw new UsageError("--layer goes with the stored reference. Leave out --reference.");
  const { listAbutters } = await import("../../geocode/abutters/list-abutters.ts");
  const list = listAbutters(await gazetteerOf(flags), { text }, { ...flags, withOwners: true });
  const date = dayIn(Intl.DateTimeFormat().resolvedOptions().timeZone, new Date());
  return { list: { ...list, date }, country: flags.country };
}

function fromStore(text: string, flags: Flags, command: Command): Promise<Listed> {
  const { layer, within, add = [], drop = [] } = flags;
  checkStoredFlags(flags);
  const query = new URLSearchParams({ ...(layer ? { layer, feature: text } : { q: text }), ...(within && { within }) });
  for (const id of add) query.append("add", id);
  for (const id of drop) query.append("drop", id);
  return withApi(command, async (api) => ({
    list: await api.get<AbutterList>(`/api/abutters?${query}`),
    country: (await api.get<MapSetup>("/api/map")).town?.country,
  }));
}

/** The joined columns go by the assessor's own headings. Where a lot has several owners, each column has all of theirs. */
function lineOf({ parcel, metres, address, owners }: Abutter): object {
  const headings = new Set(owners.flatMap(({ columns }) => Object.keys(columns)));
  const joined = [...headings].map((name) => [name, owners.map(({ columns }) => columns[name] ?? "").join("; ")]);
  const own = { parcel, metres, address, owners: owners.map(({ name, mailingAddress }) => ({ name, mailingAddress })) };
  return { ...own, ...Object.fromEntries(joined.filter(([name]) => !Object.hasOwn(own, name as string))) };
}

function describe(list: AbutterList): string[] {
  const { within, date, parcelFiles, ownerFiles, abutters, withoutOwner, withoutAddress, warnings } = list;
  return [
    `${counted(abutters.length, "parcel")} within ${within} of ${subjectNameOf(list)}, on ${date}, by ${[...new Set([...parcelFiles, ...ownerFiles])].join(" and ")}.`,
    ...(ownerFiles.length && withoutOwner.length ? [`No owner is on file for: ${withoutOwner.join(", ")}.`] : []),
    ...(withoutAddress.length ? [`An owner has no mailing address for: ${withoutAddress.join(", ")}.`] : []),
    ...warnings,
  ];
}
