import type { RequestHandler } from "express";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { healthOf } from "../../app/alerts/health.ts";
import { openLayers } from "../../app/layers/open-layer.ts";
import type { Sql } from "../../store/db/database.ts";
import { readBacklog } from "../../store/runs/backlog.ts";
import { listSources } from "../../store/sources/sources.ts";
import { type Route, route } from "../http/route.ts";
import { summarise } from "./layers.ts";

export type RequestLog = (request: {
  method: string;
  /** With no query string and no token. */
  path: string;
  status: number;
  ms: number;
  actor?: string;
  address?: string;
}) => void;

const ofProcess = new Registry();
collectDefaultMetrics({ register: ofProcess });

const requestSeconds = new Histogram({
  name: "geoglean_http_request_duration_seconds",
  help: "Time taken to answer a request",
  labelNames: ["method", "route", "status"],
  buckets: [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60],
  registers: [ofProcess],
});

export const metricsRoutes: Route[] = [
  route({
    method: "get",
    path: "/metrics",
    summary: "Figures for Prometheus: requests, sources, layers, the queue and the process",
    gives: Registry.PROMETHEUS_CONTENT_TYPE,
    async handle({ db }, _, __, response): Promise<void> {
      response.send(await Registry.merge([await ofDatabase(db), ofProcess]).metrics());
    },
  }),
];

/** Times each request for the metrics, and for the log if there is one. */
export function observeRequests(log?: RequestLog): RequestHandler {
  return ({ method, path, ip }, response, next) => {
    const stop = requestSeconds.startTimer();
    response.on("close", () => {
      const { statusCode: status, locals } = response;
      const seconds = stop({ method, route: locals.route ?? "other", status });
      log?.({ method, path, status, ms: Math.round(seconds * 1000), actor: locals.caller?.name, address: ip });
    });
    next();
  };
}

/** Read at each scrape, so that they count the work of every worker. */
async function ofDatabase(sql: Sql): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `geoglean_${name}`, help, labelNames, registers: [registry] });

  const states = gauge("source_state", "1 for the state that a source is in", "source", "state");
  const ages = gauge("source_age_seconds", "Time since a source's last good run saw its site", "source");
  for (const source of await listSources(sql)) {
    const { name, state, ageSeconds } = await healthOf(sql, source);
    states.labels(name, state).set(1);
    if (ageSeconds !== null) ages.labels(name).set(ageSeconds);
  }
  const features = gauge("layer_features", "Published features", "layer");
  const pins = gauge("layer_pinned_features", "Published features that have a pin", "layer");
  for (const layer of (await openLayers({ db: sql })).map(summarise)) {
    features.labels(layer.name).set(layer.features);
    pins.labels(layer.name).set(layer.pinned);
  }
  const backlog = await readBacklog(sql);
  gauge("pages_pending", "Pages waiting to be fetched").set(backlog.pages);
  gauge("alerts_undelivered", "Alerts that are waiting to be sent, or could not be").set(backlog.alerts);
  gauge("database_bytes", "Size of the database").set(backlog.databaseBytes);
  return registry;
}
