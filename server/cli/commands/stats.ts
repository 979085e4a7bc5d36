import { type Command, Option } from "commander";
import type { Sent } from "../../contract/sent.ts";
import type { Figure, Period, Statistics } from "../../model/analysis/statistics.ts";
import { download, queryOf, reportFormatOf } from "../support/download.ts";
import { counted, say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

interface StatsFlags {
  field: string;
  groupBy?: string;
  areas?: string;
  asOf?: string;
  minCount?: string;
  keepOutliers?: boolean;
  outliers?: boolean;
  leftOut?: boolean;
  format?: string;
  output?: string;
}

export function addStatsCommand(program: Command): void {
  program
    .command("stats")
    .description("give a field's count, median and quartiles by area and month, each unit counted once")
    .argument("<layer>", "the layer's name")
    .requiredOption("--field <name>", "a field that holds a number or a price")
    .option("--group-by <field>", "break the figures down by this field, such as bedrooms")
    .option("--areas <file>", "one of the town's files that has polygons (default: its districts)")
    .option("--as-of <date>", "the figures as they were at the end of this day in the town, or at this ISO time")
    .option("--min-count <number>", "hide the quartiles of fewer units than this (default: 5)")
    .option("--keep-outliers", "leave out no value for being unusual")
    .option("--outliers", "in CSV or XLSX, write the outliers and not the figures")
    .option("--left-out", "in CSV or XLSX, write every unit that is left out, and why")
    .addOption(
      new Option("--format <format>", "by default, the output's ending, or a table to read").choices([
        "csv",
        "xlsx",
        "json",
      ]),
    )
    .option("-o, --output <file>", "write to this file, not standard output")
    .action(stats);
}

function stats(layer: string, flags: StatsFlags, command: Command): Promise<void> {
  const { format: _, output, outliers, leftOut, ...question } = flags;
  const format = reportFormatOf(flags);
  const query = queryOf({ ...question, table: leftOut ? "left-out" : outliers ? "outliers" : undefined });
  const path = `/api/statistics/${encodeURIComponent(layer)}.${format ?? "json"}?${query}`;
  return withApi(command, async (api) =>
    format ? download(api, path, output) : showStatistics(await api.get<Statistics>(path)),
  );
}

function showStatistics({ periods, figures, leftOut, groupBy, warnings, ...about }: Sent<Statistics>): void {
  for (const warning of warnings) say(`Warning: ${warning}`);
  const head = ["AREA", ...(groupBy ? [groupBy.toUpperCase()] : []), "COUNT", "Q1", "MEDIAN", "Q3"];
  const rowOf = ({ area, group, count, hidden, q1, median, q3 }: Figure): string[] => [
    area,
    ...(groupBy ? [group === null ? "(all)" : group || "(none)"] : []),
    ...(hidden ? [count, "", "too few"] : [count, q1, median, q3]).map(String),
  ];
  const months = periods.map((period) => {
    const rows = figures.filter(({ month }) => month === period.month).map(rowOf);
    const left = leftOut
      .filter(({ month, cause }) => month === period.month && cause !== "noValue")
      .map(({ written, address, why }) => `Left out: ${written} at ${address || "no address"}, since ${why}`);
    return [describePeriod(period), ...(rows.length ? [table([head, ...rows])] : []), ...left].join("\n");
  });
  const basis = `${about.per ? `Prices are per ${about.per}. ` : ""}Months are in ${about.timezone}.`;
  show([...months, `${basis}\nTo get these figures again: --as-of ${about.asOf}`].join("\n\n"));
}

function describePeriod({
  month,
  coverage,
  notCrawled,
  incomplete,
  listings,
  units,
  withoutValue,
  converted,
}: Period): string {
  if (coverage === "none") return `${month}: not crawled`;
  const notes = [
    `${counted(listings, "listing")} of ${counted(units, "unit")}`,
    withoutValue && `${withoutValue} with no value`,
    converted && `${converted} converted from another period`,
    notCrawled.length && `not crawled: ${notCrawled.join(", ")}`,
    incomplete.length && `crawled only in part: ${incomplete.join(", ")}`,
  ];
  return `${month}: ${notes.filter(Boolean).join("; ")}`;
}
