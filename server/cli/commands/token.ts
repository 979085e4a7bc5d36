import type { Command } from "commander";
import type { NewToken } from "../../contract/access.ts";
import type { ReadToken } from "../../model/account.ts";
import { say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

export function addTokenCommand(program: Command): void {
  const token = program.command("token").description("manage read tokens, for GIS programs, feed readers and scripts");
  token
    .command("add")
    .description("make a read token, and print it")
    .argument("<name>", "what it is for")
    .option("--layer <names...>", "the only private layers that it reads (default: all that a viewer may read)")
    .action(add);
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

async function add(name: string, { layer }: { layer?: string[] }, command: Command): Promise<void> {
  const { token } = await withApi(command, (api) => api.post<NewToken>("/api/tokens", { name, layers: layer }));
  show(token);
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
