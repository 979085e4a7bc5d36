import type { Command } from "commander";
import type { Sent } from "../../contract/sent.ts";
import type { SourceHealth } from "../../contract/sources.ts";
import type { MapSetup } from "../../contract/town.ts";
import type { ShownRun } from "../../model/source/run.ts";
import { clockIn } from "../../model/town/town-time.ts";
import { type ApiClient, sourcePath } from "../support/api-client.ts";
import { say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

type Clock = (time: string | null) => string;

const AGE_UNITS: [unit: string, seconds: number][] = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
];

export function addStatusCommand(program: Command): void {
  program
    .command("status")
    .description("show each source's state, last good run, age and trend, or one source's runs")
    .argument("[source]", "a source's name")
    .option("--json", "print JSON")
    .action((source: string | undefined, options: { json?: boolean }, command: Command) =>
      withApi(command, (api) => printStatus(api, source, options.json)),
    );
}

async function printStatus(api: ApiClient, source: string | undefined, json = false): Promise<void> {
  const sources = source
    ? [await api.get<SourceHealth>(sourcePath(source))]
    : await api.get<SourceHealth[]>("/api/sources");
  const runs = source ? await api.get<ShownRun[]>(`${sourcePath(source)}/runs?limit=20`) : undefined;
  const zone = (await api.get<MapSetup>("/api/map")).town?.timezone ?? "UTC";
  const minuteOf: Clock = (time) => (time ? clockIn(zone, time) : "");
  if (json) return console.log(JSON.stringify({ sources, runs }, null, 2));
  if (!sources.length) return say("There are no sources. Add one with `geoglean source add`.");
  show(
    table([
      ["SOURCE", "STATE", "LAST GOOD RUN", "AGE", "RECORDS, OLDEST FIRST", "NEXT RUN"],
      ...sources.map((one) => sourceRow(one, minuteOf)),
    ]),
  );
  if (runs?.length)
    show(
      `\n${table([["RUN", "BEGAN", "BY", "STATUS", "RECORDS", "NOTE"], ...runs.map((run) => runRow(run, minuteOf))])}`,
    );
}

function sourceRow(
  { name, state, lastRun, lastGoodRun, ageSeconds, trend, nextRunAt, paused }: Sent<SourceHealth>,
  minuteOf: Clock,
): string[] {
  return [
    name,
    ["held", "failed", "discarded", "incomplete", "running"].includes(state) ? `${state} (run ${lastRun?.id})` : state,
    lastGoodRun ? `${lastGoodRun.id}, ${minuteOf(lastGoodRun.observedAt)}` : "none",
    ageSeconds === null ? "" : ageOf(ageSeconds),
    trend.join(" "),
    paused ? "paused" : minuteOf(nextRunAt),
  ];
}

function runRow({ id, startedAt, trigger, status, report }: Sent<ShownRun>, minuteOf: Clock): string[] {
  const changes = Object.entries(report?.changes ?? {}).flatMap(([change, count]) =>
    count ? `${count} ${change}` : [],
  );
  const unseen = (report?.unseen?.missed ?? 0) + (report?.unseen?.unread ?? 0);
  if (unseen) changes.push(`${unseen} not seen`);
  const note = report?.reasons[0] ?? [...changes, ...(report?.complete === false ? ["incomplete"] : [])].join(", ");
  return [String(id), minuteOf(startedAt), trigger, status, String(report?.figures.records ?? ""), note];
}

function ageOf(seconds: number): string {
  const [unit, length] = AGE_UNITS.find(([, length]) => seconds >= length) ?? ["s", 1];
  return `${Math.floor(seconds / length)} ${unit}`;
}
