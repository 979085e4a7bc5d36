import { type Command, Option } from "commander";
import type { JoinReport } from "../../contract/joins.ts";
import { checkFileSize } from "../../lib/files.ts";
import { formatOfName } from "../../model/file-formats.ts";
import { describePartnering } from "../../model/layer/describe-join.ts";
import { say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

interface JoinFlags {
  on?: string;
  byPlace?: boolean;
  column?: string[];
  table?: string;
  encoding?: string;
  dryRun?: boolean;
}

export function addJoinCommand(program: Command): void {
  program
    .command("join")
    .description("add the columns of a spreadsheet or another layer to a layer, and report what found no partner")
    .argument("<layer>", "the layer that gains the columns")
    .argument("<other>", "a CSV or Excel file, or another layer's name")
    .option("--on <column[=theirs]>", "the shared column (default: the one that shares most values)")
    .addOption(new Option("--by-place", "pair the rows that are at the same address").conflicts("on"))
    .option("--column <name...>", "bring over only these")
    .option("--table <name>", "one sheet of a workbook")
    .option("--encoding <name>", "of a text file that is not UTF-8")
    .option("--dry-run", "only report")
    .action(join);
}

async function join(layer: string, other: string, flags: JoinFlags, command: Command): Promise<void> {
  const isFile = formatOfName(other) !== undefined;
  if (isFile) checkFileSize(other, Infinity);
  const [field, theirField = field] = flags.on?.split("=") ?? [];
  const fields = {
    field,
    theirField,
    with: isFile ? undefined : other,
    by: flags.byPlace ? "place" : "column",
    columns: flags.column?.join("\n"),
    table: flags.table,
    encoding: flags.encoding,
  };
  const path = `/api/layers/${encodeURIComponent(layer)}/joins${flags.dryRun ? "/preview" : ""}`;
  const report = await withApi(command, (api) => api.upload<JoinReport>(path, isFile ? [other] : [], fields));
  const { on, added, edit } = report;
  for (const note of report.notes) say(note);
  show(
    `${edit ? `Edit ${edit} added` : "It would add"} ${added.map(({ name }) => name).join(", ")}, by ${on ? `"${on.field}" and "${on.theirField}"` : "place"}.`,
  );
  for (const [side, what] of [
    [report.features, `features of ${layer}`],
    [report.rows, `rows of ${report.with}`],
  ] as const) {
    show(describePartnering(side, what));
    if (side.alone) show(table(side.examples.map(({ id, name, key, reason }) => [`  ${id}`, name, key, reason])));
    if (side.alone > side.examples.length)
      say(`Those are the first ${side.examples.length}. The map's Join dialog downloads them all.`);
  }
}
