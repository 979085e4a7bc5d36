import { z } from "zod";
import { guardSecrets } from "../../app/sources/guards.ts";
import { parseSource, sourceSchema } from "../../app/sources/source-file.ts";
import { addLink } from "../../app/town/links/add-link.ts";
import { refreshLink } from "../../app/town/links/refresh-link.ts";
import type { AddedLink } from "../../contract/town.ts";
import { validate } from "../../lib/validate.ts";
import { DEFAULT_LINK_SCHEDULE, type ShownLink } from "../../model/town/link.ts";
import { getLink, removeLink, scheduleLink, shownLink } from "../../store/town/links.ts";
import { describeChange } from "../access/audit.ts";
import { callerOf, type Route, route } from "../http/route.ts";
import { optionsOf, referenceFields } from "./reference.ts";
import { viewOf } from "./town.ts";

const cron = sourceSchema.shape.schedule.unwrap().nullable();
const newLink = z.strictObject({
  ...referenceFields.shape,
  ...sourceSchema.pick({ query: true, headers: true, delayMs: true, timezone: true }).shape,
  data: z.string().describe("A data service's layer, a file, or a page that links to one"),
  layer: z.string().optional().describe("The title of one of several layers or files that the link names"),
  schedule: cron.default(DEFAULT_LINK_SCHEDULE).describe("Five cron fields. With null, none"),
  replace: z.boolean().optional(),
  keepBoth: z.boolean().optional(),
});
const linked = z.object({ name: z.string() });
const refresh = linked.extend({ accept: z.boolean().optional().describe("Take the copy that is held") });
const scheduled = linked.extend({ schedule: cron, timezone: sourceSchema.shape.timezone });

export const referenceLinkRoutes: Route[] = [
  route({
    method: "post",
    path: "/api/reference/links",
    summary: "Add one of the town's files from a link, or list the link's layers. 409 if it is no copy of its namesake",
    body: newLink,
    async handle(context, _, request, response): Promise<AddedLink> {
      const { town, country, mapping, replace, keepBoth, layer, schedule, ...link } = validate(
        newLink,
        request.body,
        "The link",
      );
      const { settings } = parseSource({ ...link, name: "town", schedule: schedule ?? undefined }, "The link");
      guardSecrets(callerOf(response), undefined, settings);
      const answer = { replace: String(replace ?? false), keepBoth: String(keepBoth ?? false) };
      const options = await optionsOf(context.db, { town, country, mapping, ...answer });
      const added = await addLink(context, settings, options, layer);
      const action = "choices" in added ? "List a link's layers" : "Add one of the town's files from a link";
      describeChange(response, action, { host: new URL(settings.data ?? "").host });
      return "choices" in added ? added : { ...(await viewOf(context.db)), ...added };
    },
  }),
  route({
    method: "post",
    path: "/api/reference/links/refresh",
    summary: "Read a file's link again. The reply says whether the copy was loaded, is held, or failed",
    body: refresh,
    async handle(context, _, request): Promise<ShownLink> {
      const { name, accept } = validate(refresh, request.body, "The request");
      await refreshLink(context, name, { accept });
      return shownLink(await getLink(context.db, name));
    },
  }),
  route({
    method: "post",
    path: "/api/reference/links/schedule",
    summary: "Change when a file's link is read again",
    body: scheduled,
    async handle({ db }, _, request): Promise<ShownLink> {
      const { name, schedule, timezone } = validate(scheduled, request.body, "The request");
      await scheduleLink(db, name, { schedule: schedule ?? undefined, timezone });
      return shownLink(await getLink(db, name));
    },
  }),
  route({
    method: "post",
    path: "/api/reference/links/remove",
    summary: "Forget a file's link. The file stays in use",
    body: linked,
    async handle({ db }, _, request) {
      await removeLink(db, validate(linked, request.body, "The request").name);
      return viewOf(db);
    },
  }),
];
