import { type Command, InvalidArgumentError } from "commander";
import type { EditPage, Spellings } from "../../contract/edits.ts";
import type { FeatureView } from "../../contract/layers.ts";
import type { Sent } from "../../contract/sent.ts";
import { UsageError } from "../../model/errors.ts";
import { describeEdit } from "../../model/layer/describe-edit.ts";
import type { Edit, EditChange } from "../../model/layer/edit.ts";
import { textsOf } from "../../model/record.ts";
import type { ApiClient } from "../support/api-client.ts";
import { say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

const PAGE_EDITS = 1000;

export function addEditCommand(program: Command): void {
  const edit = program
    .command("edit")
    .description("correct, merge, hide and add to a layer's records, in ways that outlive its crawls");
  const verb = (name: string, about: string): Command =>
    edit.command(name).description(about).argument("<layer>", "the layer's name");
  const another = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  verb("list", "list a layer's edits, newest first")
    .option("--flagged", "only the corrections whose source has since changed the value")
    .action(list);
  verb("set", "correct a value, or fill in a column of your own")
    .argument("<id>", "the feature's id")
    .argument("<field>", "the field's name")
    .argument("<value>", "its new text, or an empty one to clear it")
    .action((layer: string, feature: string, field: string, value: string, _, command: Command) =>
      make(command, layer, { kind: "value", feature, field, value }),
    );
  verb("merge", "merge spellings in a field, now and in later crawls; with none, suggest some")
    .argument("<field>", "the field's name")
    .argument("[spellings...]", "the values to merge")
    .option("--into <value>", "what they become (default: the first)")
    .action(
      (
        layer: string,
        field: string,
        spellings: string[],
        { into = spellings[0] }: { into?: string },
        command: Command,
      ) => (into ? make(command, layer, { kind: "merge", field, spellings, into }) : suggest(command, layer, field)),
    );
  verb("hide", "hide a record, or all that meet some conditions, now and in later crawls")
    .argument("[id]", "the feature's id")
    .option("--where <condition>", "such as 'town!=Cambridge'; may be repeated", another)
    .action((layer: string, feature: string | undefined, { where }: { where?: string[] }, command: Command) => {
      if (feature && !where) return make(command, layer, { kind: "hide", feature });
      if (where && !feature) return make(command, layer, { kind: "hide-where", where });
      throw new UsageError("Give a feature's id, or --where, and not both.");
    });
  verb("add", "add a record by hand")
    .argument("<values...>", "each as FIELD=TEXT", readValue)
    .option("--address <text>", "where it is, if its fields do not say")
    .action((layer: string, values: Record<string, string>, { address }: { address?: string }, command: Command) =>
      make(command, layer, { kind: "add", values, address }),
    );
  verb("column", "add a column of your own, such as a status or a note")
    .argument("<name>", "the column's name")
    .action((layer: string, name: string, _, command: Command) => make(command, layer, { kind: "column", name }));
  verb("line-up", "say which column of the merged view a source's field goes to")
    .argument("<source>", "the source's name")
    .argument("<field>", "its field")
    .argument("<column>", "a meaning such as name or phone, or any other name to keep the field apart")
    .action((layer: string, source: string, field: string, column: string, _, command: Command) =>
      make(command, layer, { kind: "line-up", source, field, column }),
    );
  verb("undo", "undo an edit")
    .argument("<edit>", "its number")
    .action(async (layer: string, id: string, _, command: Command) => {
      const undone = await withApi(command, (api) =>
        api.post<Edit>(`${pathOf(layer)}/edits/${encodeURIComponent(id)}/undo`),
      );
      show(`Undone: ${describeEdit(undone)}.`);
    });
}

function make(command: Command, layer: string, change: EditChange): Promise<void> {
  return withApi(command, async (api) => {
    const made = await api.post<Edit>(`${pathOf(layer)}/edits`, change);
    show(`Edit ${made.id}: ${describeEdit(made)}.`);
    if (made.hasPlaced) say(await describePlace(api, layer, made));
  });
}

async function describePlace(api: ApiClient, layer: string, { featureId }: Sent<Edit>): Promise<string> {
  const found = await api.get<FeatureView>(`${pathOf(layer)}/features/${featureId}`).catch(() => undefined);
  if (!found) return `Its id is ${featureId}. One of the layer's rules hides it.`;
  const { geocoding, explanation } = found;
  return `Its id is ${featureId}. ${geocoding.status === "matched" ? `It is pinned at ${geocoding.location.address || "its coordinates"}.` : `It has no pin. ${explanation}`}`;
}

function list(layer: string, { flagged }: { flagged?: boolean }, command: Command): Promise<void> {
  return withApi(command, async (api) => {
    const edits: Sent<Edit>[] = [];
    for (let total = 1; edits.length < total; ) {
      const query = `limit=${PAGE_EDITS}&offset=${edits.length}${flagged ? "&only=flagged" : ""}`;
      const page = await api.get<EditPage>(`${pathOf(layer)}/edits?${query}`);
      edits.push(...page.edits);
      total = page.total;
    }
    const rows = edits.map((edit) => [
      String(edit.id),
      edit.madeAt.slice(0, 10),
      edit.madeBy,
      describeEdit(edit),
      standingOf(edit),
    ]);
    show(rows.length ? table([["Edit", "Date", "By", "What", ""], ...rows]) : "There are none.");
  });
}

function standingOf({ undoneBy, isFlagged, sourceNow }: Sent<Edit>): string {
  if (undoneBy) return `undone by ${undoneBy}`;
  return isFlagged ? `its source now has “${textsOf(sourceNow ?? undefined).join("; ")}”` : "";
}

async function suggest(command: Command, layer: string, field: string): Promise<void> {
  const { suggested } = await withApi(command, (api) =>
    api.get<Spellings>(`${pathOf(layer)}/spellings?field=${encodeURIComponent(field)}`),
  );
  const lines = suggested.map((group) =>
    group.map(({ value, count }) => `${JSON.stringify(value)} (${count})`).join("  "),
  );
  show(lines.join("\n") || "No two of its values look like one.");
}

function readValue(given: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, text = ""] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
  if (!field) throw new InvalidArgumentError("Give each value as FIELD=TEXT.");
  return { ...earlier, [field]: text };
}

function pathOf(layer: string): string {
  return `/api/layers/${encodeURIComponent(layer)}`;
}
