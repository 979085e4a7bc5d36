import { z } from "zod";
import { decide, undo } from "../../app/review/decide.ts";
import { readAddress, readQueue } from "../../app/review/queue.ts";
import { validate } from "../../lib/validate.ts";
import { choiceSchema } from "../../model/town/decision.ts";
import { listDecisions } from "../../store/features/decisions.ts";
import { actorOf, limit, type Route, route, wholeNumber } from "../http/route.ts";

const address = z.string().max(4000);
const newDecision = z.object({ address, choice: choiceSchema });

export const reviewRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/review",
    summary: "The addresses that have no pin and no decision, the most frequent first",
    params: z.object({ limit, in: z.string().optional().describe("One layer's name") }),
    handle: (context, params) => readQueue(context.db, params.limit, params.in),
  }),
  route({
    method: "get",
    path: "/api/review/address",
    summary: "An address's listings, its candidates and the decision that stands on it",
    params: z.object({ address }),
    handle: (context, params) => readAddress(context.db, params.address),
  }),
  route({
    method: "get",
    path: "/api/review/decisions",
    summary: "Decisions on addresses, newest first. For more, give the last id as `before`",
    params: z.object({ limit, before: wholeNumber.optional() }),
    handle: async ({ db }, { limit, before = Infinity }) =>
      (await listDecisions(db))
        .filter(({ id }) => id < before)
        .slice(-limit)
        .reverse(),
  }),
  route({
    method: "post",
    path: "/api/review/decisions",
    summary: "Decide where an address is, for every source and every later crawl",
    body: newDecision,
    handle: async (context, _, request, response) =>
      decide(context, validate(newDecision, request.body, "The decision"), actorOf(response)),
  }),
  route({
    method: "post",
    path: "/api/review/decisions/{decision}/undo",
    summary: "Undo a decision",
    params: z.object({ decision: wholeNumber }),
    handle: async (context, { decision }, _, response) => undo(context, decision, actorOf(response)),
  }),
];
