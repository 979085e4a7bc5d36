import type { ErrorRequestHandler } from "express";
import {
  codeOf,
  GeogleanError,
  InputError,
  isDiskFull,
  messageOf,
  NeedsPersonError,
  NotFoundError,
  UnavailableError,
  UsageError,
} from "../../model/errors.ts";
import type { ApiContext } from "./route.ts";

// The SQLSTATE for text with U+0000 in it, which only a request can have brought.
const NOT_TEXT = "22021";

export function answerError({ log }: ApiContext): ErrorRequestHandler {
  return (thrown, request, response, _next) => {
    const error = explained(thrown);
    const status = statusOf(error);
    const isUnforeseen = status === 500 && !(error instanceof GeogleanError);
    if (isUnforeseen && codeOf(error) !== "ERR_STREAM_PREMATURE_CLOSE") {
      log(`${request.method} ${request.path} failed: ${messageOf(error)}`, error);
    }
    // A download that is cut off must not look whole.
    if (response.headersSent) return void response.destroy();
    // A fault's own words may name the server's folders and hosts.
    const mayKnow = status < 500 || response.locals.caller?.role;
    response.removeHeader("content-disposition");
    if (status === 401) response.set("www-authenticate", 'Bearer realm="geoglean"');
    response
      .status(status)
      .set("cache-control", "no-store")
      .type("json")
      .json({
        error: mayKnow ? messageOf(error) : VAGUE[status === 503 ? 503 : 500],
        faults: error instanceof InputError ? error.faults : undefined,
      });
  };
}

const VAGUE = {
  500: "The server could not answer. Its log says why.",
  503: "The database cannot be reached, or its disk is full. `geoglean doctor` on the server says which.",
};

function explained(error: unknown): unknown {
  if (codeOf(error) === NOT_TEXT) return new UsageError("The request holds a character that is not text. Take it out.");
  if (isDiskFull(error)) return new UnavailableError("The server's disk is full. Free some space.");
  return error;
}

function statusOf(error: unknown): number {
  // Express marks the faults of a request, such as a malformed path, with their own status, as refusals have.
  if (error instanceof Error && "status" in error && typeof error.status === "number") return error.status;
  if (error instanceof NotFoundError) return 404;
  if (error instanceof UsageError) return 400;
  if (error instanceof NeedsPersonError) return 409;
  return error instanceof UnavailableError ? 503 : 500;
}
