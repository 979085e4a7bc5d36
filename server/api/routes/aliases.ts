import { z } from "zod";
import { addAlias } from "../../app/review/decide.ts";
import { validate } from "../../lib/validate.ts";
import { NotFoundError } from "../../model/errors.ts";
import { ALIAS_KINDS, withoutAlias } from "../../model/town/town.ts";
import { changeTown } from "../../store/town/reference.ts";
import { type Route, route } from "../http/route.ts";
import { viewOf } from "./town.ts";

const name = z.string().trim().min(1).max(200);
const oldAlias = z.object({ kind: z.enum(ALIAS_KINDS), alias: name });
const newAlias = oldAlias.extend({
  means: name.optional().describe("The street, or the place or address, as the town's files have it. A town has none"),
});

export const aliasRoutes: Route[] = [
  route({
    method: "post",
    path: "/api/reference/aliases",
    summary: "Add another name for a street, a place or the town",
    body: newAlias,
    async handle(context, _, request) {
      const { kind, ...names } = validate(newAlias, request.body, "The request");
      await addAlias(context.db, { of: kind, ...names });
      return viewOf(context.db);
    },
  }),
  route({
    method: "post",
    path: "/api/reference/aliases/remove",
    summary: "Remove an alias",
    body: oldAlias,
    async handle({ db }, _, request) {
      const { kind, alias } = validate(oldAlias, request.body, "The request");
      await changeTown(db, (town) => {
        if (!town) throw new NotFoundError("The town is not set up yet, so there are no aliases.");
        return withoutAlias(town, kind, alias);
      });
      return viewOf(db);
    },
  }),
];
