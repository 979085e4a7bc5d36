import { type Command, InvalidArgumentError, Option } from "commander";
import type { RunningServer } from "../../api/server.ts";
import type { Settings } from "../../model/settings.ts";
import { announceOpening, announceServer, asServer, dataFolderOf } from "../support/data-folder.ts";
import { openLogs } from "../support/logs.ts";
import { stopSignal } from "../support/stop-signal.ts";

const DEFAULT_PORT = 4326;

export interface Serving {
  dataFolder: string;
  settings: Settings;
  port: number;
  host: string;
  /** Runs once the worker is up, before the map's address is printed. */
  prepare?(server: RunningServer): Promise<void>;
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("serve the map and the API, run the schedules, and work on crawls")
    .addOption(portOption())
    .option("--host <host>", "the address to listen on; any but loopback needs an account", "127.0.0.1")
    .action(async ({ port, host }: { port: number; host: string }, command: Command) => {
      const settings = (await import("../../model/settings.ts")).readSettings();
      await serve({ dataFolder: dataFolderOf(command), settings, port, host });
    });
}

export function portOption(): Option {
  return new Option("--port <number>", "the port to listen on; 0 for any free one")
    .default(DEFAULT_PORT)
    .argParser((text) => {
      if (!/^\d+$/.test(text) || Number(text) > 65_535)
        throw new InvalidArgumentError("Give a number from 0 to 65535.");
      return Number(text);
    });
}

/** Serves until the process is asked to stop, and then closes its parts, the last opened first. */
export async function serve({ prepare, ...options }: Serving): Promise<void> {
  const { dataFolder, settings } = options;
  const logs = await openLogs(settings);
  const server = await asServer(dataFolder, logs.log, async (reserve) => {
    const { startServer } = await import("../../api/server.ts");
    function onOpening(): void {
      reserve();
      announceOpening(dataFolder, logs.log);
    }
    return startServer({ ...options, ...logs, onOpening });
  });
  const { context } = server;
  const closers: (() => unknown)[] = [server.close];
  try {
    const { startBackground } = await import("../../app/background/background.ts");
    context.background = startBackground(context);
    closers.push(context.background.stop, announceServer(dataFolder, server));
    await prepare?.(server);
    const stopped = stopSignal();
    logs.announce(`The map is at ${settings.GEOGLEAN_BASE_URL ?? server.url}/ (Ctrl-C stops it)`);

    context.background.keepSchedules();
    if (context.db.kind === "embedded") {
      const { startDailyBackups } = await import("../../store/backup/daily-backups.ts");
      closers.push(startDailyBackups(context.db, dataFolder, logs.log));
    }
    await stopped;
  } finally {
    for (const close of closers.reverse()) await close();
  }
}
