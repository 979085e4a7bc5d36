import { type Command, InvalidArgumentError } from "commander";
import type { RunView } from "../../contract/sources.ts";
import type { FeatureVersion } from "../../model/layer/history.ts";
import { textsOf } from "../../model/record.ts";
import type { FoundRecord } from "../../model/source/run.ts";
import type { ApiClient } from "../support/api-client.ts";
import { describeRun, followRun } from "../support/follow-run.ts";
import { show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

const SHOWN_ROWS = 20;
const ROW_WIDTH = 140;

type Action = (api: ApiClient, runId: number) => Promise<void>;

const ACTIONS: Record<string, [description: string, action: Action]> = {
  show: ["show a run's report, with its first changes or, if it is held, its first records", showRun],
  publish: [
    "publish a held run",
    async (api, id) => followRun(api, (await api.post<RunView>(`/api/runs/${id}/publish`)).id),
  ],
  discard: [
    "drop a held run",
    async (api, id) => show(describeRun(await api.post<RunView>(`/api/runs/${id}/discard`))),
  ],
  cancel: [
    "stop a run that is crawling",
    async (api, id) => show(describeRun(await api.post<RunView>(`/api/runs/${id}/cancel`))),
  ],
};

export function addRunCommand(program: Command): void {
  const run = program.command("run").description("look at a run, and publish, discard or cancel it");
  for (const [verb, [description, action]] of Object.entries(ACTIONS)) {
    run
      .command(verb)
      .description(description)
      .argument("<run>", "the run's number", parseRunId)
      .action((id: number, _, command: Command) => withApi(command, (api) => action(api, id)));
  }
}

function parseRunId(text: string): number {
  if (!/^\d{1,9}$/.test(text))
    throw new InvalidArgumentError("Give a run's number. `geoglean status SOURCE` lists them.");
  return Number(text);
}

async function showRun(api: ApiClient, id: number): Promise<void> {
  const run = await api.get<RunView>(`/api/runs/${id}`);
  const changes = await api.get<FeatureVersion[]>(`/api/runs/${id}/changes?limit=${SHOWN_ROWS}`);
  const staged = await api.get<FoundRecord[]>(`/api/runs/${id}/records?limit=${SHOWN_ROWS}`);
  const rows = [
    ...changes.map(({ change, record }) => [change, textsOf(record).join(" | ").slice(0, ROW_WIDTH)]),
    ...staged.map(({ geocoding, record }) => [geocoding.status, JSON.stringify(record).slice(0, ROW_WIDTH)]),
  ];
  const lines = [
    describeRun(run),
    `It began at ${run.startedAt} (${run.trigger}), with pattern version ${run.wrapperVersion}.`,
    ...(run.asOf ? [`It is a past file, and stands for ${run.asOf}.`] : []),
    ...(run.report?.reasons ?? []),
    ...(run.report?.warnings ?? []).map((warning) => `Warning: ${warning}`),
    ...(run.repairRunId ? [`Run ${run.repairRunId} tried a repaired pattern.`] : []),
    ...(rows.length ? ["", table(rows)] : []),
  ];
  show(lines.join("\n"));
}
