import type { Request, Response } from "express";
import type { SavedSource } from "../../app/sources/put-source.ts";
import { messageOf } from "../../model/errors.ts";
import { appendAudit } from "../../store/access/audit-log.ts";
import { type ApiContext, actorOf, type Route, roleOf } from "../http/route.ts";

const KEPT_DETAILS = 30;
const KEPT_LENGTH = 200;
const SECRET_NAME = /password|secret|token|credential|^(headers|cookies|query|body|webhook|current)$/i;

export function isAudited(route: Route): boolean {
  return route.audited ?? (route.method === "post" && ["editor", "admin"].includes(roleOf(route)));
}

/** Has the log say what a request did, where the route's summary and the request's own values would not. */
export function describeChange(response: Response, action: string, details?: Record<string, string>): void {
  response.locals.change = { action, ...(details && { details }) };
}

/** Has the log name each of a source's settings that changed, with what it was and what it is. */
export function describeSourceChange(response: Response, source: SavedSource, action = "Change a source"): void {
  const { name, layer, settings, differences } = source;
  if (!differences) {
    describeChange(
      response,
      "Add a source",
      detailsOf({ name, layer, start: settings.start, schedule: settings.schedule }),
    );
    return;
  }
  const changes = differences.map(({ path, from, to }) => {
    const isShown = path !== "wrapper" && !path.split(".").some((key) => SECRET_NAME.test(key));
    return [path, isShown ? `${textOf(from ?? "none")} → ${textOf(to ?? "none")}` : "(changed)"];
  });
  describeChange(response, action, { name, ...Object.fromEntries(changes) });
}

/** Records that a request succeeded. The change has been made by now, so failing to record it does not fail it. */
export async function audit(context: ApiContext, route: Route, request: Request, response: Response): Promise<void> {
  const files = Object.values(request.files ?? []).map((file) => file.originalname);
  const entry = {
    actor: actorOf(response),
    address: request.ip ?? "",
    action: route.summary.split(/[.,:] /)[0] ?? "",
    path: decodeURIComponent(request.path),
    details: detailsOf({ ...request.query, ...request.body, ...(files.length && { files }) }),
    ...response.locals.change,
  };
  await appendAudit(context.db, entry).catch((error) =>
    context.log(`The audit log lacks ${JSON.stringify(entry)}: ${messageOf(error)}`, error),
  );
}

/** The short, plain values of a request. Wrappers, pages and shapes are too large to keep, and are only noted. */
export function detailsOf(given: Record<string, unknown>): Record<string, string> {
  const details = Object.entries(given)
    .filter(([, value]) => value !== undefined)
    .slice(0, KEPT_DETAILS)
    .map(([name, value]) => [name.slice(0, KEPT_LENGTH), SECRET_NAME.test(name) ? "(hidden)" : textOf(value)]);
  return Object.fromEntries(details);
}

function textOf(value: unknown): string {
  const items = [value].flat().slice(0, KEPT_DETAILS);
  if (items.some((item) => item && typeof item === "object")) return "(given)";
  const text = items.map((item) => withoutKeys(String(item).slice(0, 10 * KEPT_LENGTH))).join(", ");
  return text.length > KEPT_LENGTH ? `${text.slice(0, KEPT_LENGTH)}…` : text;
}

/** A URL's user and query string may hold a key. */
function withoutKeys(text: string): string {
  return text.replace(/(:\/\/)(?:[^/\s]*@)?([^?\s]*)(\?)?\S*/g, (_, start, place, query) =>
    query ? `${start}${place}?…` : start + place,
  );
}
