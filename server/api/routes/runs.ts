import { z } from "zod";
import { deliverAlerts } from "../../app/alerts/deliver.ts";
import { approveRun, cancelRun, discardRun } from "../../app/runs/run-control.ts";
import type { RunView } from "../../contract/sources.ts";
import { followTown } from "../../ingest/publish/follow-town/follow-town.ts";
import { CHANGES, type ShownRun, shownRun } from "../../model/source/run.ts";
import { runChanges, unseenBy } from "../../store/features/versions.ts";
import { notedPages, readProgress } from "../../store/runs/frontier.ts";
import { geocodeRuns, getRun } from "../../store/runs/runs.ts";
import { firstStaged } from "../../store/runs/staged-records.ts";
import { describeChange } from "../access/audit.ts";
import { callerOf, limit, type Route, route, wholeNumber } from "../http/route.ts";

const params = z.object({ run: wholeNumber });

const ACTIONS = [
  { verb: "cancel", summary: "Stop a run that is crawling. The layer is unchanged", act: cancelRun },
  { verb: "publish", summary: "Publish a held run, and adopt its wrapper if that is a repair", act: approveRun },
  { verb: "discard", summary: "Drop a held run", act: discardRun },
];

export const runRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/runs/{run}",
    summary: "A run, with its progress and its report",
    params,
    handle: async ({ db }, { run }): Promise<RunView> => ({
      ...shownRun(await getRun(db, run)),
      progress: await readProgress(db, run),
    }),
  }),
  route({
    method: "get",
    path: "/api/runs/{run}/changes",
    summary: "What a published run added, changed, moved and found gone. For more, give the last featureId as `after`",
    params: params.extend({ limit, after: z.string().optional(), change: z.enum(CHANGES).optional() }),
    handle: async ({ db }, { run, limit, after, change }) =>
      runChanges(db, (await getRun(db, run)).id, limit, after, change),
  }),
  route({
    method: "get",
    path: "/api/runs/{run}/unseen",
    summary: "The features that a published run did not find, and left on the map",
    params: params.extend({ limit }),
    handle: async ({ db }, { run, limit }) => unseenBy(db, (await getRun(db, run)).id, limit),
  }),
  route({
    method: "get",
    path: "/api/runs/{run}/records",
    summary: "The first records of a run that is not published yet",
    params: params.extend({ limit }),
    handle: async ({ db }, { run, limit }) => firstStaged(db, (await getRun(db, run)).id, limit),
  }),
  route({
    method: "get",
    path: "/api/runs/{run}/problems",
    summary: "The pages of a run that failed, or were read with a remark",
    params,
    handle: async ({ db }, { run }) =>
      (await notedPages(db, (await getRun(db, run)).id)).map(({ request, failed, note }) => ({
        url: request.url,
        failed,
        note,
      })),
  }),
  route({
    method: "post",
    path: "/api/reference/follow",
    summary: "Geocode the layers again now, if the town's files have changed, and give the runs that this has led to",
    audited: false,
    async handle(context): Promise<ShownRun[]> {
      await followTown(context);
      await deliverAlerts(context);
      return (await geocodeRuns(context.db)).map(shownRun);
    },
  }),
  ...ACTIONS.map(({ verb, summary, act }) =>
    route({
      method: "post",
      path: `/api/runs/{run}/${verb}`,
      summary,
      params,
      async handle({ db, events }, params, _, response): Promise<ShownRun> {
        const run = await getRun(db, params.run);
        const publishedAs = await act(db, run, callerOf(response));
        describeChange(response, `${verb.replace(/./, (first) => first.toUpperCase())} a run`, { source: run.source });
        if (publishedAs) events.emit("run", run.sourceId);
        return shownRun(await getRun(db, publishedAs ?? run.id));
      },
    }),
  ),
];
