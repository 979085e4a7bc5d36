import type { Request } from "express";
import { z } from "zod";
import { sendTest } from "../../app/alerts/deliver.ts";
import { alertsFor } from "../../app/layers/alerts-for.ts";
import { openLayer } from "../../app/layers/open-layer.ts";
import { writeAtom } from "../../formats/atom.ts";
import { hasRole } from "../../model/account.ts";
import type { Alert, ListedAlert } from "../../model/source/alert.ts";
import { listAlerts, listAreaAlerts } from "../../store/alerts/alerts.ts";
import type { Sql } from "../../store/db/database.ts";
import { getSource } from "../../store/sources/sources.ts";
import { callerOf, limit, originOf, type Route, route } from "../http/route.ts";

const params = z.object({ source: z.string().optional(), limit });

export const alertRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/alerts",
    summary: "Recent alerts, newest first, with any that could not be delivered marked",
    params,
    async handle({ db }, params, _, response): Promise<ListedAlert[]> {
      const alerts = await recentAlerts(db, params);
      if (hasRole(callerOf(response).role, "editor")) return alerts;
      // Why a delivery failed may name its address.
      return alerts.map((alert) => ({
        ...alert,
        undelivered: alert.undelivered.map((why) => why.replace(/:.*/s, "")),
      }));
    },
  }),
  route({
    method: "post",
    path: "/api/sources/{source}/test-alert",
    summary: "Send a test message to wherever a source's alerts go",
    params: z.object({ source: z.string() }),
    handle: async ({ db, settings }, { source }) => sendTest(settings, (await getSource(db, source)).settings),
  }),
  route({
    method: "get",
    path: "/alerts.atom",
    summary: "Recent alerts as an Atom feed",
    params,
    gives: "application/atom+xml",
    async handle({ db }, params, request, response): Promise<void> {
      response.send(feedOf("geoglean alerts", await recentAlerts(db, params), request));
    },
  }),
  route({
    method: "get",
    path: "/layers/{layer}.atom",
    summary: "The changes in a layer's watched areas, as an Atom feed",
    params: z.object({ layer: z.string(), limit }),
    gives: "application/atom+xml",
    async handle(context, { layer, limit }, request, response): Promise<void> {
      const opened = await openLayer(context, layer);
      const { name } = opened;
      // What changed before the layer was made public is its history.
      const { role, layers } = callerOf(response);
      const alerts = await listAreaAlerts(context.db, limit, name, !role && !layers?.includes(name));
      response.send(feedOf(`Changes to ${name}`, await alertsFor(context.db, opened, alerts), request));
    },
  }),
];

function feedOf(heading: string, alerts: Alert[], request: Request): string {
  const entries = alerts.map(({ id, kind, title, body, createdAt }) => ({
    id: `urn:geoglean:alert:${createdAt.getTime()}-${id}`,
    title,
    text: body,
    category: kind,
    updated: createdAt,
  }));
  return writeAtom(heading, originOf(request) + request.originalUrl, entries);
}

async function recentAlerts(sql: Sql, { source, limit }: z.output<typeof params>): Promise<ListedAlert[]> {
  return listAlerts(sql, limit, source ? (await getSource(sql, source)).id : undefined);
}
