import { type Command, Option } from "commander";
import type { RowStory } from "../../contract/inventory.ts";
import type { Doubt, LinedField, Vacancy } from "../../model/layer/merged.ts";
import { download, reportFormatOf } from "../support/download.ts";
import { show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

export function addMergedCommand(program: Command): void {
  const merged = program
    .command("merged")
    .description("check and correct a layer's merged view, which has one row for each business or home");
  const verb = (name: string, about: string): Command =>
    merged.command(name).description(about).argument("<layer>", "the layer's name");
  const post = async (command: Command, path: string, body: object): Promise<void> =>
    show(describe(await withApi(command, (api) => api.post<RowStory>(path, body))));

  verb("fields", "list the column that each source's field goes to; `edit line-up` changes one").action(fields);
  verb("show", "show what a row is made from")
    .argument("<id>", "the row's id")
    .action(async (layer: string, id: string, _, command: Command) =>
      show(describe(await withApi(command, (api) => api.get<RowStory>(rowPath(layer, id))))),
    );
  verb("suggestions", "list the pairs of rows that may be one business").action(suggestions);
  verb("join", "say that some rows are one business")
    .argument("<ids...>", "the rows' ids")
    .action((layer: string, rows: string[], _, command: Command) => post(command, `${pathOf(layer)}/join`, { rows }));
  verb("keep-apart", "say that some rows are different businesses")
    .argument("<ids...>", "the rows' ids")
    .action((layer: string, rows: string[], _, command: Command) =>
      post(command, `${pathOf(layer)}/keep-apart`, { rows }),
    );
  verb("split", "take some listings out of a row, as another business")
    .argument("<id>", "the row's id")
    .argument("<listings...>", "the listings' ids, as `merged show` gives them")
    .action((layer: string, id: string, listings: string[], _, command: Command) =>
      post(command, `${rowPath(layer, id)}/split`, { listings }),
    );
  verb("vacant", "list the addresses that had a business and now have none")
    .addOption(new Option("--format <format>", "by default, the output's ending").choices(["csv", "xlsx", "json"]))
    .option("-o, --output <file>", "write to this file, not standard output")
    .action(vacant);
}

async function fields(layer: string, _: object, command: Command): Promise<void> {
  const lined = await withApi(command, (api) => api.get<LinedField[]>(`${pathOf(layer)}/fields`));
  const rows = lined.map(({ source, field, column, isChosen }) => [source, field, column, isChosen ? "by hand" : ""]);
  show(table([["Source", "Field", "Column", ""], ...rows]));
}

async function suggestions(layer: string, _: object, command: Command): Promise<void> {
  const doubts = await withApi(command, (api) => api.get<Doubt[]>(`${pathOf(layer)}/suggestions`));
  show(doubts.map(describeDoubt).join("\n\n") || "No two rows look like one business.");
}

function vacant(layer: string, options: { format?: string; output?: string }, command: Command): Promise<void> {
  const format = reportFormatOf(options);
  return withApi(command, async (api) => {
    if (format) return download(api, `${pathOf(layer)}/vacant.${format}`, options.output);
    const found = await api.get<Vacancy[]>(`${pathOf(layer)}/vacant.json`);
    const rows = found.map(({ address, since, name, evidence }) => [address, since, name, evidence.join("; ")]);
    show(rows.length ? table([["Address", "Since", "Last business", "Evidence"], ...rows]) : "There are none.");
  });
}

function describe({ id, name, status, listings, ties, doubts }: RowStory): string {
  const rows = listings.map((one) => [
    ...[one.id, one.source, one.name, one.address],
    ...[one.says ?? one.state, one.lastSeen.slice(0, 10)],
  ]);
  const reasons = new Set(
    ties.map(({ evidence, link }) => (link ? `joined by ${link.decidedBy}` : evidence.join(", "))),
  );
  return [
    `${name || "The row"} (${id}) is ${status}.`,
    table([["Listing", "Source", "Name", "Address", "State", "Last seen"], ...rows]),
    ...(reasons.size ? [`Why they are one: ${[...reasons].join("; ")}.`] : []),
    ...doubts.map(describeDoubt),
  ].join("\n\n");
}

function describeDoubt({ rows, evidence }: Doubt): string {
  return `Perhaps one (${evidence.join(", ")}):\n${table(rows.map((row) => [row.id, row.name, row.address, row.status]))}`;
}

function pathOf(layer: string): string {
  return `/api/layers/${encodeURIComponent(layer)}/merged`;
}

function rowPath(layer: string, id: string): string {
  return `${pathOf(layer)}/rows/${encodeURIComponent(id)}`;
}
