import type { Command } from "commander";
import type { GrantedFields, NewToken } from "../../contract/access.ts";
import type { ReadToken } from "../../model/account.ts";
import { UsageError } from "../../model/errors.ts";
import { describeGrant, namesIn } from "../support/grants.ts";
import { say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

export function addTokenCommand(program: Command): void {
  const token = program.command("token").description("manage read tokens, for GIS programs, feed readers and scripts");
  token
    .command("add")
    .description("make a read token, and print it")
    .argument("<name>", "what it is for")
    .option("--layer <names...>", "the only private layers that it reads (default: all that a viewer may read)")
    .option(
      "--fields <names>",
      "with one layer, the only fields that it reads, by commas (default: all that do not look personal)",
      namesIn,
    )
    .action(add);
  token
    .command("fields")
    .description("choose the fields that a token reads of one of its layers, or show them")
    .argument("<name>", "the token's name")
    .argument("<layer>", "the layer's name")
    .argument("[fields]", "their names, by commas", namesIn)
    .action(async (name: string, layer: string, fields: string[] | undefined, _, command: Command) => {
      const path = `/api/tokens/${encodeURIComponent(name)}/layers/${encodeURIComponent(layer)}`;
      show(describeGrant(await withApi(command, (api) => api.post<GrantedFields>(path, { fields }))));
    });
  token.command("list").description("list the read tokens").action(list);
  token
    .command("revoke")
    .description("end a read token")
    .argument("<name>", "the token's name")
    .action(async (name: string, _, command: Command) => {
      await withApi(command, (api) => api.post(`/api/tokens/${encodeURIComponent(name)}/revoke`));
      show(`Revoked ${name}.`);
    });
}

async function add(
  name: string,
  { layer: layers, fields }: Record<string, string[] | undefined>,
  command: Command,
): Promise<void> {
  if (fields && layers?.length !== 1)
    throw new UsageError("--fields goes with one --layer. For several, use `token fields` afterwards.");
  const request = { name, layers, fields: fields && { [String(layers)]: fields } };
  const made = await withApi(command, (api) => api.post<NewToken>("/api/tokens", request));
  show(made.token);
  for (const [layer, granted] of Object.entries(made.fields))
    say(`${layer}: ${describeGrant({ fields: granted, privateFields: made.privateFields[layer] ?? [] })}`);
  say("It is shown only this once. Send it as a bearer token, or put it in the address: /token/TOKEN/ogc.");
}

async function list(_: unknown, command: Command): Promise<void> {
  const tokens = await withApi(command, (api) => api.get<ReadToken[]>("/api/tokens"));
  const rows = tokens.map(({ name, layers, createdBy, lastUsedAt }) => [
    name,
    layers?.join(", ") ?? "everything",
    createdBy,
    lastUsedAt?.slice(0, 10) ?? "never",
  ]);
  show(rows.length ? table([["Name", "Reads", "Made by", "Last used"], ...rows]) : "There are no read tokens.");
}
