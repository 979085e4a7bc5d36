import type { Command } from "commander";
import type { ListedMap, SentDigests, Subscribed } from "../../contract/saved-maps.ts";
import type { Sent } from "../../contract/sent.ts";
import { GeogleanError, UsageError } from "../../model/errors.ts";
import { say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

interface SubscribeFlags {
  table?: string;
  area?: string[];
  daily?: boolean;
  private?: boolean;
}

const MAP = ["<map>", "the saved map's name"] as const;

export function addMapCommand(program: Command): void {
  const map = program.command("map").description("save views of the map, and mail digests of what is new on them");
  map.command("list").description("list the saved maps").action(list);
  map
    .command("save")
    .description("save a view of the map under a name")
    .argument(...MAP)
    .argument("<address>", "its address, as the browser shows it, or only its query, such as layers=permits")
    .option("--replace", "save it over a map of that name")
    .action(async (name: string, view: string, { replace }: { replace?: boolean }, command: Command) => {
      const { layers } = await withApi(command, (api) => api.post<ListedMap>("/api/maps", { name, view, replace }));
      show(`Saved ${name}, with ${layers.join(", ")}.`);
    });
  map
    .command("remove")
    .description("remove a saved map, and end its digests")
    .argument(...MAP)
    .action(async (name: string, _, command: Command) => {
      await withApi(command, (api) => api.post(pathOf(name, "remove")));
      show(`Removed ${name}.`);
    });
  map
    .command("subscribe")
    .description("mail addresses a weekly digest of what is new on a map")
    .argument(...MAP)
    .argument("[addresses...]", "e-mail addresses")
    .option("--area <names...>", "tell them only of these areas")
    .option("--table <file>", "a table of areas and addresses, so that each hears of its own")
    .option("--daily", "each morning, and not only on Mondays")
    .option("--private", "agree to mail outsiders what visitors cannot read")
    .action(subscribe);
  map
    .command("subscribers")
    .description("list who gets a map's digests")
    .argument(...MAP)
    .action(async (name: string, _, command: Command) =>
      report(await withApi(command, (api) => api.get<Subscribed>(pathOf(name, "subscriptions")))),
    );
  map
    .command("unsubscribe")
    .description("remove a subscriber")
    .argument(...MAP)
    .argument("<address>", "their e-mail address")
    .action(async (name: string, address: string, _, command: Command) => {
      await withApi(command, (api) => api.post(pathOf(name, "subscriptions/remove"), { address }));
      show(`${address} no longer gets ${name}.`);
    });
  map
    .command("send")
    .description("send a map's digests now, to each subscriber who has news")
    .argument(...MAP)
    .action(send);
}

function pathOf(map: string, rest: string): string {
  return `/api/maps/${encodeURIComponent(map)}/${rest}`;
}

async function list(_: unknown, command: Command): Promise<void> {
  const maps = await withApi(command, (api) => api.get<ListedMap[]>("/api/maps"));
  const rows = maps.map(({ name, layers, subscribers, failing }) => [
    name,
    layers.join(", "),
    `${subscribers}${failing ? `, of which ${failing} not sent` : ""}`,
  ]);
  show(rows.length ? table([["Map", "Layers", "Subscribers"], ...rows]) : "No map is saved.");
}

async function subscribe(name: string, addresses: string[], flags: SubscribeFlags, command: Command): Promise<void> {
  const { table: file, area: areas, private: isPrivate = false } = flags;
  if (file ? addresses.length || areas : !addresses.length) throw new UsageError("Give either addresses or --table.");
  if (file) (await import("../../lib/files.ts")).checkFileSize(file, Number.POSITIVE_INFINITY);
  const every = flags.daily ? "day" : "week";
  report(
    await withApi(command, (api) =>
      file
        ? api.upload<Subscribed>(pathOf(name, "subscriptions/table"), [file], { every, private: String(isPrivate) })
        : api.post<Subscribed>(pathOf(name, "subscriptions"), { addresses, areas, every, private: isPrivate }),
    ),
  );
}

function report({ subscriptions, notes }: Sent<Subscribed>): void {
  const rows = subscriptions.map(({ address, areas, every, audience, sentAt, error, unsubscribedAt }) => [
    address,
    areas.join(", ") || "all",
    every,
    { staff: "everything", public: "what is public", granted: "private data" }[audience],
    unsubscribedAt ? "unsubscribed" : error ? `not sent: ${error}` : (sentAt?.slice(0, 10) ?? "never"),
  ]);
  show(rows.length ? table([["Address", "Areas", "Every", "Gets", "Last sent"], ...rows]) : "It has no subscribers.");
  for (const note of notes) say(note);
}

async function send(name: string, _: unknown, command: Command): Promise<void> {
  const { sent, quiet, failed } = await withApi(command, (api) => api.post<SentDigests>(pathOf(name, "send")));
  show(`Sent ${sent.length}. ${quiet.length} had no news.`);
  if (failed.length)
    throw new GeogleanError(failed.map(({ address, error }) => `Not sent to ${address}: ${error}`).join("\n"));
}
