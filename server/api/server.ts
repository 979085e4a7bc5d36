import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import type { RequestListener } from "node:http";
import { UsageError } from "../model/errors.ts";
import type { Settings } from "../model/settings.ts";
import { hasAccounts } from "../store/access/accounts.ts";
import { embeddedFolder } from "../store/db/embedded/folder.ts";
import { openDatabase } from "../store/db/open.ts";
import { isLoopbackName } from "./access/guard.ts";
import { newToken } from "./access/token-text.ts";
import { type Listener, listen } from "./http/listener.ts";
import type { ApiContext } from "./http/route.ts";
import type { RequestLog } from "./routes/metrics.ts";

export interface ServerOptions {
  dataFolder: string;
  settings: Settings;
  /** 0 for any free one. */
  port: number;
  host: string;
  log(message: string, error?: unknown): void;
  logRequest?: RequestLog;
  /** Called before the slow part. */
  onOpening?(): void;
}

export interface RunningServer {
  url: string;
  token: string;
  context: ApiContext;
  close(): Promise<void>;
}

/**
 * On loopback it takes the port first, so that a port in use is reported at once and touches no data. Where other
 * machines could reach it, it first makes sure that there is an account.
 */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { dataFolder, settings, port, host, log } = options;
  let answer: RequestListener = (_, response) => {
    response.writeHead(503, { "content-type": "application/json", "retry-after": "2", refresh: "2" });
    response.end(JSON.stringify({ error: "geoglean is starting. Try again in a few seconds." }));
  };
  const exposure = exposureOf(options);
  if (exposure && !settings.DATABASE_URL && !existsSync(embeddedFolder(dataFolder))) throw noAccount(exposure);
  // What has been opened, to be closed in this order.
  const parts: Partial<Record<"listener" | "imagery" | "db", { close(): Promise<unknown> }>> = {};
  async function close(): Promise<void> {
    for (const part of [parts.listener, parts.imagery, parts.db]) await part?.close();
  }
  const open = async (): Promise<Listener> => {
    const listener = await listen(port, host, (request, response) => answer(request, response));
    parts.listener = listener;
    return listener;
  };
  const early = exposure ? undefined : await open();
  try {
    options.onOpening?.();
    // The app's code loads while the database starts in its own thread.
    const [db, { buildApp }, { ImageryLibrary }] = await Promise.all([
      openDatabase(dataFolder, settings.DATABASE_URL, log),
      import("./app.ts"),
      import("../app/imagery/library.ts"),
    ]);
    parts.db = db;
    if (exposure && !(await hasAccounts(db))) throw noAccount(exposure);
    const imagery = new ImageryLibrary(db, settings, dataFolder);
    parts.imagery = imagery;
    const context: ApiContext = { db, settings, log, imagery, dataFolder, events: new EventEmitter() };
    const token = newToken();
    answer = await buildApp(context, token, options.logRequest);
    return { url: (early ?? (await open())).url, token, context, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function noAccount(exposure: string): UsageError {
  return new UsageError(
    `There is no account yet, so geoglean serves only on loopback, and not at ${exposure}. Make one with \`geoglean user add NAME\`.`,
  );
}

function exposureOf({ host, settings }: ServerOptions): string | undefined {
  return isLoopbackName(host) ? settings.GEOGLEAN_BASE_URL : host || "every interface";
}
