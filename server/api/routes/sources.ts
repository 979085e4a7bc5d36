import type { Response } from "express";
import { z } from "zod";
import { healthOf } from "../../app/alerts/health.ts";
import { followMerged } from "../../app/inventory/open-merged.ts";
import { removeSource, startReplay, startRun } from "../../app/runs/run-control.ts";
import { readShownPage } from "../../app/runs/shown-page.ts";
import { editSettings, restoreSource, settingsEdit } from "../../app/sources/edit-source.ts";
import { putSource, revisionOf, type SavedSource } from "../../app/sources/put-source.ts";
import { parseSource, sourceSchema } from "../../app/sources/source-file.ts";
import type { EarlierDefinition, SourceInFull } from "../../contract/sources.ts";
import { definitionOf, fieldsIn } from "../../ingest/definition.ts";
import { differencesOf } from "../../ingest/differences.ts";
import { validate } from "../../lib/validate.ts";
import { shownRun } from "../../model/source/run.ts";
import { refreshLayerViews } from "../../store/layers/layer-views.ts";
import { getRun, listRuns, listShownRuns, markApproved } from "../../store/runs/runs.ts";
import { listReplacedDefinitions } from "../../store/sources/replaced-definitions.ts";
import { getSource, listExtractions, listSources, restartSchedule } from "../../store/sources/sources.ts";
import { describeSourceChange } from "../access/audit.ts";
import { type ApiContext, callerOf, limit, type Route, route, wholeNumber } from "../http/route.ts";

const params = z.object({ source: z.string() });

