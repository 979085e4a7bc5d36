import express, { type Express } from "express";
import { reportHealth } from "../app/background/report-health.ts";
import { NotFoundError } from "../model/errors.ts";
import { readAddress } from "./access/address.ts";
import { adminRoutes } from "./access/admin-routes.ts";
import { Callers } from "./access/callers.ts";
import { grantRoutes } from "./access/grant-routes.ts";
import { guardOrigin } from "./access/guard.ts";
import { securityHeaders } from "./access/headers.ts";
import { rateLimits } from "./access/rate-limits.ts";
import { sessionRoutes } from "./access/session-routes.ts";
import { sessionLoader } from "./access/sessions.ts";
import { signOnRoutes } from "./access/sign-on-routes.ts";
import { answerError } from "./http/answer-error.ts";
import { describeApi } from "./http/openapi.ts";
import { type ApiContext, originOf, type Route, route } from "./http/route.ts";
import { serveRoute } from "./http/serve-route.ts";
import { webApp } from "./http/web-app.ts";
import { ogcRoutes } from "./ogc/routes.ts";
import { abutterRoutes } from "./routes/abutters.ts";
import { alertRoutes } from "./routes/alerts.ts";
import { aliasRoutes } from "./routes/aliases.ts";
import { comparisonRoutes } from "./routes/analysis/comparisons.ts";
import { countRoutes } from "./routes/analysis/counts.ts";
import { inventoryRoutes } from "./routes/analysis/inventory.ts";
import { placeRoutes } from "./routes/analysis/places.ts";
import { statisticsRoutes } from "./routes/analysis/statistics.ts";
import { changeRoutes } from "./routes/changes.ts";
import { editRoutes } from "./routes/edits.ts";
import { exportRoutes } from "./routes/exports.ts";
import { featureRoutes } from "./routes/features.ts";
import { geocodeRoutes } from "./routes/geocode.ts";
import { geocodeTableRoutes } from "./routes/geocode-table.ts";
import { imageryRoutes } from "./routes/imagery.ts";
import { importRoutes } from "./routes/imports.ts";
import { joinRoutes } from "./routes/joins.ts";
import { layerRoutes } from "./routes/layers.ts";
import { linkRoutes } from "./routes/links.ts";
import { mapRoutes } from "./routes/map.ts";
import { metricsRoutes, observeRequests, type RequestLog } from "./routes/metrics.ts";
import { operationRoutes } from "./routes/operations.ts";
import { printRoutes } from "./routes/print.ts";
import { referenceRoutes } from "./routes/reference.ts";
import { referenceLinkRoutes } from "./routes/reference-links.ts";
import { reviewRoutes } from "./routes/review.ts";
import { runRoutes } from "./routes/runs.ts";
import { savedMapRoutes } from "./routes/saved-maps.ts";
import { sourceRoutes } from "./routes/sources.ts";
import { teachRoutes } from "./routes/teach.ts";
import { tileRoutes } from "./routes/tiles.ts";

export const ROUTES: Route[] = [
  route({
    method: "get",
    path: "/api/health",
    summary: "Whether the server and its database answer, and no queue has stalled",
    role: "anyone",
    handle: ({ db, background }) => reportHealth(db, background),
  }),
  route({
    method: "get",
    path: "/api/openapi.json",
    summary: "This description",
    role: "anyone",
    handle: async (_, __, request) => describeApi(ROUTES, originOf(request)),
  }),
  ...sessionRoutes,
  ...signOnRoutes,
  ...adminRoutes,
  ...grantRoutes,
  ...editRoutes,
  ...joinRoutes,
  ...metricsRoutes,
  ...operationRoutes,
  ...mapRoutes,
  ...imageryRoutes,
  ...referenceRoutes,
  ...referenceLinkRoutes,
  ...aliasRoutes,
  ...geocodeRoutes,
  ...geocodeTableRoutes,
  ...printRoutes,
  ...abutterRoutes,
  ...sourceRoutes,
  ...teachRoutes,
  ...runRoutes,
  ...importRoutes,
  ...linkRoutes,
  ...placeRoutes,
  ...inventoryRoutes,
  ...comparisonRoutes,
  ...statisticsRoutes,
  ...countRoutes,
  ...reviewRoutes,
  ...layerRoutes,
  ...featureRoutes,
  ...tileRoutes,
  ...exportRoutes,
  ...changeRoutes,
  ...ogcRoutes,
  ...alertRoutes,
  ...savedMapRoutes,
];

export async function buildApp(context: ApiContext, token: string, logRequest?: RequestLog): Promise<Express> {
  const { GEOGLEAN_BASE_URL: baseUrl, GEOGLEAN_PROXY_HOPS: hops } = context.settings;
  const callers = new Callers(context.db, token, await sessionLoader(context.db, baseUrl));
  const limits = rateLimits();
  const app = express().set("trust proxy", hops ?? (baseUrl ? 1 : 0));
  app.use(readAddress(baseUrl), observeRequests(logRequest), securityHeaders(baseUrl), guardOrigin(callers, baseUrl));
  for (const served of ROUTES) {
    app[served.method](served.path.replace(/\{(\w+)\}/g, ":$1"), serveRoute(served, context, callers, limits));
  }
  app.use(webApp());
  app.use((request) => {
    throw new NotFoundError(`There is nothing at ${request.path}. /api/openapi.json lists the routes.`);
  });
  app.use(answerError(context));
  return app;
}
