import type { Command } from "commander";
import type { GrantedFields } from "../../contract/access.ts";
import type { ListedLayer } from "../../contract/layers.ts";
import { describeGrant, namesIn } from "../support/grants.ts";
import { say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

export function addLayerCommand(program: Command): void {
  const layer = program.command("layer").description("list and rename layers, and make them public or private");
  const post = (command: Command, name: string, verb: string, body?: object): Promise<unknown> =>
    withApi(command, (api) => api.post(`/api/layers/${encodeURIComponent(name)}/${verb}`, body));
  layer.command("list").description("list the layers, and say which are public").action(list);
  layer
    .command("public")
    .description("let anyone read a layer, without signing in")
    .argument("<layer>", "the layer's name")
    .option("--history", "also as it was on any earlier date")
    .option(
      "--fields <names>",
      "the only fields that they get, by commas (default: as they are, or for a new grant all that do not look personal)",
      namesIn,
    )
    .action(
      async (name: string, { history = false, fields }: { history?: boolean; fields?: string[] }, command: Command) => {
        const granted = (await post(command, name, `public?history=${history}`, { fields })) as GrantedFields;
        show(`${name} is public${history ? ", with its history" : ""}.`);
        say(describeGrant(granted));
      },
    );
  layer
    .command("private")
    .description("keep a layer to accounts and tokens")
    .argument("<layer>", "the layer's name")
    .action(async (name: string, _, command: Command) => {
      await post(command, name, "private");
      show(`${name} is private.`);
    });
  layer
    .command("rename")
    .description("rename a layer, which keeps its access, tokens and comparisons")
    .argument("<layer>", "the layer's name")
    .argument("<name>", "its new name")
    .action(async (from: string, name: string, _, command: Command) => {
      await post(command, from, "rename", { name });
      show(`${from} is now ${name}. Links and GIS connections to it need the new name.`);
    });
}

async function list(_: unknown, command: Command): Promise<void> {
  const [layers, open, histories] = await withApi(command, (api) =>
    Promise.all([
      api.get<ListedLayer[]>("/api/layers"),
      api.get<string[]>("/api/public-layers"),
      api.get<string[]>("/api/public-histories"),
    ]),
  );
  const accessTo = (name: string): string =>
    histories.includes(name) ? "public, with its history" : open.includes(name) ? "public" : "private";
  const rows = layers.map(({ name, features }) => [name, String(features), accessTo(name)]);
  show(rows.length ? table([["Layer", "Features", "Access"], ...rows]) : "There are no layers. Add a source first.");
}
