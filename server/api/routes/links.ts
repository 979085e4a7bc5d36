import { z } from "zod";
import { previewLink } from "../../app/links/preview-link.ts";
import { guardSecrets } from "../../app/sources/guards.ts";
import { putSource } from "../../app/sources/put-source.ts";
import { parseSource, sourceSchema } from "../../app/sources/source-file.ts";
import type { LinkPreview } from "../../contract/links.ts";
import { validate } from "../../lib/validate.ts";
import { findSource } from "../../store/sources/sources.ts";
import { callerOf, type Route, route } from "../http/route.ts";
import { reportSaved } from "./sources.ts";

const link = z.looseObject({ name: z.string().default("link"), data: z.string() });

export const linkRoutes: Route[] = [
  route({
    method: "post",
    path: "/api/links/preview",
    summary: "The first rows of a data link, located, or the layers and files that it names. Stores nothing",
    forScreen: true,
    audited: false,
    body: link,
    handle(context, _, request, response): Promise<LinkPreview> {
      const { settings } = parseSource(validate(link, request.body, "The link"), "The link");
      guardSecrets(callerOf(response), undefined, settings);
      return previewLink(context, settings);
    },
  }),
  route({
    method: "post",
    path: "/api/links",
    summary: "Add a source with a data link. One that has this link already keeps the settings that are not given",
    forScreen: true,
    params: z.object({ replace: z.stringbool().optional() }),
    body: sourceSchema,
    async handle(context, { replace }, request, response): Promise<object> {
      const given = validate(link, request.body, "The link");
      const old = (await findSource(context.db, given.name))?.settings;
      const isSameLink = old?.data && old.data === parseSource(given, "The link").settings.data;
      const definition = parseSource({ ...(isSameLink && old), ...given }, "The link");
      return reportSaved(
        context,
        response,
        await putSource(context, definition, { caller: callerOf(response), replace }),
      );
    },
  }),
];
