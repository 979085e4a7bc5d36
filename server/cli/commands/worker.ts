import type { RequestListener } from "node:http";
import type { Command } from "commander";
import type { Background } from "../../app/background/background.ts";
import { messageOf, UsageError } from "../../model/errors.ts";
import type { Database } from "../../store/db/database.ts";
import { dataFolderOf } from "../support/data-folder.ts";
import { openLogs } from "../support/logs.ts";
import { say } from "../support/say.ts";
import { stopSignal } from "../support/stop-signal.ts";
import { portOption } from "./serve.ts";

export function addWorkerCommand(program: Command): void {
  const port = portOption().default(undefined);
  port.description = "answer /api/health on this port of loopback";
  program
    .command("worker")
    .description("work on crawls beside a server; needs DATABASE_URL")
    .addOption(port)
    .action(work);
}

async function work({ port }: { port?: number }, command: Command): Promise<void> {
  const settings = (await import("../../model/settings.ts")).readSettings();
  if (!settings.DATABASE_URL) {
    throw new UsageError(
      "Workers share a PostgreSQL database, so set DATABASE_URL. On the embedded one, `serve` does the work.",
    );
  }
  const [{ openDatabase }, { startBackground }, { listen }, { log, announce }] = await Promise.all([
    import("../../store/db/open.ts"),
    import("../../app/background/background.ts"),
    import("../../api/http/listener.ts"),
    openLogs(settings, say),
  ]);
  const db = await openDatabase(dataFolderOf(command), settings.DATABASE_URL);
  const background = startBackground({ db, settings, log });
  try {
    const listener = port === undefined ? undefined : await listen(port, "127.0.0.1", answerHealth(db, background));
    const stopped = stopSignal();
    announce("Working. Ctrl-C stops it.");
    await stopped;
    await listener?.close();
  } finally {
    await background.stop();
    await db.close();
  }
}

function answerHealth(db: Database, background: Background): RequestListener {
  return async (_, response) => {
    const { reportHealth } = await import("../../app/background/report-health.ts");
    const report = await reportHealth(db, background).catch((error) => ({ error: messageOf(error) }));
    response.writeHead("error" in report ? 503 : 200, { "content-type": "application/json" });
    response.end(JSON.stringify(report));
  };
}
