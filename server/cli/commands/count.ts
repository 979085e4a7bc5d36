import { type Command, Option } from "commander";
import { sheetOfCounts } from "../../analysis/counts/sheet.ts";
import type { Counts } from "../../model/analysis/counts.ts";
import { download, reportFormatOf } from "../support/download.ts";
import { type FilterFlags, filterQuery, withFilterFlags } from "../support/filter-flags.ts";
import { say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

type Named = "areas" | "by" | "month" | "sum" | "average" | "perColumn" | "perLayer" | "per" | "format" | "output";

interface Flags extends FilterFlags, Partial<Record<Named, string>> {
  records?: boolean;
}

export function addCountCommand(program: Command): void {
  const command = program
    .command("count")
    .description("count, sum or average a layer's records by area, category and month")
    .argument("<layer>", "the layer's name")
    .option("--areas <set>", "by the areas of this set, or of any of the town's files that has polygons")
    .option("--by <field>", "by this field's values")
    .option("--month <field>", "by the month of this field's date")
    .option("--sum <field>", "add this field up")
    .addOption(new Option("--average <field>", "give this field's mean").conflicts("sum"))
    .option("--per-column <name>", "give rates by this column of the areas, such as homes")
    .option("--per-layer <layer>", "give rates by this layer's count in each area")
    .option("--per <number>", "for each so many (default: 1000 of a column, and 100 of a layer)")
    .option("--records", "write the very records counted, as CSV or XLSX, and not the figures")
    .addOption(
      new Option("--format <format>", "by default, the output's ending, or a table to read").choices([
        "csv",
        "xlsx",
        "json",
      ]),
    )
    .option("-o, --output <file>", "write to this file, not standard output");
  withFilterFlags(command).action(count);
}

function count(layer: string, flags: Flags, command: Command): Promise<void> {
  const { areas, by, month: date, sum, average, perColumn, perLayer, per, records, output } = flags;
  const chosen = reportFormatOf(flags);
  const format = records && chosen !== "xlsx" ? "csv" : chosen;
  const measure = sum ? "sum" : average ? "average" : undefined;
  const query = filterQuery(flags, {
    areas,
    by,
    date,
    measure,
    field: sum ?? average,
    perColumn,
    perLayer,
    per,
    table: records ? "records" : undefined,
  });
  const path = `/api/counts/${encodeURIComponent(layer)}.${format ?? "json"}?${query}`;
  return withApi(command, async (api) =>
    format ? download(api, path, output) : showCounts(await api.get<Counts>(path)),
  );
}

function showCounts(counts: Counts): void {
  const { columns, rows } = sheetOfCounts(counts);
  const shown = columns.indexOf("is_total");
  const textOf = (cell: string | number | null): string => (cell ?? "").toLocaleString("en");
  for (const warning of counts.warnings) say(warning);
  show(table([columns.map((name) => name.toUpperCase()), ...rows].map((row) => row.slice(0, shown).map(textOf))));
  say(`To get these figures again: --as-of ${counts.asOf}`);
}
