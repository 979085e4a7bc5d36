import { extname } from "node:path";
import { type Command, Option } from "commander";
import { UsageError } from "../../model/errors.ts";
import { CHANGE_FORMATS } from "../../model/layer/changes.ts";
import { GEOMETRY_CHOICES } from "../../model/layer/shape.ts";
import { download, queryOf } from "../support/download.ts";
import { withApi } from "../support/with-api.ts";

type ChangeFlags = {
  since: string;
  format?: string;
  output?: string;
  geometry?: string;
  news?: boolean;
  merged?: boolean;
};

export function addChangesCommand(program: Command): void {
  program
    .command("changes")
    .description("list what was added, changed, moved and gone in a layer")
    .argument("<layer>", "the layer's name")
    .requiredOption("--since <date|time|cursor>", "the start of a day in the town, an ISO time, or an export's cursor")
    .addOption(new Option("--format <format>", "by default, the output's ending, or csv").choices(CHANGE_FORMATS))
    .option("-o, --output <file>", "write to this file, not standard output")
    .option("--merged", "businesses that opened, closed and moved, by all the layer's sources")
    .option("--news", "leave out features that say the same as before, such as those with only a new column")
    .addOption(
      new Option("--geometry <kind>", "as for export; a cursor remembers its export's").choices(GEOMETRY_CHOICES),
    )
    .action(listChanges);
}

function listChanges(layer: string, { format, output, ...query }: ChangeFlags, command: Command): Promise<void> {
  const ending = CHANGE_FORMATS.find((one) => `.${one}` === extname(output ?? "").toLowerCase());
  const chosen = format ?? ending ?? "csv";
  if (chosen === "xlsx" && !output && process.stdout.isTTY)
    throw new UsageError("This format is not text. Name a file with -o.");
  return withApi(command, (api) =>
    download(api, `/layers/${encodeURIComponent(layer)}/changes.${chosen}?${queryOf(query)}`, output),
  );
}
