import { type Command, Option } from "commander";
import type { ImportPreview } from "../../contract/imports.ts";
import type { Sent } from "../../contract/sent.ts";
import type { RunView } from "../../contract/sources.ts";
import { UsageError } from "../../model/errors.ts";
import { textsOf } from "../../model/record.ts";
import { ALL_TABLES, describeAccount } from "../../model/source/file-account.ts";
import { describeTurnover } from "../../model/source/run.ts";
import type { ImportedColumns } from "../../model/source/source.ts";
import { readDistance } from "../../model/town/distance.ts";
import type { ApiClient } from "../support/api-client.ts";
import { followRun } from "../support/follow-run.ts";
import { counted, say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";
import { importLink } from "./import-link.ts";
import { formOf } from "./reference.ts";

type ImportFlags = { preview?: boolean } & Record<string, string | string[]>;

const ROW_WIDTH = 100;

export function addImportCommand(program: Command): void {
  const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  program
    .command("import")
    .description("make a layer of a CSV, XLSX, XML or GIS file, in place of the file that it had before")
    .argument("<file...>", "one file, a Shapefile's files, or a data link")
    .requiredOption("--layer <name>", "the layer's name")
    .option("--address <columns>", "the columns that make up the address, in order (default: worked out)", repeated)
    .option("--key <columns>", "the columns that identify a row from one import to the next", repeated)
    .option("--source <name>", "a name for this file's part of a layer that has other sources")
    .option("--replace", "move that source here from the layer that it belongs to")
    .option("--as-of <date>", "load a past file as history: the day on which it was made, such as 2026-03-31")
    .option("--table <name>", "one sheet or layer of a file that has several")
    .addOption(
      new Option("--all-tables", "every sheet or layer that has the same columns")
        .conflicts("table")
        .implies({ table: ALL_TABLES }),
    )
    .option("--crs <code>", "the coordinate system, if the file does not declare it, such as EPSG:2249")
    .option("--encoding <name>", "the file's encoding, if it is not UTF-8, such as windows-1252")
    .option("--locale <tag>", "how the file writes numbers and dates, such as pt-BR (default: the town's way)")
    .option(
      "--blur <distance>",
      "how far its points may be off, as a rental site's are, such as 150m; 0m for not at all",
    )
    .option("--preview", "show how the file would be read, and store nothing")
    .action(importFile);
}

async function importFile(
  paths: string[],
  { preview, allTables: _, blur, ...given }: ImportFlags,
  command: Command,
): Promise<void> {
  const flags = blur ? { ...given, blurMetres: String(Math.ceil(readDistance(String(blur)).metres)) } : given;
  const [link = ""] = paths;
  if (paths.length === 1 && /^(https?|webcal):\/\//i.test(link)) {
    if (given.asOf)
      throw new UsageError("A link gives today's data. For --as-of, download the past file and import that.");
    return withApi(command, (api) => importLink(api, link, flags, preview));
  }
  const form = await formOf(paths);
  for (const [name, values] of Object.entries(flags))
    for (const value of [values].flat()) form.append(name, String(value));
  await withApi(command, async (api) =>
    preview ? showPreview(await api.post<ImportPreview>("/api/imports/preview", form)) : runImport(api, form),
  );
}

async function runImport(api: ApiClient, form: FormData): Promise<void> {
  const { id, settings, lookalikes } = await api.post<RunView & Pick<ImportPreview, "lookalikes">>(
    "/api/imports",
    form,
  );
  if (settings.imported) say([describe(settings.imported), ...offers(lookalikes)].join("\n"));
  await followRun(api, id);
}

function showPreview({ sample, ...preview }: Sent<ImportPreview>): void {
  const rows = sample.map(({ record, geocoding }) => [
    geocoding.status,
    "location" in geocoding ? geocoding.location.address : geocoding.reason,
    textsOf(record).join(" | ").replaceAll("\n", " ").slice(0, ROW_WIDTH),
  ]);
  const lines = [
    describe(preview),
    ...describeAccount(preview.account),
    ...(preview.repeats ? [`Rows that repeat another in every column are kept once: ${preview.repeats}.`] : []),
    ...(preview.turnover ? [describeTurnover(preview.turnover)] : []),
    ...offers(preview.lookalikes),
    `Its fields are: ${preview.fields.join(", ")}.`,
  ];
  show(`${lines.join("\n")}\n\n${table(rows)}`);
}

function offers(lookalikes: ImportPreview["lookalikes"]): string[] {
  return lookalikes.map(({ layer, source }) => {
    const flags = `--layer "${layer}"${source === layer ? "" : ` --source "${source}"`}`;
    return `The layer ${layer} has the same columns. If this is its newer copy, import it with ${flags}.`;
  });
}

function describe({ file, rows, columns }: { file: string; rows: number; columns: Sent<ImportedColumns> }): string {
  const where = columns.point && !columns.isWeighed ? "its own points" : columns.address.join(" + ");
  return `${file}: ${counted(rows, "row")}, located by ${where} and told apart by ${columns.key.join(" + ")}.`;
}
