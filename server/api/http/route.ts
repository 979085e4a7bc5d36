import type { EventEmitter } from "node:events";
import type { Request, Response } from "express";
import { z } from "zod";
import type { Background } from "../../app/background/background.ts";
import type { ImageryLibrary } from "../../app/imagery/library.ts";
import type { Viewer } from "../../app/layers/open-layer.ts";
import type { Caller } from "../../contract/access.ts";
import type { Context } from "../../ingest/context.ts";
import { validate } from "../../lib/validate.ts";
import type { Role } from "../../model/account.ts";
import { GeogleanError } from "../../model/errors.ts";
import { momentIn } from "../../model/town/town-time.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { refuseUnknownParameters } from "./unknown-parameters.ts";

export interface ApiContext extends Context, Pick<Viewer, "onlyLayers" | "grants"> {
  dataFolder: string;
  /** `run` says that a request has given a source work, which a command then stays to do. */
  events: EventEmitter<{ run: [sourceId: number] }>;
  /** Set where this process works for every source. */
  background?: Background;
  imagery: ImageryLibrary;
}

/** A route with its description, so that the OpenAPI document cannot drift from what is served. */
export interface Route {
  method: "get" | "post";
  /** With parameters as `{name}`. */
  path: string;
  summary: string;
  /** Only a screen needs it. It stays out of the manual and the OpenAPI document, and so is free to change. */
  forScreen?: boolean;
  /** The least role that may call it. Unless set, a viewer may `get` and an editor may `post`. */
  role?: Role | "anyone";
  /** Whether a success goes in the audit log. Unless set, an editor's or an admin's `post` does. */
  audited?: boolean;
  /** Its failures count against the limit on wrong passwords. */
  checksPassword?: boolean;
  /** The path's and the query string's parameters together. */
  params?: z.ZodObject;
  /** Describes the body. The handler checks it. */
  body?: z.ZodType;
  /** The media types of the body and of the reply, where they are not JSON. */
  takes?: string;
  gives?: string;
  /** What it returns is sent as JSON, unless it has answered for itself. */
  serve(context: ApiContext, request: Request, response: Response): Promise<unknown>;
}

interface Definition<Params extends z.ZodObject> extends Omit<Route, "serve" | "params"> {
  params?: Params;
  handle(context: ApiContext, params: z.output<Params>, request: Request, response: Response): Promise<unknown>;
}

export function route<Params extends z.ZodObject>({ handle, ...rest }: Definition<Params>): Route {
  return {
    ...rest,
    async serve(context: ApiContext, request: Request, response: Response): Promise<unknown> {
      await refuseUnknownParameters(context, rest.path, Object.keys(rest.params?.shape ?? {}), request);
      const given = { ...request.query, ...request.params };
      const day = z.iso.date().safeParse(given.asOf).data;
      if (day) given.asOf = momentIn(await townZone(context.db), day, "end");
      const params = validate(rest.params ?? z.object({}), given, "The request");
      if (rest.gives) response.type(rest.gives);
      return handle(context, params as z.output<Params>, request, response);
    },
  };
}

export function roleOf({ role, method }: Route): Role | "anyone" {
  return role ?? (method === "get" ? "viewer" : "editor");
}

export function callerOf(response: Response): Caller {
  return response.locals.caller;
}

/** Who is asking, for what records its author. */
export function actorOf(response: Response): string {
  return callerOf(response).name;
}

/** What links begin with: the base URL, and the read token if the request had one in its address. */
export function originOf(request: Request): string {
  return request.res?.locals.root;
}

/** A request that is turned away, with its HTTP status. */
export class RefusedError extends GeogleanError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const wholeNumber = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1);
export const limit = wholeNumber.min(1).max(1000).default(100);
