import { LRUCache } from "lru-cache";
import type { RequestLog } from "../../api/routes/metrics.ts";
import { GeogleanError } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";
import { say, show } from "./say.ts";

const REPEAT_AFTER_MS = 10 * 60_000;

export interface Logs {
  /** That the process is ready. */
  announce(message: string): void;
  /** Something that the operator should know, and the error behind it. */
  log(message: string, error?: unknown): void;
  logRequest?: RequestLog;
}

/** Sentences for a person, or a JSON object a line on standard error for a log collector. */
export async function openLogs(settings: Settings, announce = show): Promise<Logs> {
  const logs = settings.GEOGLEAN_LOG_FORMAT === "json" ? await jsonLogs() : { announce, log: textLog() };
  for (const name of settings.unknown) logs.log(`${name} is not a setting of geoglean, and is ignored.`);
  return logs;
}

export function textLog(write = say): Logs["log"] {
  return errorsOnce((message, stack) => write(stack ? `${message}\n${stack}` : message));
}

/** A fault that lasts is met at every poll. An error that was foreseen says all in its message, and needs no stack. */
function errorsOnce(write: (message: string, stack?: string) => void): Logs["log"] {
  const recent = new LRUCache<string, true>({ max: 100, ttl: REPEAT_AFTER_MS });
  return (message, error) => {
    if (error === undefined) return write(message);
    if (recent.has(message)) return;
    recent.set(message, true);
    const stack = error instanceof GeogleanError ? undefined : (error as Error | null)?.stack;
    write(message, stack?.replace(/^.*?\n(?= +at )/s, ""));
  };
}

async function jsonLogs(): Promise<Logs> {
  const { default: pino } = await import("pino");
  const logger = pino(
    { timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  );
  return {
    announce: (message) => logger.info(message),
    log: errorsOnce((message, stack) => (stack ? logger.error({ stack }, message) : logger.warn(message))),
    logRequest(request): void {
      // Health checks would be most of the log.
      if (request.path === "/api/health" && request.status === 200) return;
      logger[request.status >= 500 ? "error" : "info"](request, "request");
    },
  };
}
