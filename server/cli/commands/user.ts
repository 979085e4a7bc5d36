import { buffer } from "node:stream/consumers";
import { Argument, type Command, Option } from "commander";
import type { Sent } from "../../contract/sent.ts";
import { type Account, ROLES } from "../../model/account.ts";
import { UsageError } from "../../model/errors.ts";
import { show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

const ASKS = "It asks for the password, or reads it from standard input";

export function addUserCommand(program: Command): void {
  const user = program.command("user").description("manage the accounts that may sign in");
  const about = (verb: string, description: string): Command =>
    user.command(verb).description(description).argument("<name>", "the account's name");
  about("add", `add an account. ${ASKS}`)
    .addOption(new Option("--role <role>", "default: admin for the first account, viewer for others").choices(ROLES))
    .action(add);
  user.command("list").description("list the accounts").action(list);
  about("role", "change an account's role")
    .addArgument(new Argument("<role>", "the new role").choices(ROLES))
    .action(async (name: string, role: string, _, command: Command) =>
      show(`${(await change(command, name, "role", { role })).name} now has the role ${role}.`),
    );
  about("password", `set an account's password. ${ASKS}`).action(async (name: string, _, command: Command) => {
    const account = await change(command, name, "password", { password: await readPassword() });
    show(`${account.name} has a new password, and is signed out everywhere.`);
  });
  about("remove", "remove an account").action(async (name: string, _, command: Command) =>
    show(`Removed ${(await change(command, name, "remove")).name}.`),
  );
}

async function add(name: string, { role }: { role?: string }, command: Command): Promise<void> {
  const body = { name, role, password: await readPassword() };
  const added = await withApi(command, (api) => api.post<Account>("/api/users", body), { creates: true });
  show(`Added ${added.name}, with the role ${added.role}. Everyone must now sign in, except to see a public layer.`);
}

async function list(_: unknown, command: Command): Promise<void> {
  const accounts = await withApi(command, (api) => api.get<Account[]>("/api/users"));
  const rows = accounts.map(({ name, role, createdAt, isSso }) => [
    name,
    role,
    createdAt.slice(0, 10),
    ...(isSso ? ["single sign-on"] : []),
  ]);
  show(rows.length ? table([["Name", "Role", "Added"], ...rows]) : "There are no accounts. Add one with `user add`.");
}

function change(command: Command, name: string, verb: string, body?: object): Promise<Sent<Account>> {
  return withApi(command, (api) => api.post<Account>(`/api/users/${encodeURIComponent(name)}/${verb}`, body));
}

/** Never from an argument, which the shell's history and the list of processes would show. */
async function readPassword(): Promise<string> {
  if (!process.stdin.isTTY) {
    const { decodeText } = await import("../../page/decode.ts");
    return decodeText(await buffer(process.stdin)).replace(/[\r\n]+$/, "");
  }
  const { read } = await import("read");
  const ask = (prompt: string): Promise<string> =>
    read({ prompt, silent: true, replace: "*", output: process.stderr }).catch(() => {
      throw new UsageError("No password was given, and nothing was changed.");
    });
  const password = await ask("Password:");
  if (password === (await ask("The same again:"))) return password;
  throw new UsageError("The two passwords differ, and nothing was changed. Try again.");
}
