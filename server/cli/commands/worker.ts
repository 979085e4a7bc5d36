import type { RequestListener } from "node:http";
import type { Command } from "commander";
import { UsageError } from "../../model/errors.ts";
import type { Database } from "../../store/db/database.ts";
import { ping } from "../../store/db/upkeep.ts";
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
  const [{ openDatabase }, { Worker }, { listen }, { log, announce }] = await Promise.all([
    import("../../store/db/open.ts"),
    import("../../app/background/worker.ts"),
    import("../../api/http/listener.ts"),
    openLogs(settings, say),
  ]);
  const db = await openDatabase(dataFolderOf(command), settings.DATABASE_URL);
  try {
    const listener = port === undefined ? undefined : await listen(port, "127.0.0.1", answerHealth(db));
    const worker = new Worker({ db, settings, log });
    const stopped = stopSignal();
    announce("Working. Ctrl-C stops it.");
    await stopped;
    await worker.stop();
    await listener?.close();
  } finally {
    await db.close();
  }
}

function answerHealth(db: Database): RequestListener {
  return async (_, response) => {
    const isWell = await ping(db).then(
      () => true,
      () => false,
    );
    response.writeHead(isWell ? 200 : 503, { "content-type": "application/json" });
    response.end(JSON.stringify(isWell ? { status: "ok", database: db.kind } : { error: "The database is lost." }));
  };
}
