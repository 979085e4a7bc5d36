import { z } from "zod";
import { previewTeaching } from "../../app/teach/preview.ts";
import { provePaging, provingSchema } from "../../app/teach/prove-paging.ts";
import { teachingSchema } from "../../app/teach/read-teaching.ts";
import { resumeTeaching } from "../../app/teach/resume.ts";
import { saveTeaching, savingSchema } from "../../app/teach/save.ts";
import { suggestFor } from "../../app/teach/suggest.ts";
import { validate } from "../../lib/validate.ts";
import { callerOf, type Route, route } from "../http/route.ts";
import { reportSaved } from "./sources.ts";
import { teachPageRoutes } from "./teach-pages.ts";

export const teachRoutes: Route[] = [
  ...teachPageRoutes,
  route({
    method: "get",
    path: "/api/teach/pages/{page}/suggestions",
    summary: "Ways to read an opened page with no examples: its repeating records, and the ontologies that suit it",
    role: "editor",
    params: z.object({ page: z.string() }),
    handle: ({ db }, { page }) => suggestFor(db, page),
  }),
  route({
    method: "post",
    path: "/api/teach/preview",
    summary: "Learn from a table of examples, and give the records, pins, pattern and XML of the opened pages",
    body: teachingSchema,
    audited: false,
    handle: (context, _, request) =>
      previewTeaching(context.db, validate(teachingSchema, request.body, "The teaching")),
  }),
  route({
    method: "post",
    path: "/api/teach/paging",
    summary: "Fetch a list's first two pages as a crawl would, and give what they hold and the site's own total",
    body: provingSchema,
    audited: false,
    handle: (context, _, request, response) =>
      provePaging(context, validate(provingSchema, request.body, "The list"), callerOf(response)),
  }),
  route({
    method: "post",
    path: "/api/teach/save",
    summary: "Make a source of a table of examples, or replace the wrapper of the one that was taught again",
    body: savingSchema,
    async handle(context, _, request, response): Promise<object> {
      const saved = await saveTeaching(context, validate(savingSchema, request.body, "The source"), callerOf(response));
      return reportSaved(context, response, saved, "Teach a source again");
    },
  }),
  route({
    method: "post",
    path: "/api/sources/{source}/teach",
    summary: "Open a source's newest pages, with its saved examples, to teach it again",
    params: z.object({ source: z.string() }),
    audited: false,
    handle: (context, { source }) => resumeTeaching(context, source),
  }),
];
