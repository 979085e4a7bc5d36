import type { Command } from "commander";
import type { Background } from "../../app/background/background.ts";
import { UsageError } from "../../model/errors.ts";
import { ApiClient } from "./api-client.ts";
import { announceOpening, dataFolderOf, hasDatabase, type ServerAddress, withServerOr } from "./data-folder.ts";
import { textLog } from "./logs.ts";
import { say } from "./say.ts";
import { stopSignal } from "./stop-signal.ts";

const INTERRUPTED = 130;

/**
 * Does a command's work through the API: the running server's if there is one, and otherwise the same app's, started
 * here for the while. Only a command that `creates` data may make a new database.
 */
export function withApi<T>(
  command: Command,
  work: (api: ApiClient) => Promise<T>,
  { creates = false } = {},
): Promise<T> {
  const dataFolder = dataFolderOf(command);
  const through = (server: ServerAddress): Promise<T> => work(new ApiClient(server));
  return withServerOr(dataFolder, through, () => withOwnServer(dataFolder, through, creates));
}

async function withOwnServer<T>(
  dataFolder: string,
  work: (server: ServerAddress) => Promise<T>,
  creates: boolean,
): Promise<T> {
  if (!creates && !hasDatabase(dataFolder)) {
    throw new UsageError(
      `There is no data in ${dataFolder}. Start with \`reference add\` and \`source add\`, or name another folder with --data.`,
    );
  }

  // No proxy leads to this server, so it may start before there is an account.
  const settings = { ...(await import("../../model/settings.ts")).readSettings(), GEOGLEAN_BASE_URL: undefined };
  const { startServer } = await import("../../api/server.ts");
  const onOpening = (): void => announceOpening(dataFolder);
  const server = await startServer({ dataFolder, settings, port: 0, host: "127.0.0.1", log: textLog(), onOpening });
  const working = new Map<number, Promise<Background>>();
  server.context.events.on("run", (sourceId) => {
    if (working.has(sourceId)) return;
    const loading = import("../../app/background/background.ts");
    working.set(
      sourceId,
      loading.then(({ startBackground }) => startBackground(server.context, sourceId)),
    );
  });
  async function close(): Promise<void> {
    for (const background of working.values()) await (await background).stop();
    const { reclaimSpace } = await import("../../store/db/embedded/reclaim.ts");
    // The command's own outcome is the one to report, and the next process will try again.
    await reclaimSpace(server.context.db).catch(() => {});
    await server.close();
  }

  const outcome = await Promise.race([work(server).then((value) => ({ value })), stopSignal()]).finally(close);
  if (outcome) return outcome.value;
  say(working.size ? "Stopped. The run goes on from here at the next `crawl` or `serve`." : "Stopped.");
  process.exit(INTERRUPTED);
}
