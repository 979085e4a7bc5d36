import { CHANGE_FORMATS } from "../../model/layer/changes.ts";
import { FORMAT_NAMES } from "../../model/layer/export-formats.ts";
import type { Route } from "../http/route.ts";

/**
 * All that a visitor may get without signing in. A route with `{layer}` answers only for a public layer. The others
 * answer while any layer is public, and list only those. Saved pages are not here.
 */
const PUBLIC_PATHS = new Set([
  ...[...FORMAT_NAMES, "xsd", "atom"].map((format) => `/layers/{layer}.${format}`),
  ...CHANGE_FORMATS.map((format) => `/layers/{layer}/changes.${format}`),
  "/tiles/{layer}.json",
  "/tiles/{layer}/{z}/{x}/{y}.pbf",

  "/ogc",
  "/ogc/api",
  "/ogc/conformance",
  "/ogc/collections",
  "/ogc/collections/{layer}",
  "/ogc/collections/{layer}/feature-schema",
  "/ogc/collections/{layer}/items",
  "/ogc/collections/{layer}/items/{id}",
  "/ogc/collections/{layer}/queryables",
  "/ogc/collections/{layer}/schema",
  "/ogc/collections/{layer}/whole.geojson",

  // What the embedded map reads.
  "/api/districts",
  "/api/layers",
  "/api/layers/{layer}/count",
  "/api/layers/{layer}/features",
  "/api/layers/{layer}/features/{id}",
  "/api/layers/{layer}/features/{id}/row",
  "/api/layers/{layer}/features/{id}/stack",
  "/api/layers/{layer}/summary",
  "/api/layers/{layer}/merged",
  "/api/layers/{layer}/merged/rows/{id}",
  "/api/map",
  "/api/map/outline.geojson",
  "/api/map/plain/{part}/{z}/{x}/{y}.pbf",
  "/imagery/{name}/{z}/{x}/{y}",
  "/imagery/synthetic/{z}/{x}/{y}.jpg",
]);

/** These are open only where a layer's history is public. */
const HISTORY_PATHS = new Set(["/api/layers/{layer}/moments", "/api/layers/{layer}/features/{id}/history"]);

export function isPublicRoute(route: Route): boolean {
  return route.method === "get" && (PUBLIC_PATHS.has(route.path) || isHistoryRoute(route));
}

export function isHistoryRoute({ path }: Route): boolean {
  return HISTORY_PATHS.has(path);
}
