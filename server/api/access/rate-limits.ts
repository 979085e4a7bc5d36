import type { Request, Response } from "express";
import { ipKeyGenerator, type Options, rateLimit } from "express-rate-limit";
import { RefusedError } from "../http/route.ts";
import { runMiddleware } from "../http/run-middleware.ts";

const MINUTE_MS = 60_000;
const SIGN_IN_MINUTES = 15;
const MAX_WRONG_PASSWORDS_PER_ACCOUNT = 10;
const MAX_WRONG_PASSWORDS_PER_ADDRESS = 100;
// Each pan of a map asks for some twenty tiles a layer, and a whole office may share an address.
const MAX_VISITOR_REQUESTS_PER_MINUTE = 6000;

type Limit = (request: Request, response: Response) => Promise<void>;

export interface RateLimits {
  /** For routes that check a password. Only failures count. */
  passwords: Limit;
  /** For callers who have neither signed in nor sent a good token. */
  visitors: Limit;
}

/** Each server process counts for itself. */
export function rateLimits(): RateLimits {
  const guesses = { windowMs: SIGN_IN_MINUTES * MINUTE_MS, skipSuccessfulRequests: true };
  const wait = `There have been too many wrong passwords. Try again in ${SIGN_IN_MINUTES} minutes.`;
  const byAddress = limiter(wait, { ...guesses, limit: MAX_WRONG_PASSWORDS_PER_ADDRESS });
  const byAccount = limiter(wait, {
    ...guesses,
    limit: MAX_WRONG_PASSWORDS_PER_ACCOUNT,
    // With the address in it, so that a stranger cannot lock a person out.
    keyGenerator: (request, response) => `${addressOf(request)} ${accountNamed(request, response)}`,
  });
  return {
    passwords: (request, response) => byAddress(request, response).then(() => byAccount(request, response)),
    visitors: limiter(
      `Visitors may make ${MAX_VISITOR_REQUESTS_PER_MINUTE} requests a minute. Wait, or use a read token.`,
      { windowMs: MINUTE_MS, limit: MAX_VISITOR_REQUESTS_PER_MINUTE },
    ),
  };
}

function limiter(message: string, options: Partial<Options>): Limit {
  const count = rateLimit({
    keyGenerator: addressOf,
    standardHeaders: true,
    legacyHeaders: false,
    validate: false,
    handler: (_, __, next) => next(new RefusedError(429, message)),
    ...options,
  });
  return (request, response) => runMiddleware(count, request, response);
}

function addressOf(request: Request): string {
  return ipKeyGenerator(request.ip ?? "");
}

function accountNamed(request: Request, response: Response): string {
  const name = request.body?.name;
  return (typeof name === "string" ? name : response.locals.caller.name).trim().toLowerCase();
}
