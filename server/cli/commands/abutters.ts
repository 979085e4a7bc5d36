import { type Command, Option } from "commander";
import type { AbutterList } from "../../contract/abutters.ts";
import { dayIn } from "../../lib/day-in.ts";
import { UsageError } from "../../model/errors.ts";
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
  format: string;
}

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
    .addOption(new Option("--format <format>", "the output's format").choices(["jsonl"]).default("jsonl"));
  withTownFlags(command)
    .option("--reference <file...>", "read these files in place of the stored reference")
    .action(run);
}

async function run(text: string, flags: Flags, command: Command): Promise<void> {
  const list = flags.reference ? await fromFiles(text, flags) : await fromStore(text, flags, command);
  await write(list.abutters.map((abutter) => `${JSON.stringify(lineOf(abutter))}\n`).join(""));
  for (const sentence of describe(list)) say(sentence);
}

async function fromFiles(text: string, flags: Flags): Promise<AbutterList> {
  if (flags.layer) throw new UsageError("--layer goes with the stored reference. Leave out --reference.");
  const { listAbutters } = await import("../../geocode/abutters/list-abutters.ts");
  const list = listAbutters(await gazetteerOf(flags), { text }, { ...flags, withOwners: true });
  return { ...list, date: dayIn(Intl.DateTimeFormat().resolvedOptions().timeZone, new Date()) };
}

function fromStore(text: string, flags: Flags, command: Command): Promise<AbutterList> {
  const { layer, within, add = [], drop = [] } = flags;
  checkStoredFlags(flags);
  const query = new URLSearchParams({ ...(layer ? { layer, feature: text } : { q: text }), ...(within && { within }) });
  for (const id of add) query.append("add", id);
  for (const id of drop) query.append("drop", id);
  return withApi(command, (api) => api.get<AbutterList>(`/api/abutters?${query}`));
}

/** The joined columns go by the assessor's own headings. Where a lot has several owners, each column has all of theirs. */
function lineOf({ parcel, metres, address, owners }: Abutter): object {
  const headings = new Set(owners.flatMap(({ columns }) => Object.keys(columns)));
  const joined = [...headings].map((name) => [name, owners.map(({ columns }) => columns[name] ?? "").join("; ")]);
  const own = { parcel, metres, address, owners: owners.map(({ name, mailingAddress }) => ({ name, mailingAddress })) };
  return { ...own, ...Object.fromEntries(joined.filter(([name]) => !Object.hasOwn(own, name as string))) };
}

function describe(list: AbutterList): string[] {
  const { subject, within, date, parcelFiles, ownerFiles, abutters, withoutOwner, withoutAddress, warnings } = list;
  const parcels = subject.parcels.filter((id) => !subject.label.includes(id));
  const of = `${subject.label}${parcels.length ? ` (parcel ${parcels.join(", ")})` : ""}`;
  return [
    `${counted(abutters.length, "parcel")} within ${within} of ${of}, on ${date}, by ${[...new Set([...parcelFiles, ...ownerFiles])].join(" and ")}.`,
    ...(ownerFiles.length && withoutOwner.length ? [`No owner is on file for: ${withoutOwner.join(", ")}.`] : []),
    ...(withoutAddress.length ? [`An owner has no mailing address for: ${withoutAddress.join(", ")}.`] : []),
    ...warnings,
  ];
}
