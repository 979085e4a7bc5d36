import express, { type Request, type Response } from "express";
import { MEGABYTE } from "../../lib/files.ts";
import { isDeeperThan } from "../../lib/nesting.ts";
import { messageOf, UsageError } from "../../model/errors.ts";
import { RefusedError } from "./route.ts";
import { runMiddleware } from "./run-middleware.ts";

const MAX_JSON_BODY_BYTES = 20 * MEGABYTE;
const MAX_VISITOR_BODY_BYTES = 10 * 1024;
const MAX_JSON_BODY_DEPTH = 200;

/** Gives the request its `body`. Only someone with a role may send a large one. */
export async function readJsonBody(request: Request, response: Response, trusted: boolean): Promise<void> {
  const limit = trusted ? MAX_JSON_BODY_BYTES : MAX_VISITOR_BODY_BYTES;
  await runMiddleware(express.json({ limit }), request, response).catch((error) => {
    if (error.status !== 413) throw new UsageError(`The request's body is not valid JSON: ${messageOf(error)}.`);
    const size = trusted ? `${limit / MEGABYTE} MB` : `${limit / 1024} kB`;
    throw new RefusedError(413, `The request is larger than the limit of ${size}. Send less at a time.`);
  });
  if (isDeeperThan(request.body, MAX_JSON_BODY_DEPTH)) {
    throw new UsageError(`The request's JSON is nested deeper than the limit of ${MAX_JSON_BODY_DEPTH} levels.`);
  }
}