export const sourceRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/sources",
    summary: "Every source's state, last good run, age and trend",
    handle: async ({ db }) => Promise.all((await listSources(db)).map((source) => healthOf(db, source))),
  }),
  route({
    method: "post",
    path: "/api/sources",
    summary:
      "Add a source, or replace the one of the same name. Wrappers and ontologies are given whole, not as file names; a built-in ontology by its name",
    params: z.object({ replace: z.stringbool().optional().describe("Replace a namesake that is another site") }),
    body: sourceSchema,
    async handle(context, { replace }, request, response): Promise<object> {
      const definition = parseSource(request.body, "The source");
      return reportSaved(
        context,
        response,
        await putSource(context, definition, { caller: callerOf(response), replace }),
      );
    },
  }),
  route({
    method: "post",
    path: "/api/sources/{source}/settings",
    summary: "Change some of a source's settings, and leave the others as they are",
    params,
    body: settingsEdit,
    async handle(context, { source }, request, response): Promise<object> {
      const edit = validate(settingsEdit, request.body, "The change");
      return reportSaved(context, response, await editSettings(context, source, edit, callerOf(response)));
    },
  }),
  route({
    method: "get",
    path: "/api/sources/{source}/earlier",
    summary: "The definitions that a source had before, newest first",
    role: "editor",
    params,
    async handle({ db }, params): Promise<EarlierDefinition[]> {
      const source = await getSource(db, params.source);
      const now = await definitionOf(db, source);
      const described = (await listReplacedDefinitions(db, source.id)).map(async (earlier) => {
        const { id, replacedAt, replacedBy } = earlier;
        return { id, replacedAt, replacedBy, differences: differencesOf(now, await definitionOf(db, earlier)) };
      });
      return Promise.all(described);
    },
  }),
  route({
    method: "post",
    path: "/api/sources/{source}/restore",
    summary: "Put back a source's last definition, or an earlier one",
    params: params.extend({ id: wholeNumber.optional() }),
    async handle(context, { source, id }, _, response): Promise<object> {
      const saved = await restoreSource(context, source, id, callerOf(response));
      return reportSaved(context, response, saved, "Put back a source's definition");
    },
  }),
  route({
    method: "post",
    path: "/api/sources/{source}/accept",
    summary: "Accept a list that has shrunk. Later runs are measured against its last good one",
    params,
    async handle({ db }, params): Promise<object> {
      const source = await getSource(db, params.source);
      for (const run of await listRuns(db, source.id, 1, ["published"])) await markApproved(db, run.id);
      return healthOf(db, source);
    },
  }),
  route({
    method: "get",
    path: "/api/sources/{source}",
    summary: "One source's state, last good run, age and trend",
    params,
    handle: async ({ db }, { source }) => healthOf(db, await getSource(db, source)),
  }),
  route({
    method: "get",
    path: "/api/sources/{source}/definition",
    summary: "A source as POST /api/sources takes it, and the names of its fields",
    role: "editor",
    params,
    async handle({ db }, { source }): Promise<SourceInFull> {
      const stored = await getSource(db, source);
      const { settings, extraction } = await definitionOf(db, stored);
      return {
        definition: { ...settings, ...extraction },
        // A link's are those that its last run found.
        fields: fieldsIn(
          await definitionOf(
            db,
            settings.data && stored.publishedRunId ? await getRun(db, stored.publishedRunId) : stored,
          ),
        ),
        revision: revisionOf(stored),
      };
    },
  }),
  route({
    method: "post",
    path: "/api/sources/{source}/remove",
    summary: "Remove a source with its features, their history and its saved pages. This cannot be undone",
    role: "admin",
    params,
    async handle({ db, log }, { source }): Promise<void> {
      const removed = await getSource(db, source);
      // The other sources' listings then carry on the ids that they shared with its own.
      await followMerged(db, removed.layer, log);
      await removeSource(db, removed);
      await refreshLayerViews(db, log);
    },
  }),
  route({
    method: "get",
    path: "/api/sources/{source}/runs",
    summary: "A source's runs, newest first",
    params: params.extend({ limit }),
    handle: async ({ db }, { source, limit }) =>
      (await listShownRuns(db, (await getSource(db, source)).id, limit)).map(shownRun),
  }),
  route({
    method: "get",
    path: "/api/sources/{source}/wrappers",
    summary: "Every version of a source's wrapper or ontology, oldest first",
    params,
    handle: async ({ db }, { source }) => listExtractions(db, (await getSource(db, source)).id),
  }),
  route({
    method: "get",
    path: "/api/sources/{source}/pages/{hash}",
    summary: "A saved page, byte for byte but for the source's secrets",
    params: params.extend({ hash: z.hash("sha256") }),
    // Never as HTML: a foreign page must not run under our origin.
    gives: "application/octet-stream",
    async handle(context, { source, hash }, _, response): Promise<void> {
      response.send(await readShownPage(context, await getSource(context.db, source), hash));
    },
  }),
  ...(["crawl", "replay"] as const).map((verb) =>
    route({
      method: "post",
      path: `/api/sources/{source}/${verb}`,
      summary: verb === "crawl" ? "Start a run now, or give the one that is going" : "Start a run over the saved pages",
      params,
      async handle({ db, events }, params): Promise<object> {
        const source = await getSource(db, params.source);
        const run = await (verb === "crawl" ? startRun(db, source) : startReplay(db, source));
        events.emit("run", source.id);
        return shownRun(run);
      },
    }),
  ),
  ...(["pause", "resume"] as const).map((verb) =>
    route({
      method: "post",
      path: `/api/sources/{source}/${verb}`,
      summary: verb === "pause" ? "Stop a source's schedule" : "Start a source's schedule again",
      params,
      async handle({ db }, { source }): Promise<object> {
        const { id, paused } = await getSource(db, source);
        if (paused !== (verb === "pause")) await restartSchedule(db, id, !paused);
        return healthOf(db, await getSource(db, source));
      },
    }),
  ),
];

/** Tells the log of a source that was saved, and gives its state. */
export function reportSaved(
  context: ApiContext,
  response: Response,
  saved: SavedSource,
  action?: string,
): Promise<object> {
  describeSourceChange(response, saved, action);
  return healthOf(context.db, saved);
}
