import type { Command } from "commander";
import type { Sent } from "../../contract/sent.ts";
import type { EarlierDefinition, SourceHealth } from "../../contract/sources.ts";
import { UsageError } from "../../model/errors.ts";
import type { StoredExtraction } from "../../model/source/source.ts";
import { clockIn } from "../../model/town/town-time.ts";
import { type ApiClient, sourcePath } from "../support/api-client.ts";
import { queryOf } from "../support/download.ts";
import { counted, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

export function addSourceCommand(program: Command): void {
  const source = program.command("source").description("add and remove sources, and pause or resume their schedules");
  source
    .command("add")
    .description("add a source, or replace the one of the same name")
    .argument("<file>", "a source, in YAML or JSON")
    .option("--replace", "replace a source of the same name even if it is plainly another site")
    .action(add);
  source
    .command("history")
    .description("list the definitions that a source had before, and what putting each back would change")
    .argument("<source>", "the source's name")
    .action((name: string, _, command: Command) => withApi(command, (api) => printHistory(api, name)));
  source
    .command("restore")
    .description("put back the definition that a source had before")
    .argument("<source>", "the source's name")
    .argument("[number]", "one that `source history` lists (default: the last)")
    .action(async (name: string, id: string | undefined, _, command: Command) => {
      const path = `${sourcePath(name)}/restore?${queryOf({ id })}`;
      const restored = await withApi(command, (api) => api.post<SourceHealth>(path));
      show(
        `Put back an earlier definition of ${name}. Its layer follows at the next run. ${describeSchedule(restored)}`,
      );
    });
  source
    .command("accept")
    .description("accept a list that has shrunk, and measure later runs against it")
    .argument("<source>", "the source's name")
    .action(async (name: string, _, command: Command) => {
      const { features } = await withApi(command, (api) => api.post<SourceHealth>(`${sourcePath(name)}/accept`));
      show(`${name} is taken to be right with ${counted(features, "record")}.`);
    });
  for (const verb of ["pause", "resume"]) {
    source
      .command(verb)
      .description(`${verb} a source's schedule`)
      .argument("<source>", "the source's name")
      .action((name: string, _, command: Command) =>
        withApi(command, async (api) =>
          show(describeSchedule(await api.post<SourceHealth>(`${sourcePath(name)}/${verb}`))),
        ),
      );
  }
  source
    .command("remove")
    .description("remove a source with its features, history and saved pages")
    .argument("<source>", "the source's name")
    .requiredOption("--yes", "confirm it, since it cannot be undone")
    .action(async (name: string, _, command: Command) => {
      await withApi(command, (api) => api.post(`${sourcePath(name)}/remove`));
      show(`Removed the source ${name}.`);
    });
  source
    .command("wrapper")
    .description("print the wrapper that a source uses, or an earlier one")
    .argument("<source>", "the source's name")
    .argument("[version]", "the wrapper's version (default: the current one)")
    .option("--detail", "the wrapper of its detail pages")
    .action(printWrapper);
}

async function add(file: string, { replace }: { replace?: boolean }, command: Command): Promise<void> {
  const { settings, extraction } = (await import("../../app/sources/source-file.ts")).readSourceFile(file);
  const added = await withApi(
    command,
    (api) => api.post<SourceHealth>(`/api/sources?${queryOf({ replace })}`, { ...settings, ...extraction }),
    { creates: true },
  );
  show(`Saved the source ${added.name}, for the layer ${added.layer}. ${describeSchedule(added)}`);
}

function describeSchedule({ name, paused, nextRunAt, timezone }: Sent<SourceHealth>): string {
  if (paused) return `${name} is paused.`;
  return nextRunAt
    ? `While \`geoglean serve\` runs, its next crawl is at ${clockIn(timezone, nextRunAt)}.`
    : `${name} has no schedule: run it with \`geoglean crawl\`.`;
}

async function printHistory(api: ApiClient, name: string): Promise<void> {
  const { timezone } = await api.get<SourceHealth>(sourcePath(name));
  const rows = (await api.get<EarlierDefinition[]>(`${sourcePath(name)}/earlier`)).map((earlier) => [
    String(earlier.id),
    clockIn(timezone, earlier.replacedAt),
    earlier.replacedBy,
    earlier.differences.map(({ path }) => path).join(", ") || "nothing",
  ]);
  show(
    rows.length ? table([["NUMBER", "REPLACED", "BY", "DIFFERS IN"], ...rows]) : `${name} has had no other definition.`,
  );
}

async function printWrapper(
  name: string,
  version: string | undefined,
  options: { detail?: boolean },
  command: Command,
): Promise<void> {
  const versions = await withApi(command, (api) => api.get<StoredExtraction[]>(`${sourcePath(name)}/wrappers`));
  const chosen = versions.find((stored) => (version ? String(stored.version) === version : stored.current));
  if (!chosen)
    throw new UsageError(`${name} has no wrapper version ${version}. Its versions are 1 to ${versions.length}.`);
  const definition = chosen.definition as { wrapper?: object; detail?: { wrapper?: object } };
  const wrapper = (options.detail ? definition.detail : definition)?.wrapper;
  if (!wrapper)
    throw new UsageError(`Version ${chosen.version} of ${name} has no ${options.detail ? "detail " : ""}wrapper.`);
  console.log(JSON.stringify(wrapper, null, 2));
}
